"""What to do now, in a sentence."""

from dataclasses import dataclass

from ..._core import Action, check_on_turn, signalled_melds
from ..._game.deal import View
from ..._players.builtin import checked_view
from ..._players.lookahead import MAX_EFFORT
from ..._players.models import learned_model
from ..._players.search import SearchPlayer, is_near_the_end
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.results import Result
from ..strength.bidding import ends_the_auction
from ..strength.sampling import hand_strength
from ..strength.suits import how_to_name
from .advise import DEFAULT_EFFORT, weigh_actions
from .sets import cards_of

_PLAYOUTS_A_STRENGTH_SAMPLE = 25


@dataclass(frozen=True, slots=True)
class Hint(Result):
    """The `actions` to take now: one, or all the cards still to pass or bury. `text` says it in words.

    >>> hand = "AS AS AS TS TS KS KS QS QS JS JS AH AD AC TC"
    >>> view = pn.View.from_table(hand, ["bid 40", *["pass"] * 4], dealer=4)
    >>> pn.hint(view, effort=2000, seed=1)
    Hint(actions=(Action('trump S'),), text='name spades as trump')
    """

    actions: tuple[Action, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def hint(
    view: View, *, effort: int = DEFAULT_EFFORT, seed: int | None = None, threads: int | None = None
) -> Hint:
    """What the seat on turn should do: a bid with where to stop, a trump, a whole set of cards, or a card.

    Near the end of a game whose totals the view has, it plays for the win and not for points.

    Args:
        view: What the seat on turn knows.
        effort: About how many deals to play out.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.

    >>> hand = "AS AS AS TS TS KS KS QS QS JS JS AH AD AC TC"
    >>> print(pn.hint(pn.View.from_table(hand, dealer=4), effort=5000, seed=1))
    bid ..., and stop at ..., in spades
    """
    check_on_turn(checked_view(view))
    effort = whole("effort", effort, 1, MAX_EFFORT)
    seed, threads = resolve_seed(seed), resolve_threads(threads)
    if view.phase == "auction":
        return _in_auction(view, effort, seed, threads)
    plan = weigh_actions(view, effort, seed, threads, to_win=is_near_the_end(view))[0].plan
    if plan[0].kind in ("give", "bury"):
        return Hint(plan, f"{plan[0].kind} {cards_of(plan)}")
    if plan[0].suit is not None:
        return Hint(plan, f"name {plan[0].suit.name.lower()} as trump")
    if plan[0].kind == "dix" and str(view.turned) != f"9{view.trump}":
        return Hint(plan, f"exchange the dix for the turned {view.turned}")
    return Hint(plan, {"moon": "shoot the moon", "dix": "show the dix"}.get(plan[0].kind, str(plan[0])))


def _in_auction(view: View, effort: int, seed: int, threads: int) -> Hint:
    """A hint for a bid. It asks the search player, which tries only a few plausible bids.

    Weighing every bid would not help, since neighbouring bids differ by less than the sampling error.
    """
    action = SearchPlayer(seed=seed, effort=effort).act(view)
    if action.bid is None:
        return Hint((action,), "claim a misdeal" if action.kind == "misdeal" else "pass")
    after = view.sample(seed=seed)
    after.apply(action)
    is_first_turn = all(seat != view.seat for seat, _ in view.bids)
    if is_first_turn and (shown := signalled_melds(after, learned_model()).get(view.seat)):
        least, most = shown  # Only a bid for aces sets no upper bound.
        return Hint((action,), f"{action}, to show {f'{least} meld' if most else 'aces around'}")
    samples = max(effort // _PLAYOUTS_A_STRENGTH_SAMPLE, 200)
    suit = hand_strength(view, samples, seed=seed, threads=threads, progress=False).recommended()
    if view.rules.auction == "one-round" or ends_the_auction(view, action):
        return Hint((action,), f"{action}, {how_to_name(suit)}")
    return Hint((action,), f"{action}, and stop at {max(suit.limit or 0, action.bid)}, {how_to_name(suit)}")
