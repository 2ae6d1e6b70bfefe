"""Who may come in, and who may do what."""

from collections.abc import Callable, Collection

from hungergames.commands.arguments import named
from hungergames.commands.player_lists import Lists
from hungergames.config.settings import Settings
from hungergames.core.permissions import ADMIN
from hungergames.core.players import Profile
from hungergames.core.text import Message
from hungergames.protocol.server import Client
from hungergames.stats.store import Store


class Access:
    def __init__(self, settings: Callable[[], Settings], lists: Lists, store: Store) -> None:
        self.lists = lists
        self._settings = settings
        self._store = store

    def allows(self, client: Client, permission: str) -> bool:
        """With online mode off anyone can claim any name, so the address must vouch for it."""
        is_known = client.authenticated or self._settings().server.trusts(client.address)
        return is_known and self._holds(client.profile, permission)

    def refusal(
        self, profile: Profile, address: str, online: Collection[Profile], is_expected: bool
    ) -> Message | None:
        """`is_expected`: their body is in the round, so their place is kept."""
        network, whitelist = self._settings().server, self.lists.whitelist
        self.lists.reload()  # they may have been edited by hand
        if network.verifies_accounts:
            self.lists.recognise(profile)
        if ban := self.lists.bans.entry_for(profile):
            return Message("login.banned", reason=ban.reason)
        others = [each for each in online if each.uuid != profile.uuid]
        if twin := named(others, profile.name):
            return Message("login.name_taken", name=twin.name)
        is_known = network.verifies_accounts or network.trusts(address)
        is_admin = is_known and self._holds(profile, ADMIN)
        if is_admin or is_expected or len(others) < len(online):
            return None
        if whitelist.is_on and profile not in whitelist:
            return Message("login.not_whitelisted")
        return Message("login.full") if len(others) >= network.max_players else None

    def _holds(self, profile: Profile, permission: str) -> bool:
        return (
            (permission == ADMIN and profile in self.lists.operators)
            or permission in self._settings().permissions.of(profile)
            or permission in self._store.permissions_of(profile.uuid)
        )
