"""server.yml: addresses, accounts and where results go."""

import os
import re
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    field_serializer,
    field_validator,
    model_validator,
)

from hungergames.config.forwarding import Forwarding
from hungergames.config.maps import Point
from hungergames.config.section import KeyProblem, Section
from hungergames.config.values import (
    LIST,
    OPTIONAL,
    Flag,
    FreeText,
    Seconds,
    Whole,
    Word,
    between,
    is_nothing,
    matching,
    text,
    word,
)
from hungergames.core.text import WEB_ADDRESS

MASK = "***"

_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_DATABASE_URL = re.compile(r"(?:sqlite|mysql|mariadb)(?:\+\w+)?://.*", re.DOTALL)
_WEBHOOK_URL = re.compile(
    r"(?:https://[\w.-]+|http://(?:127\.0\.0\.1|localhost))(?::\d{1,5})?"
    r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+(?:\?[\w=&]*)?",
    re.ASCII,
)


def _host(name: str) -> str:
    if not re.fullmatch(r"(?![\d.]+$)[A-Za-z0-9_.-]{1,253}", name):
        try:
            ip_address(name)
        except ValueError:
            raise ValueError("expected an IP address or a host name, without a port") from None
    return name


def _public_address(written: str) -> str:
    parts = re.fullmatch(r"(?:\[[0-9A-Fa-f:.]+\]|[\w.-]{1,253})(?::([0-9]{1,5}))?", written)
    if not parts or not 0 < int(parts[1] or 1) < 65536:
        raise ValueError("expected what players type to join, such as play.example.org:25566")
    return written


def _network(value: object) -> IPv4Network | IPv6Network:
    written = word(value)
    try:
        return ip_network(written)
    except ValueError:
        raise ValueError(
            "expected an IP address, such as 127.0.0.1, or a network by its first address, "
            "such as 192.168.1.0/24"
        ) from None


@lru_cache(4096)  # a list of commands asks for each of them
def _is_among(address: str, networks: tuple[IPv4Network | IPv6Network, ...]) -> bool:
    try:
        client = ip_address(address)
    except ValueError:
        return False
    if isinstance(client, IPv6Address):
        client = client.ipv4_mapped or client  # how a dual-stack socket reports IPv4
    return any(client in network for network in networks)


def _secret_url(value: object, variable: str, pattern: re.Pattern[str], example: str) -> str | None:
    from_environment = os.environ.get(variable, "").strip()
    if not from_environment and is_nothing(value):
        return None
    url = from_environment or text(value).strip()
    if not pattern.fullmatch(url):
        source = variable if from_environment else "this"
        raise ValueError(f"{source} must be a URL such as {example}")
    return url


Host = Annotated[Word, AfterValidator(_host)]
PublicAddress = Annotated[Word, AfterValidator(_public_address)]
Port = Annotated[Whole, between(0, 65535)]  # 0 is any free one
Network = Annotated[IPv4Network | IPv6Network, BeforeValidator(_network)]


SiteAddress = Annotated[
    Word,
    matching(f"(?!.*[?#]){WEB_ADDRESS}", "an address such as https://games.example.com"),
    AfterValidator(lambda url: url.rstrip("/")),
]


class WebSettings(Section):
    enabled: Flag = True
    host: Host = Field("127.0.0.1", validate_default=True)
    port: Port = 8080
    url: Annotated[SiteAddress | None, OPTIONAL] = None

    @field_validator("host", mode="before")
    @classmethod
    def _environment_wins(cls, value: object) -> object:
        return os.environ.get("HG_WEB_HOST") or value


class ReplaySettings(Section):
    max_megabytes: Annotated[Whole, between(0, 1_000_000)] = 1000


class Limits(Section):
    exempt: Annotated[tuple[Network, ...], LIST] = ()
    connections_per_address: Annotated[Whole, between(1, 100_000)] = 256

    def exempts(self, address: str) -> bool:
        return _is_among(address, self.exempt)


class PrizeServer(Section):
    host: Host
    """Its address."""
    rcon_port: Annotated[Whole, between(1, 65535)] = 25575
    """Its `rcon.port`."""
    rcon_password: str = Field("", validate_default=True, repr=False)
    """Required, here or in HG_RCON_PASSWORD."""

    @property
    def password(self) -> str:
        return self.rcon_password

    @field_validator("rcon_password", mode="before")
    @classmethod
    def _environment_wins(cls, value: object) -> str:
        password = os.environ.get("HG_RCON_PASSWORD") or ("" if is_nothing(value) else text(value))
        if not password:
            raise ValueError("is missing; give it here or in HG_RCON_PASSWORD")
        return password

    @field_serializer("rcon_password")
    def _masked(self, password: str) -> str:
        return MASK


