"""`kibitz check` points out unfilled texts and wrong types, and fails only what cannot work."""

import json

import pytest

from kibitz.engine import CardRow, Flow, Game, Heuristic, Public, Schema, Step
from kibitz.kit.check_report import check_and_report
from kibitz.kit.printing.edition import Edition
from kibitz.library.listing import describe_game
from kibitz.library.messages import Messages

WORDS = {
    "game.summary": "A race to {goal}.",
    "rules.1.title": "Winning",
    "rules.1.text": "First to {goal} wins, in steps of {stride}.",
    "ask.type": "How do you get to {goal}?",
    "type.walk": "Walk",
    "option.goal": "Goal",
    "field.total": "Total",
    "event.walked": "{total} of {goal}, by {stride}.",
    "ending.home": "First to {goal}",
}
PACK = {
    "pack.toml": "format = 1\nstride = 2",
    "boots.csv": "id,name,size,text\nclog,Clog,3,{size} of {goal} or {pack.stride}",
}


class Options(Schema):
    goal: int = 7


class Boot(CardRow):
    size: int


class Pack(Schema):
    stride: int
    boots: list[Boot]


class Race(Flow):
    total: Public[int]

    def set_up(self):
        self.total = 0
        self.wait_for(0, self.choose_gait)

    def choose_gait(self, seat, ask):
        ask.one_of("type", ["walk"])
        return Step(self.walk)

    def walk(self):
        self.total += self.game.pack.stride
        self.log.say("walked", total=self.total, stride=self.stride())
        self.wait_for(0, self.choose_gait)
        if self.total >= self.game.options.goal:
            self.win("home", [0])

    def stride(self):
        return "leaps"


@pytest.fixture
def race(tmp_path):
    def race(words=None, pack=None, state=Race, advice=None, **options):
        (tmp_path / "locale").mkdir()
        lines = [f'msgid "{k}"\nmsgstr "{text}"\n' for k, text in (WORDS | (words or {})).items()]
        (tmp_path / "locale" / "en.po").write_text("".join(lines))

        class Coach(Heuristic):
            def suggest(self, state, seat, chance, most):
                return advice() if advice else []

        class Racing(Game):
            id, state_type, options_type, pack_type = "racing", state, Options, Pack
            folder = classmethod(lambda cls: tmp_path)

            def heuristic(self):
                return Coach()

        return Racing(options, PACK | (pack or {}))

    return race


def checked(game):
    said = []
    return check_and_report(game, None, 2, 0, said.append), "\n".join(said)


def test_a_bare_name_is_the_argument_or_else_the_option_or_the_setting(race):
    game = race(goal=9)
    text = Messages(game).text
    assert text("rules.1.text") == "First to 9 wins, in steps of 2."
    assert text("event.walked", {"total": 4, "stride": "leaps"}) == "4 of 9, by leaps."
    assert text("card.clog.about") == "3 of 9 or 2"
    assert describe_game(game)["summary"] == "A race to 9."
    assert "First to 9 wins" in repr(Edition(game).components())
    passed, said = checked(game)
    assert passed
    assert "Worth mending" not in said


@pytest.mark.slow
def test_the_browser_fills_in_settings_but_not_for_an_argument_that_is_unknown(race, new_page):
    fill = """async (catalogue) => {
        const { partly, t, useMessages } = await import("/static/js/lib/messages.js");
        useMessages(JSON.parse(catalogue));
        const walked = (args) => t("event.walked", args);
        return [t("rules.1.text"), walked({ total: 4, stride: 1 }), walked(partly({ total: 4 }))];
    }"""
    assert new_page().evaluate(fill, json.dumps(Messages(race()).for_browser())) == [
        "First to 7 wins, in steps of 2.",
        "4 of 7, by 1.",
        "4 of {goal}, by {stride}.",
    ]


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("rules.1.text", "target"),
        ("rules.1.text", "options.goal"),
        ("hint.1", "target"),
        ("game.summary", "boots"),
        ("field.total", "target"),
        ("event.walked", "options.goal"),
    ],
)
def test_a_placeholder_with_no_value_is_pointed_out(race, key, name):
    passed, said = checked(race({key: f"Reach {{{name}}}."}))
    assert passed
    assert f'- "{key}" shows {{{name}}} as it is' in said


def test_so_is_one_on_a_card(race):
    passed, said = checked(race(pack={"boots.csv": "id,name,size,text\nclog,Clog,3,Go {power}"}))
    assert passed
    assert '"card.clog.about" shows {power} as it is' in said


def test_an_argument_that_is_none_is_pointed_out(race):
    passed, said = checked(race(state=type("Vague", (Race,), {"stride": lambda self: None})))
    assert passed
    assert '"event.walked" shows {stride} as it is, because that is sometimes given as None' in said


def test_an_event_that_is_never_given_its_argument_fails(race):
    passed, said = checked(race({"event.walked": "{steps} steps."}))
    assert not passed
    assert '"event.walked" names {steps}, which it is not given' in said


@pytest.mark.parametrize(
    ("metrics", "passes", "words"),
    [
        ({"pace": 1.5}, True, "Timed.metrics gave 1.5 for 'pace', which stops a simulation"),
        ({"gait": "walk"}, True, "Timed.metrics gave 'walk' for 'gait'"),
        ([3], False, "Timed.metrics returned [3]. It must return a dict"),
    ],
)
def test_metrics_of_a_wrong_type_are_named(race, metrics, passes, words):
    passed, said = checked(race(state=type("Timed", (Race,), {"metrics": lambda self: metrics})))
    assert (passed, words in said) == (passes, True), said


@pytest.mark.parametrize("advice", [["walk"], [{"type": "walk"}], {"type": "walk"}, 3, [["run"]]])
def test_advice_that_no_bot_can_follow_fails_by_name(race, advice):
    passed, said = checked(race(advice=lambda: advice))
    assert not passed
    assert f"Coach.suggest returned {advice!r}" in said


@pytest.mark.parametrize("advice", [None, [("walk",)]])
def test_advice_that_is_no_list_is_pointed_out(race, advice):
    """A tuple works by luck on the interpreted engine, and fails the game on the compiled one."""
    said = checked(race(advice=lambda: advice))[1]
    assert f"Coach.suggest returned {advice!r}. It must" in said
