"""The teamwork calculator, against brute force and on awkward jobs."""

import itertools
import random
import time
from fractions import Fraction
from math import prod

import pytest

from kibitz.engine import InputError
from kibitz.library import find_calculator

calculate = find_calculator("szilank.teamwork")

RATINGS = {"alike": [9], "two kinds": [5, 6], "patchy": [0, 9, 9], "varied": range(11)}


def random_job(rng, members, parts, ratings, hours, limit):
    skills = [f"skill {number}" for number in range(parts)]
    return {
        "members": [
            {"name": f"m{number}", "skills": {skill: rng.choice(ratings) for skill in skills}}
            for number in range(members)
        ],
        "parts": [
            {"name": s, "skill": s, "target": rng.choice([9, 10, 12]), "hours": rng.choice(hours)}
            for s in skills
        ],
        "max_parts": limit,
    }


def tenths(member, part):
    skill = member["skills"][part["skill"]]
    return sum(die + skill >= part["target"] for die in range(1, 11)) if skill else 0


def merit(job, doers):
    """Parts done, their chance, and then the least time. None if the assignment is not allowed."""
    done = [(m, part) for m, part in zip(doers, job["parts"], strict=True) if m]
    shares = [[part["hours"] for m, part in done if m is member] for member in job["members"]]
    if job["max_parts"] and max(map(len, shares)) > job["max_parts"]:
        return None
    return len(done), prod(tenths(m, part) for m, part in done), -max(map(sum, shares))


def proposed(job, output):
    named = {member["name"]: member for member in job["members"]}
    return [named.get(output["assignment"].get(part["name"])) for part in job["parts"]]


def check_against_brute_force(seed, members, parts):
    rng = random.Random(seed)
    ratings, hours = rng.choice(list(RATINGS.values())), rng.choice([range(4), range(1, 30)])
    limit = rng.choice([None, 1, 2, 2, 3])
    job = random_job(rng, rng.randint(1, members), rng.randint(1, parts), ratings, hours, limit)
    able = [[None, *(m for m in job["members"] if tenths(m, part))] for part in job["parts"]]
    best = max(filter(None, (merit(job, doers) for doers in itertools.product(*able))))
    output, size = calculate(job), len(job["parts"])
    assert merit(job, proposed(job, output)) == best, job
    assert Fraction(output["success"]) == (Fraction(best[1], 10**size) if best[0] == size else 0)
    assert (output["hours"], output["hours_proved"]) == (-best[2], True)
    assert ("reason" in output) == (best[0] < size)


def test_g6_the_proposal_is_the_best_of_all_assignments():
    for seed in range(250):
        check_against_brute_force(seed, 3, 5)


@pytest.mark.long
def test_g6_the_proposal_is_the_best_for_larger_jobs_too():
    for seed in range(2000):
        check_against_brute_force(seed, 4, 7)


def alike(members, hours):
    names = [f"m{number}" for number in range(members)]
    parts = [
        {"name": f"p{place}", "totals": dict.fromkeys(names, 5), "target": 9, "hours": length}
        for place, length in enumerate(hours)
    ]
    return {"members": [{"name": name} for name in names], "parts": parts}


def test_g6_finds_the_shortest_time_where_longest_first_does_not():
    output = calculate(alike(8, [*(n for n in range(15, 7, -1) for _ in range(2)), 8]))
    assert (output["hours"], output["hours_proved"]) == (24, True)
    assert Fraction(output["success"]) == Fraction(7, 10) ** 17


def test_past_its_budget_the_chance_is_still_exact_and_it_says_that_the_time_is_unproved():
    job = random_job(random.Random(1), 8, 20, RATINGS["patchy"], range(500, 1000), None)
    output = calculate(job)
    assert (output["hours_proved"], "not proved" in output["note"]) == (False, True)
    best = prod(max(tenths(m, part) for m in job["members"]) for part in job["parts"])
    assert Fraction(output["success"]) == Fraction(best, 10**20)
    assert merit(job, proposed(job, output))[2] == -output["hours"]


@pytest.mark.long
@pytest.mark.parametrize("hours", [range(1, 9), range(10, 100), range(500, 1000)], ids=str)
def test_eight_members_and_twenty_parts(hours):
    """Prints the manual's figures. Short parts, as people write them, are always proved."""
    slowest, proved = 0, []
    for ratings, limit, seed in itertools.product(RATINGS.values(), (None, 3, 4), range(5)):
        job = random_job(random.Random(seed), 8, 20, ratings, hours, limit)
        began = time.process_time()
        output = calculate(job)
        slowest = max(slowest, time.process_time() - began)
        proved.append(output["hours_proved"])
        assert merit(job, proposed(job, output))[2] == -output["hours"]
    print(f"{sum(proved)} of {len(proved)} proved; the slowest took {slowest:.2f} s")
    assert all(proved) or hours.start > 1


def test_g7_gaps_are_named_in_order_with_their_reasons_and_the_rest_is_shared_out():
    usual = {"skill": "iron", "attribute": "arm", "target": 9, "hours": 2}
    parts = [
        usual | {"name": "Spring", "feat": "traps"},
        usual | {"name": "Hinge"},
        usual | {"name": "Plan", "skill": "maths"},
        usual | {"name": "Gate", "target": 17},
    ]
    smith = {"name": "Ada", "skills": {"iron": 4}, "attributes": {"arm": 2}}
    output = calculate({"members": [smith], "parts": parts})
    assert (output["success"], output["gaps"]) == ("0", ["Spring", "Plan", "Gate"])
    assert (output["assignment"], output["chances"]) == ({"Hinge": "Ada"}, {"Hinge": "4/5"})
    assert all(word in output["reason"] for word in ("its feat", "the skill for", "the target"))


@pytest.mark.parametrize(
    ("job", "complaint"),
    [
        (alike(21, [1]), "at most 20"),
        (alike(2, [1] * 51), "at most 50"),
        (alike(2, [-1]), "hours"),
        (alike(2, [1]) | {"max_parts": 0}, "max_parts"),
        (alike(2, [1]) | {"members": [{"name": "m0"}] * 2}, 'Two members are called "m0"'),
        (alike(2, [1]) | {"members": [{"name": "m0"}]}, '"m1", who is no member'),
        (alike(2, [1]) | {"parts": [{"name": "p", "target": 9, "hours": 1}]}, '"skill" or'),
    ],
)
def test_bad_input_is_named(job, complaint):
    with pytest.raises(InputError, match=complaint):
        calculate(job)
