"""A designer's long names leave a chart its room."""

import pytest

from kibitz.lab.report import charts
from kibitz.lab.summary import Share

LONG = "The last round is over: the highest level wins, and then the most territories"
SHARE = Share(LONG, 0.5, 100)


@pytest.mark.filterwarnings("error")  # which is how Matplotlib says that it found no room
@pytest.mark.parametrize(
    "draw",
    [
        lambda: charts.bars({LONG: 0.5, LONG * 9: 0.5}),
        lambda: charts.shares([SHARE], 0.5),
        lambda: charts.grid([LONG, "Red"], [[None, SHARE], [SHARE, None]]),
    ],
    ids=["bars", "shares", "grid"],
)
def test_a_long_label_is_wrapped_and_none_of_it_is_lost(draw):
    drawn = draw()
    assert LONG not in drawn
    assert all(word in drawn for word in LONG.split())
