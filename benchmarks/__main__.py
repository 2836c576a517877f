"""Run the parts that are named, or all, and print a Markdown table."""

import sys
from importlib import import_module

PARTS = (
    *("search", "duel", "playouts", "dice", "sockets"),
    *("crowd", "log_size", "ageing", "stalls", "scaling", "startup", "first_minute"),
    *("expert.solving", "expert.pig", "expert.examples", "expert.bare", "expert.shipped"),
    "cards",
    "flaws",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {', '.join(sorted(unknown))}. They are: {', '.join(PARTS)}.")
    print("| work | Kibitz | beside | ratio | target |\n| --- | --- | --- | --- | --- |")
    for part in sys.argv[1:] or PARTS:
        for row in import_module(f"benchmarks.{part}").rows():
            print(f"| {' | '.join(row)} |", flush=True)
