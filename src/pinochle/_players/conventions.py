"""The actions that `SearchPlayer` tries: those that a partner at the table would not call blunders.

Samples are noisy, and now and then favour a choice that people rightly complain of. So these
conventions hold whatever the samples say. The rule player's own choice is always among those tried.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .._cards.suits import Rank, Suit
from .._core import Action, Card, meld_points, trick_points, trick_winner
from .._game.deal import View

# Places among the legal bids. A jump gains nothing where one may bid again.
_RAISES = {"open": (1,), "one-round": (1, 3, 6, 11, 21, 41)}


def worth_trying(view: View, by_rule: Action) -> list[Action]:
    """The sound actions for the seat on turn, the rule player's first."""
    legal = view.legal_actions()
    if view.phase == "auction":
        sound = _calls(view, legal, by_rule)
    elif view.phase == "trump":
        lengths = Counter[Suit | None](card.suit for card in view.hand)
        sound = [action for action in legal if lengths[action.suit] >= lengths[by_rule.suit] - 1]
    elif view.phase == "passing" and by_rule.card:
        cost = _meld_lost if view.seat == view.bidder else _uselessness
        sound = [each for each in legal if each.card and cost(view, each.card) <= cost(view, by_rule.card)]
    elif view.phase == "bury":
        # Conceding costs the same at the first lead, when more is known.
        sound = [action for action in legal if action.card]
    else:
        sound = _plays(view, legal)
    return list(dict.fromkeys([by_rule, *sound]))


def _calls(view: View, legal: Sequence[Action], by_rule: Action) -> list[Action]:
    """Never drop out below the meld in hand, and never bid a partner up on a hunch."""
    meld = max(meld_points(view.hand, suit, rules=view.rules) for suit in Suit)
    if view.bidder in view._side(view.seat) or (by_rule.bid and by_rule.bid <= meld):
        return []
    return [legal[place] for place in (0, *_RAISES[view.rules.auction]) if place < len(legal)]


def _meld_lost(view: View, card: Card) -> int:
    before, after = (
        meld_points(hand, view.trump, rules=view.rules) for hand in (view.hand, view.hand - card)
    )
    return before - after


def _uselessness(view: View, card: Card) -> int:
    """To the bidder: trumps and aces come first, and plain nines last."""
    if card.rank is Rank.NINE:
        return 1 if card.suit is view.trump else 3
    return 0 if card.suit is view.trump or card.rank is Rank.ACE else 2


def _plays(view: View, legal: Sequence[Action]) -> list[Action]:
    """A trick that is lost for good gets no counter, if a worthless card will do."""
    trick, players, side = view.trick, view.rules.players, view._side(view.seat)
    if not trick:
        return list(legal)
    winner = (view.seat - len(trick) + trick_winner(trick, view.trump)) % players
    behind = [(view.seat + step) % players for step in range(1, players - len(trick))]
    best_trump = Card(f"{Rank.ACE}{view.trump}")
    if winner in side or (best_trump not in trick and any(seat in side for seat in behind)):
        return list(legal)
    cards = {action: action.card for action in legal if action.card}
    points = {action: trick_points([card], rules=view.rules) for action, card in cards.items()}
    return [
        action
        for action, card in cards.items()
        if not points[action]
        or all(points.values())
        or trick_winner([*trick, card], view.trump) == len(trick)
    ]
