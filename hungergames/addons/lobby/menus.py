"""The menus that every player has."""

from collections.abc import Callable, Iterator
from functools import partial

from hungergames.addons.lobby.buttons import Screen, named, note, picked
from hungergames.addons.lobby.staff import StaffMenus
from hungergames.api import (
    Button,
    GameListing,
    GameSettings,
    ItemStack,
    Message,
    Refused,
    clock_face,
    item,
    item_type,
)

TEAM_COLORS = ("red", "blue", "lime", "yellow", "orange", "purple", "cyan", "pink", "white")
ICONS = {
    "play": "compass",
    "ready": "lime_dye",
    "not_ready": "gray_dye",
    "kit": "iron_sword",
    "team": "white_banner",
    "vote": "paper",
    "watch": "clock",
    "stats": "book",
    "staff": "comparator",
}


class Menus(Screen):
    @property
    def settings(self) -> GameSettings:
        return self.server.lobby.settings(GameSettings, latest=True)

    @property
    def by_name(self) -> dict[str, Callable[[], object]]:
        run = partial(self.server.run_command, self.player)
        return {
            "play": self.games,
            "ready": partial(run, "hg leave"),
            "not_ready": partial(run, "hg join"),
            "kit": self.kits,
            "team": self.teams,
            "vote": self.maps,
            "watch": self.arenas,
            "stats": partial(run, "hg menu stats"),  # which limits how often the database is asked
            "staff": StaffMenus(self.server, self.player).main,
        }

    def offered(self) -> Iterator[str]:
        """Those that are of any use to this player now."""
        settings, server, player = self.settings, self.server, self.player
        if settings.auto_start:
            yield "play"
        elif server.arena_of(player) is None:
            yield "ready" if server.picks_of(player).plays else "not_ready"
        kits = server.lobby.loot.kits.values()
        if any(not kit.permission or player.has_permission(kit.permission) for kit in kits):
            yield "kit"
        if settings.team_size > 1:
            yield "team"
        if len(settings.maps) > 1:
            yield "vote"
        yield from ("watch", "stats")
        if StaffMenus(server, player).is_offered:
            yield "staff"

    def main(self) -> None:
        actions = self.by_name
        buttons = [
            Button(item_for(name), actions[name], closes="ready" in name) for name in self.offered()
        ]
        self.show(Message("menu.main"), buttons)

    def games(self) -> None:
        queue = self.server.picks_of(self.player).queue

        def button(game: GameListing) -> Button:
            lore = [note(game.description)] if game.description else []
            lore.append(Message("menu.waiting", count=game.waiting))
            if not game.has_queue:
                lore.append(Message("menu.staff_start"))
            else:
                lore.append(Message("menu.queued" if game.name == queue else "menu.click_to_play"))
            return self.runs(f"play {game.name}", game.icon, named(game.title), *lore)

        leave = [self.runs("lobby", "barrier", Message("menu.leave_queue"))] if queue else []
        self.show(Message("menu.games"), list(map(button, self.server.games)), leave)

    def kits(self) -> None:
        own, buttons = self.server.picks_of(self.player).kit, []
        for name, stacks in self.server.kits_for(self.player).items():
            lore = [*map(_listed, stacks), picked(name == own)]
            icon, label = stacks[0].item if stacks else "chest", name.replace("_", " ").capitalize()
            buttons.append(self.runs(f"hg kit {name}", icon, named(label), *lore))
        if not buttons:
            raise Refused("lobby.no_kits")
        self.show(Message("menu.kits"), buttons)

    def teams(self) -> None:
        if (size := self.settings.team_size) == 1:
            raise Refused("lobby.no_teams")
        if (arena := self.server.arena_of(self.player)) and not arena.is_decided:
            raise Refused("lobby.teams_later")
        own, teams = self.server.picks_of(self.player).team, dict(self.server.teams)
        taken = {name.lower() for name in teams}
        spare = (
            f"{color.title()}{n or ''}" for n in range(len(teams) + 1) for color in TEAM_COLORS
        )
        teams[next(name for name in spare if name.lower() not in taken)] = ()
        buttons = []
        for name, mates in teams.items():
            color = next((each for each in TEAM_COLORS if name.lower().startswith(each)), "gray")
            label = Message("menu.team", team=name, count=len(mates), most=size)
            action = picked(name == own) if mates else Message("menu.new_team")
            lore = *map(note, mates[:20]), action
            buttons.append(self.runs(f"hg team {name}", f"{color}_wool", label, *lore))
        leave = [self.runs("hg team leave", "barrier", Message("menu.leave_team"))] if own else []
        self.show(Message("menu.teams"), buttons, leave)

    def maps(self) -> None:
        own, buttons = self.server.picks_of(self.player).vote, []
        for map in self.server.maps:
            lore = Message("menu.votes", count=map.votes), picked(map.name == own)
            buttons.append(self.runs(f"hg vote {map.name}", "paper", named(map.title), *lore))
        self.show(Message("menu.maps"), buttons)

    def arenas(self) -> None:
        if not self.server.arenas:
            raise Refused("hg.no_round")
        icons, buttons = {game.name: game.icon for game in self.server.games}, []
        for arena in self.server.arenas:
            label = Message("menu.arena", number=arena.number, game=arena.title)
            alive = Message("menu.alive", count=len(arena.alive), most=len(arena.players))
            lore = note(arena.map_title), alive, Message("menu.click_to_watch")
            icon = icons.get(arena.game, "paper")
            buttons.append(self.runs(f"hg watch {arena.number}", icon, label, *lore))
        self.show(Message("menu.arenas"), buttons)

    async def stats(self) -> None:
        totals = await self.server.totals(self.player)
        figures: dict[str, tuple[str, int | str]] = {
            "wins": ("gold_ingot", totals.wins),
            "rounds": ("paper", totals.rounds),
            "kills": ("iron_sword", totals.kills),
            "deaths": ("skeleton_skull", totals.deaths),
            "time": ("clock", clock_face(int(totals.seconds_alive))),
        }
        lore = Message("menu.what_counts")
        buttons = [
            Button(item(icon, name=Message(f"menu.figure.{name}", value=value), lore=[lore]))
            for name, (icon, value) in figures.items()
        ]
        self.show(
            Message("menu.stats"), buttons, [self.runs("hg top", "book", Message("menu.top"))]
        )


def item_for(name: str) -> ItemStack:
    label, about = Message(f"hotbar.{name}"), Message(f"hotbar.{name}_about")
    return item(ICONS[name], name=label, lore=[about])


def _listed(stack: ItemStack) -> Message:
    name = stack.label or stack.name or item_type(stack.item).name
    return Message("menu.kit_item", count=stack.count, item=name)
