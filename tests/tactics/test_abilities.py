from support.tactics import PASS, act, damage_odds, do, moves, piece, position, refusal, targets

BLACKOUT = {"type": "blackout"}
SLEEPS, WAKES = 0, 99


def pass_rounds(state, rounds):
    for _ in range(2 * rounds):
        do(state, PASS)


def test_t12_the_professor_splashes_enemies_around_the_target():
    state = position("""
        . . g g
        P F g g
    """)
    events = do(state, act("a1", attack="c1"), 7, WAKES, 5, WAKES, 0)
    assert [key for key, _ in events] == ["attacked", "splashed", "splashed"]
    lives = {square: piece(state, square)["life"] for square in ("c1", "c2", "d1", "d2", "b1")}
    assert lives == {"c1": 18, "c2": 28, "d1": 23, "d2": 28, "b1": 24}


def test_t12_those_put_to_sleep_miss_their_owners_next_turn_only():
    state = position("P . g g")
    do(state, act("a1", attack="c1"), 0, SLEEPS, 1, WAKES)
    assert refusal(state, act("c1", "c2")) == "asleep"
    do(state, act("d1", "d2"))
    do(state, PASS)
    assert "c2" in moves(state, "c1")


def test_t12_the_satellite_gives_one_other_ally_more_range_at_a_time():
    state = position("S F E . . . . . . f")
    assert refusal(state, act("a1", ability="a1")) == "not_itself"
    do(state, act("a1", ability="b1"))
    do(state, PASS)
    pass_rounds(state, 10)
    assert [piece(state, square)["range"] for square in ("b1", "c1")] == [1 + 2, 3]
    assert refusal(state, act("a1", ability="b1")) == "already_spotted"
    do(state, act("a1", ability="c1"))
    assert [piece(state, square)["range"] for square in ("b1", "c1")] == [1, 3 + 2]


def test_t12_the_satellite_is_lost_with_its_designer():
    state = position("f\nS . F . . f", life={"a1": 1})
    do(state, act("a1", ability="c1"))
    do(state, PASS)
    assert targets(state, "c1") == {"f1", "a2"}
    do(state, PASS)
    do(state, act("a2", attack="a1"), 0)
    assert piece(state, "c1")["range"] == 1


def test_t13_two_satellites_on_one_ally_do_not_stack():
    state = position("S S F . . . . . . f")
    for designer in ("a1", "b1"):
        do(state, act(designer, ability="c1"))
        do(state, PASS)
    assert piece(state, "c1")["range"] == 3


def test_t12_the_structural_designer_gives_allies_more_movement_for_eight_turns():
    state = position("D W . . . . . . . f")
    do(state, act("a1", ability=True))
    do(state, PASS)
    pass_rounds(state, 7)
    assert "f1" in moves(state, "b1")
    assert piece(state, "j1")["move"] == 3
    pass_rounds(state, 1)
    assert "e1" not in moves(state, "b1")


def test_t12_the_solar_panel_raises_attack_movement_and_defence():
    state = position("M F g")
    do(state, act("a1", ability=True))
    assert (piece(state, "b1")["move"], piece(state, "b1")["defence"]) == (3 + 1, 10 + 10)
    do(state, PASS)
    assert set(damage_odds(state, act("b1", attack="c1"))) == set(range(2 + 2, 15 + 2))
    pass_rounds(state, 4)
    assert piece(state, "b1")["attack_max"] == 14


def test_t13_two_solar_panels_renew_the_bonus_and_do_not_stack():
    state = position("M M F . . . . . . f")
    for employee in ("a1", "b1"):
        do(state, act(employee, ability=True))
        do(state, PASS)
    pass_rounds(state, 3)
    assert piece(state, "c1")["attack_max"] == 14 + 2


