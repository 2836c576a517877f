"""Every refusal has a code, and a reason in the player's language."""

import random

import pytest

from kibitz.library.messages import SHELL, read_catalogue
from pitfalls.matches import (
    WITHOUT_DICE,
    Match,
    able_to_act,
    before_a_roll,
    every_game,
    game_of,
    opening,
    questions,
)

pytestmark = pytest.mark.slow


def mistakes(match, chance):
    """Actions that go wrong at each question, by the code that the question gives for them."""
    for seat in able_to_act(match.state):
        for partial, question in questions(match.state, seat, chance):
            if question is None:
                continue
            wrong = {each["code"]: each["value"] for each in question.get("excluded", [])}
            if question["kind"] == "some":
                wrong = {"wrong_count": [0] * (question["most"] + 1)}
            elif question["kind"] == "number":
                wrong["out_of_range"] = question["high"] + 1
            elif question["kind"] == "text":
                wrong["too_long"] = "x" * (question["longest"] + 1)
            elif question["options"] and not isinstance(question["options"][0], bool):
                unknown = "nonsense" if isinstance(question["options"][0], str) else 987_654
                wrong[question["otherwise"]] = unknown
            for code, value in wrong.items():
                yield code, seat, partial | {question["field"]: value}
    for seat in set(range(len(match.tokens))) - set(able_to_act(match.state)):
        yield "not_your_turn", seat, {}


def catalogues(game, language):
    shell, own = (read_catalogue(f / f"{language}.po") for f in (SHELL, game.folder() / "locale"))
    return shell | own


@every_game
@pytest.mark.parametrize("moves", [3, pytest.param(60, marks=pytest.mark.long)])
def test_each_refusal_has_a_code_and_a_whole_sentence(client, game_id, moves):
    game, chance, seen = game_of(game_id), random.Random(0), set()
    english, french = catalogues(game, "en"), catalogues(game, "fr")
    translated = (game.folder() / "locale" / "fr.po").is_file()
    states = [opening(game_id), *([] if game_id in WITHOUT_DICE else before_a_roll(game_id)[:1])]
    for match in (Match(client, state) for state in states):
        for _ in range(moves):
            for code, seat, action in (m for _ in range(10) for m in mistakes(match, chance)):
                if code in seen:
                    continue
                seen.add(code)
                said = [
                    client.post(
                        f"{match.path}/actions",
                        json={"id": "wrong", "action": action},
                        headers=match.headers(seat) | {"accept-language": language},
                    ).json()
                    for language in ("en-GB", "fr-FR,fr;q=0.9")
                ]
                assert [each["code"] for each in said] == [code, code], action
                if not (game.folder() / "locale").is_dir() and f"refusal.{code}" not in english:
                    continue  # a game with no catalogue has its codes read out
                for each in said:
                    assert each["message"].endswith((".", "?", "»", "”")), each
                    assert not any(gap in each["message"] for gap in ("{", " None")), each
                if translated or f"refusal.{code}" in french:
                    assert said[0]["message"] != said[1]["message"], said
            if move := next(match.moves(), None):
                match.make(move)
    assert len(seen) >= 2
