"""Setting a scene in a round from `play`, and looking at what that does not show."""

from hungergames.api import BlockPos, Vec3
from hungergames.api.testing import play
from hungergames.core.results import RoundEnded, awards_in
from hungergames.games.zombies import plugin

GROUND = 64
KINDS = ("turret", "tank", "cannon")
TICK = 0.05
QUICK = {"build_time": 2, "attack_time": 60, "results_time": 1}
SMALL_MAP = {"game.yml": {"border": {"start_size": 128}}}


def start(count=4, **options):
    """At the start of the build phase. Keywords are those of `play`."""
    names = [f"Player{number}" for number in range(count)]
    round = play(plugin, names, **{"files": SMALL_MAP} | QUICK | options)
    round.until(lambda: round.arena.ends_at, 1)
    return sides(round)


def start_again(round):
    round.command("hg end")
    round.command("zombieevent")
    [round.arena] = round._hub.arenas
    round._round = round.arena
    round.until(lambda: round.arena.ends_at, 1)
    round.players = round.arena.players
    return sides(round)


def sides(round):
    """Notes the teams that the players started in."""
    round.builders, round.zombies = (
        [each for each in round.arena.players if each.team == team]
        for team in ("Builders", "Zombies")
    )
    round.builder, round.zombie = round.builders[0], round.zombies[0]
    return round


def attack(round):
    round.until(lambda: round.arena.rules_for().pvp)
    return round


def put(player, x, z):
    player.teleport(Vec3(x, GROUND, z))


def wall(round, x):
    blocks = (BlockPos(x, GROUND + y, z) for y in range(3) for z in range(-2, 3))
    round.arena.world.set_block(blocks, "stone")


def use(round, kind, point):
    round.builder.select(KINDS.index(kind))
    round.look_at(round.builder, point)
    round.use(round.builder)


def build(round, kind, x=20.5, z=0.5):
    """The first builder does, and then stands well out of the way."""
    put(round.builder, x - 3, z)
    use(round, kind, Vec3(x, GROUND, z))
    put(round.builder, -30.5, -30.5)


def words(round, message):
    return round._words(message)


def reload(round, **files):
    round._server.write({f"{name}.yml": content for name, content in files.items()})
    assert len(round.command("hg reload")) == 1


def server(round):
    return round._server


def body(round, player):
    """The engine's player, for what only a client can do or see."""
    return server(round).backend.world.players[player.uuid]


def notices(round, player, kind):
    return [each for each in round._person(player).notices if isinstance(each, kind)]


def level(round):
    return round.arena.stage.level


def entities(round):
    """In this game, the structures' parts and their shots."""
    return list(level(round).entities.values())


def results(round, kind):
    return [each for each in server(round).results if isinstance(each, kind)]


def standing(round, player):
    [ended] = results(round, RoundEnded)
    return next(each for each in ended.standings if each.uuid == player.uuid)


def prizes(round, kind):
    awards = {each for result in server(round).results for each in awards_in(result)}
    return {prize.uuid for each in awards if each.kind == kind for prize in each.prizes}
