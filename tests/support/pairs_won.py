"""Paired dice as icepool counts them: the outside reference for odds, and for speed."""

import icepool


class PairsWon(icepool.MultisetEvaluator):
    """From the highest total down. `lead` is how many more dice the attack has shown."""

    def initial_state(self, order, outcomes, attack_size, defence_size):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0

    def next_state(self, state, order, outcome, attack, defence):
        lead, wins = state
        return lead + attack - defence, wins + min(max(lead, 0), defence)

    def final_outcome(self, state, order, outcomes, attack_size, defence_size):
        return state[1]


PAIRS_WON = PairsWon()
