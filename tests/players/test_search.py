"""The search player's bidding."""

import pinochle as pn
from pinochle.players import LearnedPlayer, SearchPlayer


def test_it_seldom_passes_a_hand_that_the_net_would_open():
    views = [pn.Deal(seed=seed, dealer=4).view(0) for seed in range(40)]
    openers = [view for view in views if LearnedPlayer().act(view).bid]
    passes = [view for view in openers if not SearchPlayer(seed=1, effort=1000).act(view).bid]
    assert len(passes) <= len(openers) / 10


def test_it_bids_on_to_keep_the_others_from_going_out():
    def bids(totals):
        hands = (pn.Deal(seed=seed, rules="double-deck").hands[0] for seed in range(20))
        table = {"rules": "double-deck", "totals": totals}
        views = [pn.View.from_table(hand, ["bid 65", "pass", "pass"], **table) for hand in hands]
        return sum(SearchPlayer(seed=1, effort=1000).act(view).kind == "bid" for view in views)

    assert bids([470] * 4) >= bids([0] * 4) + 5
