"""Friends who join rounds together."""

from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks

MAX_MEMBERS = 16
INVITATION_SECONDS = 60
ABSENCE_TICKS = to_ticks(300)  # then a member who has disconnected is dropped

Party = list[Profile]  # its leader first
Tell = Callable[[UUID, Iterable[UUID], Message], None]  # whose doing it is, and whom to tell


class Parties:
    def __init__(self, online: Mapping[UUID, Profile], tell: Tell) -> None:
        self._online = online
        self._tell = tell
        self._parties: dict[UUID, Party] = {}  # by each member
        self._invitations: dict[tuple[UUID, UUID], int] = {}  # by guest and host: when it ends
        self._absent_until: dict[UUID, int] = {}
        self._now = 0

    def of(self, player: UUID) -> Party:
        """Empty for someone who is in none."""
        return self._parties.get(player, [])

    def online_with(self, player: UUID) -> list[UUID]:
        """Their party's members who are online, the leader first, or else just themselves."""
        return [each.uuid for each in self.of(player) if each.uuid in self._online] or [player]

    def hosts_of(self, guest: UUID) -> list[Profile]:
        """Who has invited them, the latest last."""
        return [self._online[host] for whom, host in self._invitations if whom == guest]

    def invite(self, host: UUID, guest: Profile) -> None:
        self._check_has_room(host)
        if guest.uuid in self.online_with(host):
            raise Refused("party.already_in", name=guest.name)
        if (guest.uuid, host) in self._invitations:
            raise Refused("party.already_invited", name=guest.name)
        self._invitations[guest.uuid, host] = self._now + to_ticks(INVITATION_SECONDS)
        name = self._online[host].name
        accept = Message("party.accept").linked(f"/party accept {name}")
        self._tell(host, [guest.uuid], Message("party.invitation", name=name, accept=accept))
        news = Message("party.invited", name=guest.name, seconds=INVITATION_SECONDS)
        self._tell(host, self.online_with(host), news)

    def accept(self, guest: UUID, host: UUID | None) -> None:
        hosts = [each.uuid for each in self.hosts_of(guest) if host in (None, each.uuid)]
        if not hosts or self.online_with(hosts[-1])[0] != hosts[-1]:
            raise Refused("party.not_invited")
        host = hosts[-1]
        self._check_has_room(host)
        del self._invitations[guest, host]
        if guest in self._parties:
            self.leave(guest)
        party = self._parties[guest] = self._parties.setdefault(host, [self._online[host]])
        party.append(self._online[guest])
        self._tell(guest, self.online_with(host), Message("party.joined", name=party[-1].name))

    def leave(self, player: UUID) -> None:
        self._remove(self._party_of(player), player, "party.left", player)

    def kick(self, leader: UUID, name: str) -> None:
        party = self._led_by(leader)
        member = next((each for each in party if each.name.lower() == name.lower()), None)
        if member is None:
            raise Refused("party.no_such_member", name=name)
        self._remove(party, member.uuid, "party.kicked", leader)

    def disband(self, leader: UUID) -> None:
        self._disband(self._led_by(leader), leader)

    def connected(self, player: UUID) -> None:
        self._absent_until.pop(player, None)

    def disconnected(self, player: UUID) -> None:
        self._invitations = {k: end for k, end in self._invitations.items() if player not in k}
        if party := self.of(player):
            self._absent_until[player] = self._now + ABSENCE_TICKS
            party.sort(key=lambda each: each.uuid == player)  # so the next one leads

    def tick(self) -> None:
        now = self._now = self._now + 1
        if self._invitations and next(iter(self._invitations.values())) <= now:
            self._invitations = {k: end for k, end in self._invitations.items() if end > now}
        for player in [each for each, until in self._absent_until.items() if until <= now]:
            del self._absent_until[player]
            if player in self._parties:
                self.leave(player)

    def _party_of(self, player: UUID) -> Party:
        if player not in self._parties:
            raise Refused("party.none")
        return self._parties[player]

    def _led_by(self, player: UUID) -> Party:
        party, leader = self._party_of(player), self.online_with(player)[0]
        if leader != player:
            raise Refused("party.not_leader", name=self._online[leader].name)
        return party

    def _check_has_room(self, host: UUID) -> None:
        if host in self._parties and len(self._led_by(host)) >= MAX_MEMBERS:
            raise Refused("party.full", count=MAX_MEMBERS)

    def _remove(self, party: Party, player: UUID, key: str, by: UUID) -> None:
        member = next(each for each in party if each.uuid == player)
        self._tell(by, [each.uuid for each in party], Message(key, name=member.name))
        party.remove(member)
        del self._parties[player]
        if len(party) == 1:
            self._disband(party, by)

    def _disband(self, party: Party, by: UUID) -> None:
        self._tell(by, [each.uuid for each in party], Message("party.disbanded"))
        for each in party:
            del self._parties[each.uuid]
