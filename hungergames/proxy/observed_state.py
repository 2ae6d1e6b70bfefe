"""What a player's own packets have told us about them."""

from collections.abc import Sequence

from hungergames.core.activity import Activity
from hungergames.core.geometry import ZERO
from hungergames.protocol.relayed import Border, Hit

CREDIT_SECONDS = 15.0  # of play without harm
TEAMS_KEPT, ATTACKERS_KEPT = 4, 32

_INVISIBLE = 0x20
_NOBODYS_DOING = ("outside_border", "starve")


class ObservedState:
    def __init__(self, id: int, damage_types: Sequence[str]) -> None:
        self.id = id
        self.position = ZERO
        self.yaw = 0.0
        self.activity = Activity()
        self.health = 20.0
        self.flags = 0
        self.slot = 0  # of the hotbar
        self.border: Border | None = None  # of the dimension that they are in
        self.teams: list[str] = []  # those that they may be in, the likeliest first
        self.has_snapshot = False  # a round has saved their place, and perhaps their things
        self.cause = "generic"  # of the last damage
        self.attackers: list[int] = []  # entity ids that earn credit for a death, the latest first
        self._damage_types = damage_types
        self._credit_seconds = 0.0  # that are left
        self._last_attacker: int | None = None

    @property
    def is_invisible(self) -> bool:
        return bool(self.flags & _INVISIBLE)

    def slot_of(self, off_hand: bool) -> str:
        """By number, since the back end may not have seen the last change of slot yet."""
        return "weapon.offhand" if off_hand else f"hotbar.{self.slot}"

    def was_hit(self, hit: Hit) -> None:
        """Harm that goes on, such as burning, keeps the credit alive."""
        is_known = 0 <= hit.damage_type < len(self._damage_types)
        self.cause = self._damage_types[hit.damage_type] if is_known else "generic"
        self._last_attacker = hit.attacker
        if hit.attacker is not None:
            self.blame(hit.attacker)
        elif self.cause not in _NOBODYS_DOING:
            self._credit_seconds = CREDIT_SECONDS

    def blame(self, attacker: int) -> None:
        self.attackers = list(dict.fromkeys([attacker, *self.attackers]))[:ATTACKERS_KEPT]
        self._credit_seconds = CREDIT_SECONDS

    def played(self, seconds: float) -> None:
        self._credit_seconds -= seconds
        if self._credit_seconds < 0:
            self.attackers = []

    def take_last_attacker(self) -> int | None:
        """Who dealt the last damage, told once."""
        entity_id, self._last_attacker = self._last_attacker, None
        return entity_id

    def may_be_in(self, team: str) -> None:
        self.teams = list(dict.fromkeys([team, *self.teams]))[:TEAMS_KEPT]

    def change_border(self, **changes: float) -> None:
        self.border = self.border and self.border._replace(**changes)
