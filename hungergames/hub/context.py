"""What the hub and its rooms are given by the rest of the server."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from uuid import UUID

from hungergames.api.backend import Backend
from hungergames.core.results import Record
from hungergames.core.text import Message
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins.configuration import Configuration


@dataclass
class Context:
    backend: Backend
    settings: Callable[[], Configuration]
    has_permission: Callable[[UUID, str], bool]
    record: Record
    now: Callable[[], datetime]
    random: Random
    log: Callable[[Message], None]
    tell_staff: Callable[[Message], None]
    supervisor: Supervisor
