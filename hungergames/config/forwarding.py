"""server.yml's `forwarding`: a proxy in front, which vouches for each player."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from hungergames.config.section import KeyProblem, Remark, Section
from hungergames.config.values import OPTIONAL, FreeText, Word, matching, one_of

_MAX_SECRET_BYTES = 4096
# What the BungeeGuard plugin writes on BungeeCord.
_TOKEN_YML = re.compile(r"""\ufeff?token: *(["']?)(?P<token>\S*?)\1 *""")
_ServerName = Annotated[Word, matching(r"[!-~]{1,64}", "a server's name from velocity.toml")]


@dataclass(frozen=True)
class ForwardingSecret:
    mode: str
    text: str = field(repr=False)


class Forwarding(Section):
    mode: Annotated[
        Word,
        AfterValidator(str.lower),
        AfterValidator(partial(one_of, "mode", known=("none", "velocity", "bungeeguard"))),
    ] = "none"
    secret_file: Annotated[FreeText | None, OPTIONAL] = None
    hub: Annotated[_ServerName | None, OPTIONAL] = None
    _secret: str | None = None

    @property
    def is_on(self) -> bool:
        return self.mode != "none"

    @property
    def secret(self) -> ForwardingSecret | None:
        return ForwardingSecret(self.mode, self._secret) if self._secret else None

    def with_secret_from(self, folder: Path) -> Self:
        """A ValueError names neither the file nor its text: either may be the secret."""
        if not (self.is_on and self.secret_file):
            return self
        try:
            with (folder / self.secret_file).open("rb") as file:
                content = file.read(_MAX_SECRET_BYTES + 1)
        except OSError as error:
            raise ValueError(
                f"cannot be read: {error.strerror}. Give the path of Velocity's "
                "forwarding.secret; a relative one starts in the config folder"
            ) from None
        if len(content) > _MAX_SECRET_BYTES:
            raise ValueError(f"is larger than the limit of {_MAX_SECRET_BYTES:,} bytes")
        copy = self.model_copy()
        try:  # As Velocity reads it: the lines are joined, and nothing is trimmed.
            copy._secret = b"".join(content.splitlines()).decode()
        except UnicodeDecodeError:
            raise ValueError("is not UTF-8 text") from None
        if self.mode == "bungeeguard" and (found := _TOKEN_YML.fullmatch(copy._secret)):
            copy._secret = found["token"]
        if not copy._secret:
            raise ValueError("is empty, so anyone could sign in as anyone")
        return copy

    def warnings(self) -> Iterator[Remark]:
        if self._secret and self._secret != self._secret.strip(" \t\ufeff"):
            yield (
                ("forwarding", "secret_file"),
                "has a space or a byte order mark at one end. That is part of the secret, "
                "as it is for Velocity, so both need the very same file",
            )

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.is_on and not self.secret_file:
            raise KeyProblem(("secret_file",), "is missing; give Velocity's forwarding.secret")
        if self.hub and not self.is_on:
            raise KeyProblem(("hub",), "works only with `mode: velocity` or `mode: bungeeguard`")
        return self
