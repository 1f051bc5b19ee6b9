"""How a seat looks ahead: by samples and playouts, or at the end of a game with a stock, by solving."""

from __future__ import annotations

from .._core import MAX_WALKS, Action, Seating, Trials, solve_position, splitmix64
from .._game.deal import View
from .._game.scoring import score_deal
from .models import Model
from .reading import Knowledge

MAX_EFFORT = 10**9

# The share of cards played at random in a playout. Without it, the search would learn to exploit the exact
# habits of the players who finish the deals.
PLAYOUT_SLIP = 0.04
_FEWEST_WALKS = 2
_MOST_NODES = 3_000_000


def begin_searches(
    knowledge: Knowledge,
    model: Model,
    seed: int,
    walks: int,
    *,
    searches: int = 1,
    plays_on: bool = False,
    to_win: bool = False,
) -> list[Trials]:
    """Up to so many `searches`, each for one thread, with about so many `walks` among them."""
    rules, inference = knowledge.view.rules, knowledge.inference(model)
    seating = Seating(rules, [model._replace(slip=PLAYOUT_SLIP)] * rules.players, plays_on)
    searches = max(min(searches, walks // MAX_WALKS), 1)
    each = min(max(walks // searches, _FEWEST_WALKS), MAX_WALKS)
    return [Trials(inference, seating, each, key, to_win) for key in splitmix64(seed, searches)]


def perfect_gains(view: View) -> dict[Action, int] | None:
    """Once a stock is gone every card is known: what each card gains with perfect play, best first.

    None in any other position, and where the hands are too long to solve.
    """
    rules, seat = view.rules, view.seat
    if (
        not rules.stock
        or view.stock_size
        or (values := solve_position(view.sample(seed=0), _MOST_NODES)) is None
    ):
        return None
    taken, gains = sum(trick.points for trick in view.tricks if trick.winner == seat), {}
    for card in sorted(values, key=lambda card: (-values[card], card.rank)):
        points = [taken + values[card] if each == seat else None for each in range(2)]
        score = score_deal(
            bidder=None, meld=[meld.total for meld in view.melds], trick_points=points, rules=rules
        )
        gains[Action(f"play {card}")] = score.points[seat] - score.points[1 - seat]
    return gains
