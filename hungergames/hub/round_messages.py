"""What players read and hear as a round goes on."""

from hungergames.api.game import Game
from hungergames.api.words import Words, filled
from hungergames.core.live import Elimination
from hungergames.core.results import Outcome, Standing
from hungergames.core.text import Message
from hungergames.hub.room import Room

# For each damage type, and each cause of our own, its text under `death`.
DEATH_TEXTS = {
    "player_attack": "slain",
    "mace_smash": "slain",
    "spear": "slain",
    "arrow": "shot",
    "trident": "shot",
    "wind_charge": "shot",
    "fireworks": "blown_up",
    "fall": "fell",
    "stalagmite": "fell",
    "ender_pearl": "fell",
    "lava": "burned",
    "in_fire": "burned",
    "on_fire": "burned",
    "fireball": "burned",
    "campfire": "burned",
    "hot_floor": "burned",
    "drown": "drowned",
    "explosion": "blown_up",
    "player_explosion": "blown_up",
    "out_of_world": "void",
    "mob_attack": "slain",
    "outside_border": "border",
    "left": "left",
    "removed": "removed",
    "disqualified": "disqualified",
}


class RoundMessages:
    def __init__(self, room: Room, game: Game) -> None:
        self.room = room
        self._game = game
        self._says = game.says

    def filled(self, line: Words, **values: object) -> Message:
        return filled(line, game=self._game.title, **values)

    def say(self, line: Words | None, **values: object) -> None:
        if line is not None:
            self.room.announce(self.filled(line, **values))

    def rules(self, in_teams: bool) -> None:
        line = self._says.team_rules if in_teams else self._says.rules
        if self._game.description or line != Message("arena.rules"):
            self.say(line, description=self._game.description)

    def countdown(self, seconds: int) -> None:
        self.show_count(seconds, self._says.subtitle)
        if seconds <= 3 or seconds % 10 == 0:
            self.say(Message("round.countdown", seconds=seconds))

    def show_count(self, seconds: int, subtitle: Words) -> None:
        self.room.show_title(Message("title.countdown", seconds=seconds), subtitle, 1.25)
        if seconds <= 5:
            self.room.play_sound("block.note_block.pling")

    def started(self) -> None:
        if self._says.started is not None:
            self.say(self._says.started)
            self.go(self._says.subtitle)

    def go(self, subtitle: Words) -> None:
        self.room.show_title(Message("title.go"), subtitle, 1.5)
        self.room.play_sound("block.note_block.pling", 2.0)

    def eliminated(self, elimination: Elimination, alive_count: int) -> None:
        if self._says.eliminated is None:
            return
        key = "death." + DEATH_TEXTS.get(elimination.cause, "other")
        if elimination.killer:
            death = Message(f"{key}_by", name=elimination.name, killer=elimination.killer)
        else:
            death = Message(key, name=elimination.name)
        self.say(self._says.eliminated, death=death, alive=alive_count)
        self.room.play_sound("entity.firework_rocket.large_blast_far", 0.5)  # the cannon

    def finished(self, outcome: Outcome, winners: list[Standing]) -> None:
        if winners:
            names, teams = ", ".join(each.name for each in winners), {each.team for each in winners}
            team = teams.pop() if len(teams) == 1 else None
            if (line := self._says.team_won if team else self._says.won) is not None:
                self.say(line, team=team or "", name=names, names=names)
                title = Message("title.winner", name=team or names)
                self.room.show_title(title, Message("title.won"), 4)
                self.room.play_sound("ui.toast.challenge_complete")
        elif outcome is Outcome.DRAW:
            self.say(Message("round.draw"))
            self.room.show_title(Message("title.draw"), Message("title.no_winner"), 4)
        elif outcome is not Outcome.WIN:
            self.stopped(outcome)

    def stopped(self, outcome: Outcome) -> None:
        is_interrupted = outcome is Outcome.INTERRUPTED
        self.say(Message("round.interrupted") if is_interrupted else self._says.ended)
