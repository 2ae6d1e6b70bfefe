"""The boss bar, which counts down to the next thing that will happen."""

from hungergames.api import Arena, Message, clock_face, whole_seconds
from hungergames.games.hunger.supplies import Supplies
from hungergames.games.hunger.timetable import Timetable


async def count_down(arena: Arena, timetable: Timetable, supplies: Supplies) -> None:
    def next_thing() -> tuple[int, str]:
        due = (*timetable.upcoming(), *supplies.upcoming(arena.tick), timetable.next_step)
        return min(due, key=lambda each: each[0])

    while True:
        since, (due, kind) = arena.tick, next_thing()
        with arena.show_bar(
            "", color="red" if kind in ("shrinking", "deathmatch") else "yellow"
        ) as bar:
            seconds = None
            while next_thing() == (due, kind):
                left = max(due - arena.tick, 0)
                if seconds != (seconds := whole_seconds(left)):
                    text = Message(f"bar.{kind}", time=clock_face(seconds))
                    bar.update(text, left / max(due - since, 1))
                await arena.ticks()
