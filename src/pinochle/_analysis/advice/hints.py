"""What to do now and why, in words."""

from collections import Counter
from dataclasses import dataclass, field

from ..._cards.suits import Suit
from ..._core import Action, check_on_turn, meld_shown_by, signalled_melds
from ..._game.deal import View
from ..._players.builtin import checked_view
from ..._players.lookahead import MAX_EFFORT, Plan
from ..._players.models import Model, learned_model
from ..._players.reading import Knowledge
from ..._players.search import is_near_the_end
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.results import Result
from ..._support.wording import listed
from .advise import DEFAULT_EFFORT, weigh_actions
from .auction import Outlook, can_be_outbid, outlook_for
from .reasons import is_close, reason_for
from .sets import cards_of

_WORDS = {"moon": "shoot the moon", "dix": "show the dix", "misdeal": "claim a misdeal"}


@dataclass(frozen=True, slots=True)
class Hint(Result):
    """What to do now.

    Attributes:
        actions: One, or all the cards still to pass or bury.
        text: The same in words.
        reason: Why, from the figures of this choice and the next best.
        is_close: Whether another choice is as good, within the noise. `text` then names both. In the
            auction that means another kind of call, and not a nearby bid.
        limit: With a bid, where to stop if you are outbid. Otherwise None.

    >>> hand = "AS AS AS TS TS KS KS QS QS JS JS AH AD AC TC"
    >>> view = pn.View.from_table(hand, ["bid 40", *["pass"] * 4], dealer=4)
    >>> hint = pn.hint(view, effort=2000, seed=1)
    >>> hint
    Hint(actions=(Action('trump S'),), text='name spades as trump')
    >>> hint.reason, hint.is_close
    ('the contract is then made in 100% of deals, against ...% after naming ...', False)
    """

    actions: tuple[Action, ...]
    text: str
    reason: str = field(default="", repr=False)
    is_close: bool = field(default=False, repr=False)
    limit: int | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text


def hint(
    view: View, *, effort: int = DEFAULT_EFFORT, seed: int | None = None, threads: int | None = None
) -> Hint:
    """What the seat on turn should do: a bid with where to stop, a trump, a whole set of cards, or a card.

    Near the end of a game whose totals the view has, it bids and plays for the win and not for points.

    Args:
        view: What the seat on turn knows.
        effort: About how many deals to play out.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.

    >>> hand = "AS AS AS TS TS KS KS QS QS JS JS AH AD AC TC"
    >>> hint = pn.hint(pn.View.from_table(hand, dealer=4), effort=5000, seed=1)
    >>> print(hint)
    bid ..., and stop at ..., in spades
    >>> hint.limit > 150, hint.reason
    (True, 'it gains ... points a deal over passing')
    """
    check_on_turn(checked_view(view))
    effort = whole("effort", effort, 1, MAX_EFFORT)
    seed, threads = resolve_seed(seed), resolve_threads(threads)
    if view.phase == "auction":
        model = learned_model()
        return hint_for_call(
            view, model, outlook_for(Knowledge.of(view, model), model, effort, seed, threads)
        )
    best, *others = weigh_actions(view, effort, seed, threads, to_win=is_near_the_end(view))
    if best.plan[0].kind == "concede" and others and best.lead_over(others[0]).mean == 0:
        # The other playouts went on to concede too, so they tie with it.
        return Hint(best.plan, "concede", "the contract is out of reach")
    # Each card of a set to pass or bury stands for that whole set.
    rival = next((each for each in others if Counter(each.plan) != Counter(best.plan)), None)
    text, close = _in_words(view, best.plan), rival is not None and is_close(best, rival)
    if rival is not None and close:
        text += _or(_in_words(view, rival.plan))
    return Hint(best.plan, text, reason_for(view, best, rival, close), close)


def hint_for_call(view: View, model: Model, outlook: Outlook) -> Hint:
    """The view's seat must be on turn."""
    assert outlook.valuation is not None
    (best, *others), close = outlook.valuation.standings, outlook.valuation.is_close
    rival, text = next(iter(others), None), call_in_words(view, model, best.plan[0])
    if outlook.limits:
        text += f", and stop at {outlook.limit}" * (can_be_outbid(view) and view.rules.auction == "open")
        text += f", {how_to_name(outlook.trump)}"
    if rival is not None and close:
        text += _or(call_in_words(view, model, rival.plan[0]))
    reason = reason_for(view, best, rival, close) + _meld_bids_heard(view, model)
    return Hint(best.plan[:1], text, reason, close, outlook.limit)


def call_in_words(view: View, model: Model, call: Action) -> str:
    if call.bid and (shown := meld_shown_by(view, call.bid, model))[0]:
        return f"{call}, to show {_meld_in_words(view, *shown)}"
    return _in_words(view, (call,))


def how_to_name(trump: Suit | None) -> str:
    return "choosing trump after the widow" if trump is None else f"in {trump.name.lower()}"


def _in_words(view: View, plan: Plan) -> str:
    action = plan[0]
    if action.kind in ("give", "bury"):
        return f"{action.kind} {cards_of(plan)}"
    if action.suit is not None:
        return f"name {action.suit.name.lower()} as trump"
    if action.kind == "dix" and str(view.turned) != f"9{view.trump}":
        return f"exchange the dix for the turned {view.turned}"
    return _WORDS.get(action.kind, str(action))


def _or(rival: str) -> str:
    return f" (or {rival}, which is about as good)"


def _meld_in_words(view: View, least: int, most: int) -> str:
    if most:
        return f"{least} meld"
    return "aces around" if least == view.rules.melds["aces"][0] else f"{least} meld or more"


def _meld_bids_heard(view: View, model: Model) -> str:
    first_bids = dict(reversed(view.bids))
    heard = [
        f"{first_bids[seat]} as {_meld_in_words(view, *shown)}"
        for seat, shown in signalled_melds(view, model).items()
        if seat != view.seat
    ]
    return f", reading {listed(heard)}" if heard else ""
