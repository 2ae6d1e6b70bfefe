import pytest
from twisted.internet.task import Clock

from hungergames.app.ticker import MAX_CATCH_UP, Ticker


def starts_of(durations):
    """In milliseconds."""
    clock, starts = Clock(), []

    def tick():
        starts.append(round(clock.seconds() * 1000))
        clock.rightNow += durations[len(starts) - 1] / 1000
        if len(starts) == len(durations):
            ticker.stop()

    ticker = Ticker(clock, tick)
    ticker.start()
    while calls := clock.getDelayedCalls():
        clock.advance(calls[0].getTime() - clock.seconds())
    return starts


@pytest.mark.parametrize(
    ("durations", "starts"),
    [
        ([10, 40, 0], [50, 100, 150]),
        ([60, 45, 10, 0], [50, 110, 155, 200]),
        ([55, 55, 55, 0], [50, 105, 160, 215]),
        ([2000, *[0] * 6], [50, *[2050] * MAX_CATCH_UP, 2100]),
    ],
)
def test_a_late_tick_does_not_wait_and_a_stall_is_not_all_made_up(durations, starts):
    assert starts_of(durations) == starts