class Backend(PrizeServer):
    host: Host = "127.0.0.1"
    port: Annotated[Whole, between(1, 65535)] = 25566
    """Its `server-port`."""
    velocity_secret: str | None = Field(None, validate_default=True, repr=False)
    """Paper's `proxies.velocity.secret`, here or in HG_BACKEND_SECRET."""
    center: Point = Field(None, validate_default=True)
    """Required: the middle of the arena, as `[x, y, z]`. The ground is sought from this height."""
    disposable: Flag = False
    """With true, tributes dig, build and burn, and **nothing of that is undone**."""
    dimension: Annotated[
        Word,
        AfterValidator(str.lower),
        matching(r"([a-z0-9_.-]{1,64}:)?[a-z0-9_./-]{1,64}", "an id, such as overworld or the_end"),
    ] = "overworld"
    """The id of the arena's dimension or world."""
    spawns: Annotated[tuple[Point, ...], LIST] = ()
    """Pedestals, each as `[x, y, z]`. Without one for each tribute, a circle is found instead."""
    overwrite_chests: Flag = False
    """With true, what a chest or barrel held is **destroyed** when a tribute first opens it. With
    false, it stays shut."""
    properties: Annotated[Annotated[Path, BeforeValidator(text)] | None, OPTIONAL] = None
    """The path of its `server.properties`, which `hungergames check` then reads."""

    @field_validator("center", mode="before")
    @classmethod
    def _is_chosen(cls, value: object) -> object:
        if is_nothing(value):
            raise ValueError("is missing; give the middle of the arena as [x, y, z], from F3")
        return value

    @field_validator("velocity_secret", mode="before")
    @classmethod
    def _secret(cls, value: object) -> str | None:
        return os.environ.get("HG_BACKEND_SECRET") or (None if is_nothing(value) else text(value))

    @field_serializer("velocity_secret")
    def _masked_secret(self, secret: str | None) -> str | None:
        return secret and MASK


class ServerSettings(Section):
    name: Annotated[FreeText, matching(r"\S.{0,63}", "1 to 64 characters")] = "main"
    host: Host = "0.0.0.0"
    port: Port = 25565
    public_address: Annotated[PublicAddress | None, OPTIONAL] = None
    motd: Annotated[FreeText, matching(r"(?s).{0,500}", "at most 500 characters")] = (
        "&6&lHunger Games"
    )
    max_players: Annotated[Whole, between(1, 10_000)] = 100
    view_distance: Annotated[Whole, between(2, 32, "chunks")] = 8
    online_mode: Flag = True
    session_server: Annotated[
        Word,
        matching(r"https?://[^\s@/?#]+[^\s@?#]*", "an https:// or http:// address"),
        AfterValidator(lambda url: url.rstrip("/")),
    ] = "https://sessionserver.mojang.com"
    trusted_addresses: Annotated[tuple[Network, ...], LIST] = ()
    limits: Limits = Limits()
    forwarding: Forwarding = Forwarding()
    proxy_protocol: Annotated[tuple[Network, ...], LIST] = ()
    shutdown_wait: Annotated[Seconds, between(0, 86_400, "seconds")] = 0.0
    database: str | None = Field(None, validate_default=True, repr=False)
    web: WebSettings = Field(default_factory=WebSettings)
    replays: ReplaySettings = ReplaySettings()
    prize_server: Annotated[PrizeServer | None, OPTIONAL] = None
    backend: Annotated[Backend | None, OPTIONAL] = None
    discord_webhook: str | None = Field(None, validate_default=True, repr=False)
    _icon_png: bytes | None = None

    @property
    def database_url(self) -> str | None:
        return self.database

    @property
    def verifies_accounts(self) -> bool:
        return self.online_mode or self.forwarding.is_on

    @property
    def icon_png(self) -> bytes | None:
        return self._icon_png

    def with_icon(self, png: bytes | None) -> Self:
        copy = self.model_copy()
        copy._icon_png = png
        return copy

    def sends_proxy_header(self, address: str) -> bool:
        return _is_among(address, self.proxy_protocol)

    def trusts(self, address: str) -> bool:
        return _is_among(address, self.trusted_addresses)

    @field_validator("database", mode="before")
    @classmethod
    def _environment_wins(cls, value: object) -> str | None:
        example = "mysql+pymysql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE"
        return _secret_url(value, "HG_DATABASE_URL", _DATABASE_URL, example)

    @field_validator("discord_webhook", mode="before")
    @classmethod
    def _webhook(cls, value: object) -> str | None:
        example = "https://discord.com/api/webhooks/ID/TOKEN"
        return _secret_url(value, "HG_DISCORD_WEBHOOK", _WEBHOOK_URL, example)

    @field_serializer("discord_webhook")
    def _masked_webhook(self, url: str | None) -> str | None:
        return url and MASK

    @field_serializer("database")
    def _masked(self, url: str | None) -> str | None:
        if url is None or re.fullmatch("sqlite[^?@]*", url):
            return url
        # A query can hold a password too, so only the plainest form is shown in part.
        if plain := re.fullmatch(r"([\w+]+://[\w.-]+):[^?]*(@[\w.:-]+/[\w-]+)", url):
            return f"{plain[1]}:{MASK}{plain[2]}"
        return f"{url.partition('://')[0]}://{MASK}"

    @model_validator(mode="after")
    def _ports_differ(self) -> Self:
        if self.web.enabled and self.port == self.web.port != 0:
            key = ("web", "port") if "port" in self.web.model_fields_set else ("port",)
            raise KeyProblem(key, f"port and web.port are both {self.port}; change one")
        backend = self.backend
        if backend and backend.port == self.port and backend.host in (self.host, *_THIS_MACHINE):
            raise KeyProblem(("backend", "port"), f"is our own port, {self.port}; change one")
        if backend and self.forwarding.hub:
            raise KeyProblem(("forwarding", "hub"), "is for the built-in world, not for a backend")
        return self
