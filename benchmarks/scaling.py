"""Greedy Tactics through ``kibitz sim``, on more cores and with more matches."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from benchmarks.measure import Row, interleaved, sim

ROUNDS = 3
MATCHES = 10_000


def timed(matches: int, jobs: int) -> tuple[float, float]:
    """Seconds from starting the command to its end, and the megabytes of its largest process."""
    began = perf_counter()
    report = sim("tactics", matches, "greedy,greedy", jobs=jobs)
    return perf_counter() - began, report["megabytes"]


def side_by_side(matches: int) -> float:
    """Seconds for two unrelated commands to play half each: the most that this machine allows."""
    with ThreadPoolExecutor(2) as threads:
        return max(seconds for seconds, _ in threads.map(timed, [matches // 2] * 2, [1, 1]))


def rows() -> Iterator[Row]:
    """Times include starting the command and its workers."""
    [seconds] = interleaved(ROUNDS, lambda _: timed(MATCHES, 2)[0])
    yield Row(f"{MATCHES:,} greedy Tactics matches, 2 jobs, seconds", f"{seconds:.1f}", target="15")
    some = 3 * MATCHES
    two, one, apart = interleaved(
        ROUNDS,
        lambda _: timed(some, 2)[0],
        lambda _: timed(some, 1)[0],
        lambda _: side_by_side(some),
    )
    figures = f"{two:.1f}", f"1 job {one:.1f}", f"{one / two:.2f}x"
    yield Row(f"{some:,} of them, 2 jobs, seconds", *figures, "1.8x")
    figures = f"{apart:.1f}", f"1 job {one:.1f}", f"{one / apart:.2f}x"
    yield Row("The same as two separate commands, seconds", *figures)
    (few, small), (many, large) = timed(MATCHES, 1), timed(10 * MATCHES, 1)
    work, beside = f"{10 * MATCHES:,} of them, 1 job", f"{MATCHES:,}:"
    yield Row(f"{work}, seconds", f"{many:.1f}", f"{beside} {few:.1f}", f"{many / few:.1f}x", "10x")
    figures = f"{large:.0f}", f"{beside} {small:.0f}", f"{large / small:.2f}x"
    yield Row(f"{work}, MB", *figures, "1x")
