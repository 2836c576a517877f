"""The lab's results, each written up as one page for a designer. Drawing takes some seconds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kibitz.lab.study import Study


@dataclass(frozen=True)
class Report:
    """A page that needs no other file, and its headlines, the weightiest first."""

    html: str
    findings: list[str]


def write_up(study: Study) -> Report:
    """That of a simulation."""
    from kibitz.lab.report.figures import StudyFigures
    from kibitz.lab.report.findings import examine
    from kibitz.lab.report.run_page import run_page

    figures = StudyFigures(study)
    assessment = examine(figures)
    headlines = [each.headline for each in assessment.findings]
    poor = ["No verdict: these bots play no better than at random"]
    return Report(run_page(figures, assessment), headlines or poor * figures.is_poor_play)
