"""What the table foretells is what then happens."""

from collections import Counter

import pytest

from conquest.positions import RICH, Position, conquest
from kibitz.bots import Sight, make_bot
from kibitz.engine import SeededChance
from kibitz.engine.events import SILENT
from kibitz.games.conquest.game import Conquest
from kibitz.games.conquest.rules.stocks import treasury
from support.changed_packs import changed


def own(position, seat=0):
    return position.game.presenter().details(position.match, seat)["own"]


def foretold(position, state):
    """The outlook, once it has been held against the state's next turn."""
    dumped, before = position.match.dump(), treasury(position.realm(state))
    outlook = own(position, position.realm(state).seat)["outlook"]
    assert position.match.dump() == dumped
    position.events = []
    position.until_turn_of(state)
    after = treasury(position.realm(state))
    assert outlook["net"] == [now - then for now, then in zip(after, before, strict=True)]
    assert outlook["net"] == [
        sum(each[at] for each in outlook["changes"].values()) for at in range(3)
    ]
    deserted = [each["troops"] for each in position.said("deserted") if each["state"] == state]
    assert outlook["deserters"] == sum(deserted)
    return outlook


def test_the_outlook_is_what_the_next_turn_brings_in_many_positions():
    met = Counter()
    for seed in range(6):
        chance, game = SeededChance(seed), conquest()
        lands = [row.id for row in game.pack.territories]
        chance.shuffle(lands)
        position = Position(*lands[:2]).give(lands[0], *lands[2:9]).give(lands[1], *lands[9:12])
        for land in lands[:12]:
            stock = [chance.below(200) for _ in range(3)]
            position.put(land, stock, infantry=1000 + 1000 * chance.below(10 + 10 * seed))
        bot, troop = make_bot("random", game.heuristic(), chance), game.numbers.troops[seed % 4].id
        position.do("standing_order", troop=troop, territories=lands[2:6])
        for _ in range(5):
            for _ in range(4):
                order = position.match.choose(0, bot.decide(Sight(position.match, 0)))
                if order.name not in ("end_turn", "attack", "air_raid"):
                    position.match.apply(0, order, chance, SILENT)
            waiting = Position(*lands[:2])
            waiting.match = position.match.clone()
            foretold(waiting, lands[1])
            outlook = foretold(position, lands[0])
            met.update([*outlook["changes"], *["deserters"] * (outlook["deserters"] > 0)])
    assert met.keys() == {"income", "upkeep", "conscripts", "standing_orders", "deserters"}


def test_troops_that_land_are_paid_for():
    position = Position("germany").give("germany", "india")
    position.put("germany", RICH, infantry=21_000).put("india", (0, 0, 0), infantry=40_000)
    position.do("build_line", origin="germany", to="india", carrier="railway")
    position.do("ship", origin="germany", to="india", troop="infantry", amount=20_000)
    while position.match.convoys:
        foretold(position, "germany")


@pytest.mark.parametrize("mixed_dice", ["weakest", "proportional"])
@pytest.mark.parametrize(
    ("step", "kind", "fields"),
    [
        ("conscripts", "draft", {"troop": "infantry", "territories": ["mexico"]}),
        ("standing_orders", "standing_order", {"troop": "infantry", "territories": ["mexico"]}),
        ("rally", "rally", {"territory": "mexico"}),
    ],
)
def test_smaller_dice_are_foretold_with_their_cause(step, kind, fields, mixed_dice):
    position = Position("usa", mixed_dice=mixed_dice).give("usa", "canada", "mexico", "russia")
    position.give("usa", "central_america")
    position.put("usa", RICH, infantry=9000).put("canada", infantry=1000).put("mexico", tanks=1000)
    position.realm("usa").conscription = step == "conscripts"
    assert own(position)["outlook"]["weakened"] == []
    [weakened] = own(position.do(kind, **fields))["outlook"]["weakened"]
    scene = position.game.presenter().details(position.next_round().match, 0)
    after = scene["territories"]["mexico"]["dice"]
    assert weakened == {"land": "mexico", "step": step, "before": [10], "after": after}


def test_conscription_warns_of_the_conscripts_that_cannot_be_equipped():
    position = Position("mongolia").put("mongolia", RICH, aircraft=5000)
    assert own(position)["weakened_by_conscription"] == []
    [weakened] = own(position.put("mongolia", (900, 0, 0)))["weakened_by_conscription"]
    assert (weakened["before"], weakened["after"]) == ([12], [6])


def test_a_plea_shows_what_a_yes_would_hand_over_by_now():
    position = Position("germany", "italy").ally("germany", "italy").put("italy", RICH)
    plea = {"money": 180, "natural": 0, "refined": 0, "troops": 0}
    position.do("ask_aid", state="italy", to="germany", **plea).do("end_turn")
    shown = own(position.put("italy", (100, 0, 0)), 1)["requests"]["germany"]
    position.do("answer", state="germany", accept=True)
    assert shown["goods"][0] == position.said("aid_sent")[0]["money"] == 20


@pytest.mark.parametrize(
    ("file", "pairs", "problem"),
    [
        ("troops.csv", ["true", "false"] * 2, "carry nothing"),
        ("pack.toml", ["least = 2", "least = 95"], "is above"),
        ("taxes.csv", ["low,", "".join(f"t{n},T,1,1\n" for n in range(20)) + "low,"], "20 rows"),
    ],
)
def test_a_pack_whose_rules_cannot_work_says_so(file, pairs, problem):
    assert list(conquest().pack.why_unplayable()) == []
    [said] = Conquest({}, changed("conquest", file, *pairs)).pack.why_unplayable()
    assert problem in said
