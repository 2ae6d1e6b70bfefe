"""The address at which a player can open the web site."""

import re
from ipaddress import ip_address

from hungergames.config.server import ServerSettings
from hungergames.core.text import WEB_ADDRESS
from hungergames.protocol.server import Client


def site_url(settings: ServerSettings, port: int | None, client: Client) -> str | None:
    """Without `web.url`, it is on the host that they joined, if it listens there at all."""
    web = settings.web
    if web.url or port is None:
        return web.url
    if settings.forwarding.is_on or settings.proxy_protocol:  # they joined another machine
        return None
    if web.host in ("0.0.0.0", "::"):
        host = client.host_name.partition("\0")[0].removesuffix(".")
    elif web.host in ("127.0.0.1", "::1", "localhost"):
        is_here = client.host_name in ("127.0.0.1", "::1", "localhost")  # not through a tunnel
        host = web.host if is_here and ip_address(client.address).is_loopback else ""
    else:
        host = web.host
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return url if re.fullmatch(WEB_ADDRESS, url) and "/" not in host and "?" not in host else None
