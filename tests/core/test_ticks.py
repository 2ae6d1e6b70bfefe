import pytest

from hungergames.core.ticks import clock_face


@pytest.mark.parametrize(
    ("seconds", "shown"), [(-1, "0:00"), (65.9, "1:05"), (3599, "59:59"), (3845, "1:04:05")]
)
def test_a_time_is_shown_with_hours_only_if_it_has_any(seconds, shown):
    assert clock_face(seconds) == shown
