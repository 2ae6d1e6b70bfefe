"""What a client is told in the configuration state. Each version's frames are made once."""

from collections.abc import Mapping, Sequence
from functools import cache

from hungergames.protocol.framing import frame
from hungergames.protocol.states import state
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import Reader, array, identifier, optional, string, varint

_MAX_KNOWN_PACKS = 64
_HOTFIXES = 9


@cache
def offer(protocol: int) -> bytes:
    """Asks whether the client has the core pack of any release that speaks this protocol."""
    packs = [b"".join(map(string, pack)) for pack in _core_packs(protocol)]
    return (
        _packet(protocol, "custom_payload", identifier("brand") + string("hungergames"))
        + _packet(protocol, "update_enabled_features", array([identifier("vanilla")]))
        + _packet(protocol, "select_known_packs", array(packs))
    )


def has_core_pack(protocol: int, reply: Reader) -> bool:
    known = {
        tuple(reply.string(1024) for _part in range(3))
        for _pack in range(reply.count(_MAX_KNOWN_PACKS))
    }
    return not known.isdisjoint(_core_packs(protocol))


@cache
def registries(protocol: int, has_core_pack: bool) -> bytes | None:
    """Registries and tags. None if the client needs the entries' bodies and we have none."""
    version = tables(protocol)
    bodies = None
    if not has_core_pack and (bodies := version.registry_bodies()) is None:
        return None
    frames = []
    for registry, names in version.registries.items():
        if bodies is not None and registry not in bodies:
            continue  # one that the client can do without
        contents = [None] * len(names) if bodies is None else bodies[registry]
        entries = [
            identifier(name) + optional(body) for name, body in zip(names, contents, strict=True)
        ]
        frames.append(_packet(protocol, "registry_data", identifier(registry) + array(entries)))
    tags = [identifier(registry) + _tags(tags) for registry, tags in version.tags.items()]
    return b"".join(frames) + _packet(protocol, "update_tags", array(tags))


def _core_packs(protocol: int) -> list[tuple[str, ...]]:
    """Also those of hotfixes yet to come: one that keeps the protocol keeps the registries."""
    releases = list(RELEASES[protocol])
    if releases[0].count(".") == 1:
        releases += [f"{releases[0]}.{number}" for number in range(len(releases), _HOTFIXES + 1)]
    return [("minecraft", "core", release) for release in releases]


def _tags(tags: Mapping[str, Sequence[int]]) -> bytes:
    return array([identifier(tag) + array([varint(id) for id in ids]) for tag, ids in tags.items()])


def _packet(protocol: int, name: str, fields: bytes) -> bytes:
    return frame(state(protocol, "configuration").clientbound[name] + fields)
