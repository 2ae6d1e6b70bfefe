from functools import partial

import pytest

from hungergames.protocol.entering import Entering


@pytest.mark.parametrize(("online", "first", "second"), [(99, 9, 9), (100, 2, 4), (400, 1, 2)])
def test_the_fuller_the_server_the_fewer_enter_in_a_tick_and_all_in_order(online, first, second):
    entering, entered = Entering(), []
    for number in range(9):
        entering.add(partial(entered.append, number), online)
    assert len(entered) == first
    entering.tick(online)
    assert len(entered) == second
    for _ in range(7):
        entering.tick(online)
    assert entered == list(range(9))
