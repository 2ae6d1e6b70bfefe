"""Where the players are, for Prometheus."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from hungergames.hub.hub import Hub


class HubMetrics(Collector):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def collect(self) -> Iterator[GaugeMetricFamily]:
        hub = self._hub
        yield GaugeMetricFamily("hungergames_free_arenas", "Arenas not in use.", hub.free_arenas)
        yield GaugeMetricFamily(
            "hungergames_lobby_players", "Players in the lobby.", len(hub.lobby.members)
        )
        queued = (each.game for each in hub.matchmaker.auto_start.round_of.values())
        for name, meaning, counts in (
            ("arenas", "Rounds that are running.", Counter(each.game for each in hub.arenas)),
            (
                "arena_players",
                "Players and spectators in arenas.",
                Counter(each.game for each in hub.arenas for _ in each.members),
            ),
            ("queued_players", "Players in a queue.", Counter(queued)),
        ):
            family = GaugeMetricFamily(f"hungergames_{name}", meaning, labels=["game"])
            for game in hub.context.settings().games.keys() | counts.keys():
                family.add_metric([game], counts[game])
            yield family
