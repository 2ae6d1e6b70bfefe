"""The mobs, particles and damage types that can be sent to a client of any release."""

from collections.abc import Sequence

from tools.tables.files import manifest
from tools.tables.release import Entries, Release


def tables(releases: Sequence[Release], entities: Entries) -> dict[str, object]:
    """`entities` is Pumpkin's extract of the entity types."""
    notes = manifest("shared")
    mobs = _in_every(releases, "entity_type", but=notes["mobs_left_out"])
    return {
        "mobs": {
            name: _mob(entities[name]) | notes["mobs_changed"].get(name, {})
            for name in mobs
            if entities[name].get("mob") or name == "mannequin"
        },
        "particles": _in_every(releases, "particle_type", but=notes["particles_with_options"]),
        "damage_types": _in_every(releases, "damage_type"),
    }


def _in_every(releases: Sequence[Release], registry: str, but: Sequence[str] = ()) -> list[str]:
    names = [set(release.entries(registry)) for release in releases]
    if unknown := set(but).difference(*names):
        raise ValueError(f"no release has the {registry} {sorted(unknown)}: see shared.yml")
    return sorted(set.intersection(*names).difference(but))


def _mob(entity: Entries) -> Entries:
    width, height = entity["dimension"]
    return {"width": width, "height": height, "health": entity["max_health"]}
