"""Games as the site and the webhook are told of them."""

from pathlib import Path

import hungergames
from hungergames.core.game_info import GameInfo
from hungergames.core.text import Message

_BUNDLED = Path(hungergames.__file__).with_name("games")
HOSTILE = '"><script>x</script><img src=x onerror=alert(1)>{{ 7*7 }}'
GAMES = {
    game.name: game
    for game in (
        GameInfo("hunger_games", "Hunger Games", "Loot the chests, and be the last one standing."),
        GameInfo("zombie_event", "Zombie event", pages=_BUNDLED / "zombies" / "pages"),
        GameInfo(
            "siege",
            "Siege",
            "Hold the settlement together, for as many days as you can.",
            {"days": "Days survived"},
            _BUNDLED / "siege" / "pages",
            Message("discord.siege"),
        ),
        GameInfo(
            "spleef",
            "Spleef",
            "Dig the floor from under the others.",
            {"jumps": "Jumps", "blocks": "Blocks dug", "floors": "Floors left"},
        ),
    )
}
