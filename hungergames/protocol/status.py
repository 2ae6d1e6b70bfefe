"""What the server list shows."""

import json
from base64 import b64encode

from hungergames.protocol.components import component
from hungergames.protocol.host import Status
from hungergames.protocol.tables import MOST_COMPATIBLE, RELEASES

_NAMES = [name for protocol in sorted(RELEASES) for name in RELEASES[protocol]]
VERSIONS = f"{', '.join(_NAMES[:-1])} or {_NAMES[-1]}"
_VERSION_RANGE = f"{_NAMES[0]} to {_NAMES[-1]}"

_MAX_JSON_CHARACTERS = 32767
_MAX_SAMPLE = 12
_NO_LEGACY_PROTOCOL = 127


def status_json(status: Status, protocol: int) -> str:
    """A client that we do not serve shows the version's name in red.

    ViaVersion pings with an unknown protocol, and then joins with the one in the answer.
    """
    served = protocol in RELEASES
    sample = [{"name": each.name, "id": str(each.uuid)} for each in status.sample[:_MAX_SAMPLE]]
    reply: dict[str, object] = {
        "version": {
            "name": RELEASES[protocol][-1] if served else _VERSION_RANGE,
            "protocol": protocol if served else MOST_COMPATIBLE,
        },
        "players": {"online": status.online, "max": status.max_players, "sample": sample},
        "description": component(status.motd),
    }
    if status.icon_png is not None:
        icon = "data:image/png;base64," + b64encode(status.icon_png).decode()
        with_icon = json.dumps(reply | {"favicon": icon})
        if len(with_icon) <= _MAX_JSON_CHARACTERS:  # or the client would show the server as down
            return with_icon
    return json.dumps(reply)


def is_legacy_ping(first_bytes: bytes) -> bool:
    """From before 1.7. A handshake of 254 bytes starts alike, but goes on with a zero."""
    return b"\xfe\x01\xfa".startswith(first_bytes[:3])


def is_legacy_login(first_bytes: bytes) -> bool:
    """From before 1.7. No handshake is only two bytes long."""
    return first_bytes.startswith(b"\x02")


def legacy_status(status: Status) -> bytes:
    fields = _NO_LEGACY_PROTOCOL, _VERSION_RANGE, status.motd, status.online, status.max_players
    return legacy_kick("\0".join(("§1", *map(str, fields))))


def legacy_kick(text: str) -> bytes:
    data = text.encode("utf-16-be")
    return b"\xff" + (len(data) // 2).to_bytes(2) + data
