"""Options that every subcommand takes, and a rule for all options."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

ConfigOption = Annotated[Path, typer.Option(metavar="DIR", help="Folder with the YAML files.")]
DataOption = Annotated[Path, typer.Option(metavar="DIR", help="Folder for what the server keeps.")]

DEFAULT_CONFIG = Path("config")
DEFAULT_DATA = Path("data")


class RefusingRepeats(TyperGroup):
    """Left to itself, the parser keeps the last value of a repeated option and drops the rest."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        found = super().resolve_command(ctx, args)
        name, command, rest = found
        while isinstance(command, TyperGroup) and rest:
            ctx = command.context_class(command, ctx, name)
            name, command, rest = rest[0], command.get_command(ctx, rest[0]), rest[1:]
        if command and not isinstance(command, TyperGroup):
            ctx = command.context_class(command, ctx, name)
            *_, given = command.make_parser(ctx).parse_args(list(rest))
            for option, count in Counter(given).items():
                takes_one = isinstance(option, TyperOption) and not (
                    option.multiple or option.is_flag
                )
                if takes_one and count > 1:
                    ctx.fail(f"{option.opts[0]} is given {count} times, and takes only one value.")
        return found
