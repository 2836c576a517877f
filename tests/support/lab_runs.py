"""A run of the lab, through its routes."""

from support.server import eventually

RUNS = "/api/lab/runs"
SHORT = {"game": "connect_four", "bots": ["random", "greedy"], "games": 30}
ENDLESS = {"game": "connect_four", "bots": ["mcts:50", "mcts:50"], "games": 100_000}
"""It has matches to show at once, and takes far longer than any test."""


class Run:
    def __init__(self, client, order, **more):
        made = client.post(RUNS, json=order | more)
        assert made.status_code == 200, made.text
        self.client, self.id, self.token = client, made.json()["id"], made.json()["token"]
        self.path = f"{RUNS}/{self.id}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def look(self):
        return self.client.get(self.path).raise_for_status().json()

    def playing(self):
        """Wait until it has played a match."""
        eventually(lambda: self.look()["done"])
        return self

    def ended(self):
        eventually(lambda: self.look()["status"] not in ("queued", "playing", "writing"), 120)
        return self.look()

    def report(self, **params):
        return self.client.get(f"{self.path}/report", params=params)

    def cancel(self):
        return self.client.post(f"{self.path}/cancel", headers=self.headers).raise_for_status()

    def delete(self):
        return self.client.delete(self.path, headers=self.headers).raise_for_status()
