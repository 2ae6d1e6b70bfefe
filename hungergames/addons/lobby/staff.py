"""The menus with which staff start and steer rounds."""

from functools import partial

from hungergames.addons.lobby.buttons import Screen, named, note
from hungergames.api import STAFF, Arena, Button, GameListing, Message, Refused, Words, item

HUNGER_GAMES_ONLY = {"refill": "chest", "deathmatch": "diamond_sword", "extend": "clock"}
CONFIRMED = {"end": "red_dye", "cancel": "barrier"}
ARENA_ACTS = ("pause", "resume", *HUNGER_GAMES_ONLY, *CONFIRMED)
COMMANDS = ("game start", "hg bots", "hg reload", *(f"hg {act}" for act in ARENA_ACTS))


class StaffMenus(Screen):
    """They hold only the buttons whose commands this player may run."""

    @property
    def is_offered(self) -> bool:
        return self.player.has_permission(STAFF) and any(map(self._may, COMMANDS))

    def main(self) -> None:
        self._check()
        buttons = []
        for game in self.server.games if self._may("game start") else ():
            label = Message("staff_menu.start", game=game.title)
            waiting = Message("menu.waiting", count=game.waiting)
            if game.has_own_map or len(self.server.maps) == 1:
                buttons.append(self.runs(f"game start {game.name}", game.icon, label, waiting))
            else:
                buttons.append(self.opens(partial(self._maps, game), game.icon, label, waiting))
        for arena in filter(self._acts, self.server.arenas):
            label = Message("staff_menu.steer", number=arena.number, game=arena.title)
            alive = Message("menu.alive", count=len(arena.alive), most=len(arena.players))
            steer = partial(self._arena, arena)
            buttons.append(self.opens(steer, "lever", label, note(arena.map_title), alive))
        tools = (
            ("hg bots 5", "armor_stand", Message("staff_menu.bots", count=5)),
            ("hg bots 0", "stick", Message("staff_menu.no_bots")),
            ("hg reload", "repeater", Message("staff_menu.reload")),
        )
        below = [self.runs(line, icon, label) for line, icon, label in tools if self._may(line)]
        self.show(Message("staff_menu.title"), buttons, below)

    def _maps(self, game: GameListing) -> None:
        self._check()
        start = f"game start {game.name}"
        buttons = [self.runs(start, game.icon, Message("staff_menu.usual_map"))]
        for map in self.server.maps:
            votes = Message("menu.votes", count=map.votes)
            buttons.append(self.runs(f"{start} {map.name}", "paper", named(map.title), votes))
        self.show(Message("staff_menu.which_map"), buttons, [self._back()])

    def _arena(self, arena: Arena) -> None:
        self._check(arena)
        buttons = []
        for act, icon in self._acts(arena).items():
            if act in CONFIRMED:
                ask, about = partial(self._confirm, arena, act, icon), f"staff_menu.{act}_about"
                buttons.append(self.opens(ask, icon, _label(act), Message(about)))
            else:
                buttons.append(self._act(arena, act, icon, _label(act)))
        title = Message("staff_menu.arena", number=arena.number, game=arena.title)
        self.show(title, buttons, [self._back()])

    def _acts(self, arena: Arena) -> dict[str, str]:
        """Each with its icon."""
        acts = {"resume": "lime_dye"} if arena.is_paused else {"pause": "blue_ice"}
        acts |= HUNGER_GAMES_ONLY if arena.game == "hunger_games" else {}
        return {act: icon for act, icon in (acts | CONFIRMED).items() if self._may(f"hg {act}")}

    def _may(self, line: str) -> bool:
        return self.server.may_run(self.player, line)

    def _confirm(self, arena: Arena, act: str, icon: str) -> None:
        """Yes is not where the last click was."""
        self._check(arena)
        yes = self._act(arena, act, icon, Message("staff_menu.yes", act=_label(act)))
        self.show(Message("staff_menu.sure"), [], [yes, self._back()])

    def _act(self, arena: Arena, act: str, icon: str, label: Words) -> Button:
        def run() -> None:
            self._check(arena)  # its number may have gone to a later round
            words = "extend 2m" if act == "extend" else act
            self.server.run_command(self.player, f"hg {words} #{arena.number}")

        return Button(item(icon, name=label), run)

    def _back(self) -> Button:
        return self.opens(self.main, "arrow", Message("menu.back"))

    def _check(self, arena: Arena | None = None) -> None:
        if not self.is_offered:
            raise Refused("command.no_permission")
        if arena and arena not in self.server.arenas:
            raise Refused("hg.round_over")


def _label(act: str) -> Message:
    return Message(f"staff_menu.{act}")
