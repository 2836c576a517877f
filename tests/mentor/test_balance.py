"""Whether it matters where one sits."""

import pytest

from kibitz.lab import Job, simulate


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_no_seat_is_more_than_four_points_from_its_fair_share(players):
    # Seats come within a point of the bound, so the interval must be narrower than that.
    report = simulate(Job("mentor", 20_000, ("greedy",) * players, seed=201))
    shares = [seat["win_share"] for seat in report["seats"]]
    print(", ".join(f"{share:.1%}" for share in shares))
    assert report["games"] == 20_000
    assert shares == pytest.approx([1 / players] * players, abs=0.04)
