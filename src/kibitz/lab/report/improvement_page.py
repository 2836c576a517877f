"""The page that says whether a change helped."""

from kibitz.lab.comparison import Comparison, written
from kibitz.lab.improvement import Answer, ChangedCard
from kibitz.lab.job import Job
from kibitz.lab.names import Names
from kibitz.lab.report import Report
from kibitz.lab.report.page import faces_of, render


def write_up_improvement(
    before: Job,
    after: Job,
    changes: list[str],
    comparison: Comparison,
    cards: list[ChangedCard] | None,
    answer: Answer,
) -> Report:
    """Its headlines are the answer, and then the reasons for it."""
    units = [side.unit for card in cards or [] for side in (card.before, card.after) if side]
    page = render(
        "improvement",
        after,
        comparison=comparison,
        changes=changes,
        cards=cards,
        faces_before=faces_of(before.open()) if cards else {},
        answer=answer,
        written=written,
        unit=next(iter(units), ""),
        bots=Names(after.open()).bots(after),
    )
    return Report(page, [answer["text"], *(each["text"] for each in answer["reasons"])])
