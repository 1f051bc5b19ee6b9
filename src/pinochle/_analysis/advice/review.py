"""Where a seat went wrong in a deal, judged on what it knew at the time."""

from dataclasses import dataclass, field
from functools import partial

from ..._core import Action, Hand, splitmix64
from ..._game.deal import Deal, View
from ..._players.lookahead import MAX_EFFORT, Lookahead, Plan, perfect_gains, trifle
from ..._players.models import learned_model
from ..._players.racing import race
from ..._players.reading import Knowledge
from ..._players.search import is_near_the_end
from ..._runs.estimate import Estimate
from ..._runs.progress import Progress, ProgressLike
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.errors import quote
from ..._support.results import Result
from .advise import BEYOND_NOISE, weigh_actions
from .sets import cards_of

DEFAULT_EFFORT = 20_000

_NO_LOSS = Estimate(0.0, 0.0, 1)


@dataclass(frozen=True, slots=True)
class Note(Result):
    """One decision: its `index` in `deal.actions`, the `action` taken, and the `best` one that was found.

    `loss` is what the action gave up, in the side's score less the opponents'; it is 0 if that was the best.
    `is_mistake` says that the loss is clear of the noise and not trivial, and near the end of a `Match`, that
    it did not buy a chance to win. In a pass or a bury, `best` is one of the `best_cards`, the whole set that
    was still to go; elsewhere that hand is empty.

    >>> deal = pn.Deal(seed=7)
    >>> deal.apply("bid 60")
    >>> (note,) = pn.review(deal, 1, effort=5000, seed=1)
    >>> note.best != note.action, note.loss.mean > 0
    (True, True)
    """

    index: int
    action: Action
    best: Action
    loss: Estimate
    is_mistake: bool
    best_cards: Hand
    _view: View = field(repr=False, compare=False)

    @property
    def view(self) -> View:
        """What the seat knew when it chose."""
        return self._view


def review(
    deal: Deal,
    seat: int,
    *,
    effort: int = DEFAULT_EFFORT,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressLike = True,
) -> tuple[Note, ...]:
    """A note on each of the seat's decisions that had a choice, in order.

    Each is judged from the seat's view at the time, so no unseen card and no later luck plays a part.

    Args:
        deal: A deal, which need not be over.
        seat: Whose decisions to judge.
        effort: About how many deals to play out for a decision.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.
        progress: A bar on a terminal; or False, or a function of the decisions done and their number.

    >>> deal = pn.Deal(seed=7)
    >>> deal.apply("bid 60")
    >>> (note,) = pn.review(deal, 1, effort=5000, seed=1)
    >>> note.index, note.action, note.is_mistake
    (0, Action('bid 60'), True)
    """
    if not isinstance(deal, Deal):
        raise TypeError(f"expected a Deal, as from match.deals, got {quote(deal)}")
    seat, effort = whole("seat", seat, 0, deal.rules.players - 1), whole("effort", effort, 1, MAX_EFFORT)
    keys, threads = splitmix64(resolve_seed(seed), len(deal.actions)), resolve_threads(threads)
    decisions, notes = _decisions(deal, seat), []
    bar = Progress(progress, "Reviewing")
    try:
        for view, action in decisions:
            index = view._count()
            best, loss, is_mistake = _judge(view, action, effort, keys[index], threads)
            cards = cards_of(best) if action.kind in ("give", "bury") else Hand()
            notes.append(Note(index, action, best[0], loss, is_mistake, cards, view))
            bar.report(len(notes), len(decisions))
    finally:
        bar.close()
    return tuple(notes)


def _decisions(deal: Deal, seat: int) -> list[tuple[View, Action]]:
    deal, decisions = deal.copy(), []
    for _ in deal.actions:
        action = deal.undo()
        if deal.turn == seat and len(deal.legal_actions()) > 1:
            decisions.append((deal.view(seat), action))
    return decisions[::-1]


def _judge(view: View, action: Action, effort: int, seed: int, threads: int) -> tuple[Plan, Estimate, bool]:
    """The best plan, how far ahead of the action it is, and whether the action was a mistake.

    If no plan is ahead, the best is the action's own.
    """
    trivial = trifle(view)
    if gains := perfect_gains(view):
        best = max(gains, key=lambda each: (gains[each], each == action))
        lost = gains[best] - gains[action]
        return (best,), Estimate(float(lost), 0.0, 1), lost > trivial
    first, second = splitmix64(seed, 2)
    plans = {each.plan[0]: each.plan for each in weigh_actions(view, effort // 2, first, threads, action)}
    plan = next(iter(plans.values()))
    # Cards of one set to pass or bury may go in any order.
    if action in (plan[:1] if view.phase == "auction" else plan):
        return tuple(sorted(plan, key=lambda each: each != action)), _NO_LOSS, False
    lead = partial(_lead, view, plan, plans[action], effort // 2, second, threads)
    if (loss := lead(to_win=False)).mean <= 0:
        return plans[action], _NO_LOSS, False
    is_mistake = loss.mean > trivial and _is_clear(loss)
    # Near the end, giving up points is no mistake if it helps to win the game.
    if is_mistake and is_near_the_end(view):
        is_mistake = _is_clear(lead(to_win=True))
    return plan, loss, is_mistake


def _lead(
    view: View, best: Plan, taken: Plan, effort: int, seed: int, threads: int, to_win: bool
) -> Estimate:
    """How far `best` is ahead of `taken`.

    It uses fresh samples, since the best of many plans owes part of its first lead to luck.
    """
    model = learned_model()
    look = Lookahead(Knowledge.of(view, model), model, seed, to_win=to_win, threads=threads)
    standings = race(look, [taken, best], effort)
    return next(each.deficit for each in standings if each.plan == taken)


def _is_clear(lead: Estimate) -> bool:
    return lead.mean > BEYOND_NOISE * lead.error
