"""The page for a tuning."""

from kibitz.lab.job import Job
from kibitz.lab.names import Names
from kibitz.lab.report import Report
from kibitz.lab.report.page import render
from kibitz.lab.tune.result import GoalSummary, TuningSummary, next_try


def write_up_tuning(job: Job, tuning: TuningSummary, changes: list[str]) -> Report:
    """Its headlines are the outcome, and then the changes."""
    names, headline = Names(job.open()), _headline(tuning)
    facts = {"headline": headline, "changes": changes, "bots": names.bots(job)}
    page = render("tuning", job, tuning=tuning, figure=_figure, advice=next_try(tuning), **facts)
    return Report(page, [headline, *changes])


def _headline(tuning: TuningSummary) -> str:
    if tuning.get("stopped"):
        return "It was stopped early, so nothing is confirmed."
    if any(goal["after"] == "unproven" for goal in tuning["goals"]):
        return "No verdict: these bots play no better than at random."
    if not tuning["met"]:
        return "This comes closest, but falls short." if tuning["changes"] else "No change helped."
    meets = "meets" if all(goal["after"] == "met" for goal in tuning["goals"]) else "probably meets"
    return f"This {meets} your goals." if tuning["changes"] else f"It {meets} your goals as it is."


def _figure(goal: GoalSummary, value: float) -> str:
    return f"{value:.1%}" if goal["share"] else f"{value:,.2f}"
