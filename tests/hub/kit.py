"""A whole server without sockets, and people who are known by name."""

from hungergames.api.testing import SimulatedRound
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import offline_uuid
from hungergames.core.results import RoundEnded
from hungergames.simulation.server import SimulatedServer
from hungergames.world import windows
from hungergames.world.items import using


class Evening(SimulatedRound):
    """No round runs at first. Keywords are game.yml's."""

    def __init__(self, names="", plugins=(), files=None, **game):
        game = {"countdown": 0, "results_time": 1, "lobby_wait": 1} | game
        self._server = SimulatedServer(plugins, {"game.yml": game, **(files or {})}, 0)
        self.server, self._hub = self._server.server, self._server.server.hub
        self.hub, self.folder, self._read = self._hub, self._server.folder, {}
        self.add(names)

    def add(self, names, language="en"):
        for name in names.split():
            self._server.join(name, language)
            self._read.pop(name, None)
        self.skip(0.3)

    def __getitem__(self, name):
        """As their present room knows them."""
        return self.hub.player(offline_uuid(name))

    def body(self, name):
        return self._person(self[name]).body.player

    def room(self, name):
        """An arena's number, or 0."""
        return getattr(self.hub.room_of(offline_uuid(name)), "number", 0)

    def rooms(self, names):
        return [self.room(name) for name in names.split()]

    def news(self, name):
        """Their chat since it was last asked for."""
        lines, start = self.chat_of(self[name]), self._read.get(name, 0)
        self._read[name] = len(lines)
        return lines[start:]

    def types(self, name, line):
        """Returns what they then read."""
        self.news(name)
        session = self._person(self[name]).session
        session.link.activity.has_acted = True
        self.server.run_command(session.sender, line)
        self._tick()
        return "\n".join(self.news(name))

    def party(self, names):
        leader, *others = names.split()
        for name in others:
            self.types(leader, f"party invite {name}")
            self.types(name, "party accept")

    def start(self, line="hg start"):
        assert all(each.startswith("Bots are playing") for each in self.command(line))
        arena = self.hub.arenas[-1]
        self.until(lambda: arena.state == "playing", 20)
        self._tick()
        return arena

    def hotbar(self, name):
        stacks = ((slot, self[name].item_in(slot)) for slot in range(9))
        return {slot: self._words(each.label, self[name]) for slot, each in stacks if each}

    def right_click(self, name, label):
        [slot] = (slot for slot, each in self.hotbar(name).items() if each == label)
        self.skip(0.5)
        self[name].select(slot)
        using.use(self.body(name), EquipmentSlot.MAIN_HAND)
        self.skip(0.2)

    def menu(self, name):
        return list(self.menu_of(self[name]).values())

    def click(self, name, label):
        self.click_menu(self[name], label)
        self._tick()

    def click_slot(self, name, slot, button=0, mode=0):
        windows.click(self.body(name), slot, button, mode)
        self.skip(0.1)

    @property
    def ended(self):
        return [each for each in self._server.results if isinstance(each, RoundEnded)]