def test_t13_a_taunt_binds_whoever_has_the_driver_in_range_and_they_may_pick_among_drivers():
    state = position("""
        b . . . .
        f . . . .
        E f b . F f
    """)
    assert targets(state, "a1") == {"a3", "c1"}
    assert refusal(state, act("a1", attack="b1")) == "taunted"
    assert targets(state, "e1") == {"f1"}  # near the driver, but not in range of it
    assert targets(state, "e1", to="d1") == {"c1"}


def test_t12_a_taunt_binds_only_nearby_enemies():
    assert targets(position("V f . . b"), "a1") == {"b1", "e1"}
    assert targets(position("V f . b"), "a1") == {"d1"}


def test_t12_the_biomedic_heals_a_tenth_of_full_life_and_never_above_it():
    state = position("F\nH V . V F . . . . f", life={"a1": 1, "b1": 10, "a2": 23, "d1": 5})
    assert refusal(state, act("a1", ability="a1")) == "not_itself"
    assert refusal(state, act("a1", ability="d1")) == "out_of_reach"
    assert refusal(state, act("a1", ability="e1")) == "unhurt"
    for ally in ("b1", "a2"):
        do(state, act("a1", ability=ally))
        do(state, PASS)
    assert (piece(state, "b1")["life"], piece(state, "a2")["life"]) == (10 + 3, 24)


def test_t12_the_arduino_attacks_whatever_another_ally_has_in_range():
    state = position("""
        . . . . . . . F f f
        . . . . . . . . . .
        A . f f . . . . . .
    """)
    assert targets(state, "a1") == {"c1", "i3"}


def test_t12_a_blackout_is_free_and_costs_the_opponent_one_turn():
    state = position("I I . . . f")
    do(state, BLACKOUT)
    assert state.acting() == [0]
    assert refusal(state, BLACKOUT) == "blackout_used"
    assert [key for key, _ in do(state, act("a1", "a2"))] == ["moved", "turn_lost"]
    assert state.acting() == [0]
    assert refusal(state, BLACKOUT) == "blackout_used"
    do(state, PASS)
    assert state.acting() == [1]


def test_t12_each_player_has_their_own_blackout_and_needs_an_intern_awake():
    assert refusal(position("F . . i"), BLACKOUT) == "no_blackout"
    state = position("I P . i")
    do(state, BLACKOUT)
    do(state, PASS)
    do(state, act("b1", attack="d1"), 0, SLEEPS)
    assert refusal(state, BLACKOUT) == "asleep"
    pass_rounds(state, 1)
    assert do(state, BLACKOUT) == [("blackout", {"seat": 1})]


def test_t13_the_firewall_counts_once_and_lasts_while_an_intern_lives():
    state = position("c . g\nF c", life={"a2": 1, "b1": 1})
    for intern in ("a2", "b1"):
        assert piece(state, "c2")["defence"] == 15
        do(state, act("a1", attack=intern), 12)
        do(state, PASS)
    assert piece(state, "c2")["defence"] == 0


def balloons(state):
    return {balloon["square"] for balloon in state.view(0)["balloons"]}


def test_t12_the_marathoner_leaves_balloons_that_last_six_turns():
    state = position("T . . . . . . . . f")
    do(state, act("a1", "d1"))
    do(state, PASS)
    pass_rounds(state, 5)
    assert balloons(state) == {"a1", "b1", "c1"}
    do(state, PASS)
    assert balloons(state) == set()


def test_t13_balloons_are_picked_up_by_passing_over_or_stopping():
    state = position("F f .\nT . .\n. . .", life={"a3": 10})
    do(state, act("a2", "d2"))
    do(state, act("b3", "b1"))
    assert piece(state, "b1")["life"] == 24 - 3
    do(state, act("a3", "a2"))
    assert piece(state, "a2")["life"] == 10 + 3
    assert balloons(state) == {"c2"}


def test_t13_a_balloon_never_takes_the_last_point_of_life():
    state = position("f\nT", life={"a2": 2})
    do(state, act("a1", "c1"))
    do(state, act("a2", "a1"))
    assert piece(state, "a1")["life"] == 1
