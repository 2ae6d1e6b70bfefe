"""The database's and the journal's health, for /metrics."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from hungergames.stats.store import Store


class StorageMetrics(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[GaugeMetricFamily]:
        health = self._store.health()
        for name, meaning, value in (
            ("database_up", "Whether the database takes results.", health.database),
            ("journal_up", "Whether the journal can be written.", health.journal),
            ("waiting_results", "Results not in the database yet.", health.waiting_results),
        ):
            yield GaugeMetricFamily(f"hungergames_{name}", meaning, value)
