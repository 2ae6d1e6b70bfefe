"""A boss bar in a level."""

from dataclasses import dataclass, field
from uuid import UUID, uuid4

from hungergames.core.text import Message


@dataclass(eq=False)
class Bar:
    text: Message
    progress: float
    color: str
    player: UUID | None  # None is everyone
    owner: object
    id: UUID = field(default_factory=uuid4)
