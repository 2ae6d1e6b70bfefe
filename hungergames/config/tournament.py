"""tournament.yml: how a tournament is scored, and what its champion gets."""

from typing import Annotated

from pydantic import Field

from hungergames.config import permissions
from hungergames.config.game import Commands
from hungergames.config.permissions import Permissions
from hungergames.config.section import Section
from hungergames.config.values import LIST, OPTIONAL, Flag, Number, between

Points = Annotated[Number, between(0, 100_000)]


class PointSettings(Section):
    places: Annotated[tuple[Points, ...], LIST, Field(max_length=1000)] = (10, 6, 5, 4, 3, 2, 1, 1)
    kill: Points = 1
    multipliers: Annotated[
        tuple[Annotated[Number, between(0, 100)], ...], LIST, Field(max_length=100)
    ] = ()


class ChampionPrizes(Section):
    champion: Permissions = (permissions.CHAMPION,)
    champion_commands: Commands = ()


class TournamentSettings(Section):
    points: PointSettings = PointSettings()
    teams: Annotated[Flag | None, OPTIONAL] = None
    prizes: ChampionPrizes = ChampionPrizes()
