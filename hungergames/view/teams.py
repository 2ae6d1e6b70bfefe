"""Teams, as a prefix before each member's name."""

from hungergames.core.text import Message, Render
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.world.world import World


class TeamList:
    """Any change replaces every team: taking out someone who is not in one disconnects a client."""

    def __init__(self) -> None:
        self._members: dict[str, list[str]] = {}

    def everyone(self, render: Render) -> EncodedPacket:
        teams = {
            team: (render(Message("tab.team_prefix", team=team)), names)
            for team, names in self._members.items()
        }
        return EncodedPacket(
            lambda wire: b"".join(wire.add_team(id, *team) for id, team in teams.items())
        )

    def update(self, world: World, render: Render) -> list[EncodedPacket]:
        members: dict[str, list[str]] = {}
        for uuid, team in world.arena.teams.items() if world.arena else ():
            if player := world.players.get(uuid):
                members.setdefault(team, []).append(player.profile.name)
        if members == self._members:
            return []
        old, self._members = self._members, members
        return [
            EncodedPacket(lambda wire: b"".join(map(wire.remove_team, old))),
            self.everyone(render),
        ]
