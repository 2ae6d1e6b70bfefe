"""`python -m tools.tables`: regenerates every table from the sources in `releases.yml`."""

from argparse import ArgumentParser
from pathlib import Path

from tools.tables import blocks, bodies, items, loot, numbers, recipes, shared, wire, workstations
from tools.tables.files import manifest, read_json, write_tables
from tools.tables.release import Release
from tools.tables.sources import read_releases


def main() -> None:
    plan = manifest("releases")
    parser = ArgumentParser(
        prog="python -m tools.tables", description="See docs/development/tables.md."
    )
    for source, description in plan["sources"].items():
        option = "--" + source.replace("_", "-")
        parser.add_argument(option, type=Path, required=True, metavar="DIR", help=description)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "hungergames")
    folders = vars(parser.parse_args())

    releases = read_releases(plan, folders)
    vanilla = _vanilla_tables(releases[-1], Path(plan["block_facts"].format(**folders)))
    entities, brewing, dyes = (
        read_json(Path(plan[part].format(**folders))) for part in ("entities", "brewing", "dyes")
    )
    vanilla |= shared.tables(releases, entities) | workstations.tables(releases[-1], brewing)
    vanilla["dye_colors"] = {dye["name"]: dye["texture_diffuse_color"] for dye in dyes}
    protocol = _protocol_tables(releases)
    write_tables(folders["out"] / "vanilla" / "data", vanilla)
    write_tables(folders["out"] / "protocol" / "data", protocol)


def _vanilla_tables(newest: Release, block_facts: Path) -> dict[str, object]:
    return {
        **blocks.tables(newest, block_facts),
        **numbers.tables(newest),
        "items": items.table(newest),
        "drops": loot.table(newest),
        "recipes": recipes.table(newest),
    }


def _protocol_tables(releases: list[Release]) -> dict[str, object]:
    tables: dict[str, object] = {"releases": {str(r.protocol): r.names for r in releases}}
    for index, release in enumerate(releases):
        tables[str(release.protocol)] = wire.table(release, newer=releases[index + 1 :])
        if release.login_packet is not None:
            tables[f"{release.protocol}_bodies"] = bodies.table(release)
    return tables


if __name__ == "__main__":
    main()
