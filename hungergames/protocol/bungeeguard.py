"""BungeeGuard forwarding: a proxy names the player in the handshake, and adds a shared token.

The handshake's host is four fields with NUL between them: the host, the player's address, their
UUID, and their profile's properties as JSON. The token is one of those properties.
"""

import hmac
from uuid import UUID

from pydantic import TypeAdapter

from hungergames.core.players import Profile
from hungergames.protocol.forwarding import Forwarded
from hungergames.protocol.session_server import ProfileProperty
from hungergames.protocol.wire import BadPacket

_TOKEN = "bungeeguard-token"
_PROPERTIES = TypeAdapter(list[ProfileProperty])


def is_forwarded(host: str) -> bool:
    """True also for BungeeCord's own forwarding, which has no token."""
    return host.count("\0") in (2, 3)


def verify(token: str, host: str, name: str) -> Forwarded:
    try:
        _host, address, uuid, listed = host.split("\0")
        id, properties = UUID(uuid), _PROPERTIES.validate_json(listed)
    except ValueError:
        raise BadPacket("it is not BungeeGuard's handshake") from None
    tokens = [each.value.encode() for each in properties if each.name == _TOKEN]
    if len(tokens) != 1 or not hmac.compare_digest(tokens[0], token.encode()):
        raise BadPacket("it does not have this server's token")
    # Properties are shown to every player, so the token must not stay among them.
    skins = [each.plain() for each in properties if each.name == "textures"]
    return Forwarded(address, Profile(id, name, tuple(skins[:1])))
