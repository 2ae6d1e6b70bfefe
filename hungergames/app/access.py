"""Who may come in, and who may do what."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

from hungergames.app.members import Members
from hungergames.commands import bans
from hungergames.commands.arguments import named
from hungergames.commands.command import Sender
from hungergames.commands.player_lists import Lists
from hungergames.config.permissions import PermissionSettings
from hungergames.config.settings import Settings
from hungergames.core.permissions import ADMIN, covers, is_for_staff
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.text import Message, Refused, Text
from hungergames.hub.context import Saved
from hungergames.protocol.server import Client
from hungergames.stats.store import Store

PLAYERS_CACHED = 2048


class Access:
    def __init__(
        self, settings: Callable[[], Settings], lists: Lists, store: Store, saved: Saved
    ) -> None:
        self.lists = lists
        self.members = Members(saved)
        self._settings = settings
        self._store = store
        self._use(settings().permissions)

    def allows(self, client: Client, permission: str) -> bool:
        return self._is_known(client) and self._holds(client.profile, permission)

    def prefix_of(self, client: Client) -> Text | None:
        held = self._held_by(client.profile) if self._is_known(client) else ()
        prefix = self._settings().permissions.prefix_for(held)
        return Text.styled(prefix) if prefix else None

    def check_rank(
        self, sender: Sender, name: str, online: Callable[[], Collection[Profile]]
    ) -> None:
        """Someone is above the sender if they have any staff permission that the sender lacks."""
        if sender.allows(ADMIN):
            return
        profiles = [named(online(), name) or Profile(offline_uuid(name), name)]
        held = {each for p in (*profiles, *self.members.named(name)) for each in self._held_by(p)}
        if name.lower() in map(str.lower, self.lists.operators.names()):
            held.add(ADMIN)
        if not all(map(sender.allows, filter(is_for_staff, held))):
            raise Refused("staff.above_you", name=name)

    def refusal(
        self, profile: Profile, address: str, online: Collection[Profile], is_expected: bool
    ) -> Message | None:
        """`is_expected`: their body is in the round, so their place is kept."""
        network, whitelist = self._settings().server, self.lists.whitelist
        self.lists.reload()  # they may have been edited by hand
        if network.verifies_accounts:
            self.lists.bind_to_account(profile)
        if ban := self.lists.bans.entry_for(profile):
            return bans.refusal(ban)
        others = [each for each in online if each.uuid != profile.uuid]
        if twin := named(others, profile.name):
            return Message("login.name_taken", name=twin.name)
        is_known = network.verifies_accounts or network.trusts(address)
        is_admin = is_known and self._holds(profile, ADMIN)
        if not is_admin and (ban := self.lists.addresses.entry_at(address)):
            return bans.refusal(ban)
        if is_admin or is_expected or len(others) < len(online):
            return None
        if whitelist.is_on and profile not in whitelist:
            return Message("login.not_whitelisted")
        return Message("login.full") if len(others) >= network.max_players else None

    def _is_known(self, client: Client) -> bool:
        """With online mode off anyone can claim any name, so the address must vouch for it."""
        return client.authenticated or self._settings().server.trusts(client.address)

    def _holds(self, profile: Profile, permission: str) -> bool:
        if is_for_staff(permission) and profile in self.lists.operators:
            return True
        return covers(self._held_by(profile), permission)

    def _held_by(self, profile: Profile) -> Collection[str]:
        if (permissions := self._settings().permissions) is not self._permissions:
            self._use(permissions)
        given = self.members.permissions_of(profile.uuid)
        return self._resolve(profile, given, self._store.permissions_of(profile.uuid))

    def _use(self, permissions: PermissionSettings) -> None:
        self._permissions = permissions
        self._resolve = lru_cache(PLAYERS_CACHED)(partial(_resolve, permissions))


def _resolve(
    permissions: PermissionSettings, profile: Profile, given: tuple[str, ...], won: frozenset[str]
) -> Collection[str]:
    return permissions.of(profile, (*given, *sorted(won)))
