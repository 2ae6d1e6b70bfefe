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
    joined = re.split("[\0?]", client.host_name)[0].removesuffix(".")  # clients add marks to it
    if web.host in ("0.0.0.0", "::"):
        host = joined
    elif web.host in ("127.0.0.1", "::1", "localhost"):
        is_here = joined in ("127.0.0.1", "::1", "localhost")  # not through a tunnel
        host = web.host if is_here and ip_address(client.address).is_loopback else ""
    else:
        host = web.host
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return url if re.fullmatch(WEB_ADDRESS, url) and not set("/#") & set(host) else None
