"""The small tables: tags, effects, potions, sounds and damage types."""

from tools.tables.release import Release

_SILENCE = "intentionally_empty"  # a placeholder, which 26.4 removed


def tables(release: Release) -> dict[str, object]:
    effects, potions = release.effects, release.potions
    return {
        "block_tags": _tags(release, "block"),
        "item_tags": _tags(release, "item"),
        "damage_type_tags": _tags(release, "damage_type"),
        "effect_colors": {name: effects[name]["color"] for name in release.built_in["mob_effect"]},
        "potions": {
            name: [
                [effect["effect_type"], effect["amplifier"], effect["duration"]]
                for effect in potions[name]["effects"]
            ]
            for name in release.built_in["potion"]
        },
        "sounds": sorted(set(release.built_in["sound_event"]) - {_SILENCE}),
        "damage_exhaustion": {
            name: body["exhaustion"] for name, body in release.synced["damage_type"].items()
        },
    }


def _tags(release: Release, registry: str) -> dict[str, str]:
    return {tag: " ".join(sorted(release.members(registry, tag))) for tag in release.tags[registry]}
