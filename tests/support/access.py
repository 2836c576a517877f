"""axe-core, on whatever a page shows."""

from functools import cache
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async (rules) => {
  await Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .map((each) => each.finished));
  // Preloading copies imported stylesheets inline, which the site's policy forbids.
  return (await axe.run({ resultTypes: ["violations"], preload: false, ...rules })).violations;
}"""


@cache
def _source():
    return AXE.read_text("utf-8")


def assert_accessible(page):
    """Nothing serious in light; and in dark, which changes only colours, enough contrast."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{_source()}; null")
    found = []
    for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        found += [
            f"{scheme}: {each['id']} at {node['target']}: {node['failureSummary']}"
            for each in page.evaluate(RUN, rules)
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
    assert not found, "\n".join(found)
