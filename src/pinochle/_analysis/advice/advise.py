"""The value of each action that is open to a seat."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..._core import GAIN_UNITS, MAX_WALKS, Action, Inference, Seating, Trials, check_on_turn, choose_action
from ..._game.deal import View
from ..._players.builtin import checked_view
from ..._players.halving import Plan, Standing, halve
from ..._players.lookahead import MAX_EFFORT, begin_searches, perfect_gains
from ..._players.models import Model, learned_model
from ..._players.reading import Knowledge
from ..._runs.estimate import Estimate
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.results import Result
from .sets import SetSearch, cards_of

DEFAULT_EFFORT = 100_000
MAX_BIDS_ADVISED = 1000
SEARCHES = 4

_LOOKS_FOR_DOUBT = 40


@dataclass(frozen=True, slots=True)
class Advice(Result):
    """An action, and its `value`: the side's expected score in the deal less the opponents'.

    >>> best, *_, worst = pn.advise(pn.Deal(seed=7).view(1), effort=2000, seed=1)
    >>> best.value.mean > worst.value.mean
    True
    """

    action: Action
    value: Estimate


def advise(
    view: View, *, effort: int = DEFAULT_EFFORT, seed: int | None = None, threads: int | None = None
) -> tuple[Advice, ...]:
    """The legal actions of the seat on turn, best first.

    A card to pass or bury has the value of the best whole set that holds it. An error of 0 means that the
    value is certain, however the unseen cards lie.

    Args:
        view: What the seat on turn knows.
        effort: About how many deals to play out, though never fewer than two for each legal action.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.

    >>> deal = pn.Deal(seed=7)
    >>> best = pn.advise(deal.view(1), effort=5000, seed=1)[0]
    >>> best.action in deal.legal_actions(), best.value.error > 0
    (True, True)
    """
    standings = weigh_actions(
        view, whole("effort", effort, 1, MAX_EFFORT), resolve_seed(seed), resolve_threads(threads)
    )
    return tuple(Advice(standing.plan[0], standing.value) for standing in standings)


def weigh_actions(
    view: View, effort: int, seed: int, threads: int, also: Action | None = None, *, to_win: bool = False
) -> list[Standing]:
    """For each legal action, best first, a plan that begins with it: the action, or a whole set of cards.

    `also` is an action that stays in the running until it is clearly worse. With `to_win` the plans are
    ranked by the chance of winning the game, and their values are not points.
    """
    check_on_turn(checked_view(view))
    if gains := perfect_gains(view):
        best = max(gains.values())
        return [
            Standing((action,), Estimate(float(gain), 0.0, 1), Estimate(float(best - gain), 0.0, 1))
            for action, gain in gains.items()
        ]
    model, actions = learned_model(), _to_weigh(view, also)
    walks = effort // (4 * len(actions))
    searches = begin_searches(Knowledge.of(view, model), model, seed, walks, searches=SEARCHES, to_win=to_win)
    if view.phase in ("passing", "bury"):
        standings = _by_best_set(SetSearch(searches, view.sample(seed=seed), threads), actions, effort)
    else:
        favourite = (also or choose_action(view, model, 0),)
        standings = halve(
            searches, [(action,) for action in actions], effort, favourite=favourite, threads=threads
        )
    # Conceding wins ties. In a hopeless contract every set of cards ties with it, since the playouts go on to
    # concede anyway.
    standings.sort(key=lambda each: (-each.value.mean, each.plan[0].kind != "concede"))
    return standings if to_win else _with_doubts(view, standings, seed)


def _to_weigh(view: View, also: Action | None) -> list[Action]:
    """The legal actions, with only the lowest MAX_BIDS_ADVISED bids. `also` is always kept."""
    legal = view.legal_actions()
    too_high = set([action for action in legal if action.bid][MAX_BIDS_ADVISED:]) - {also}
    return [action for action in legal if action not in too_high]


def _by_best_set(search: SetSearch, actions: Sequence[Action], effort: int) -> list[Standing]:
    """Value each card by the best set that holds it.

    It finds the best set, and then tries every other card in place of each card of that set.
    """
    best = search.best(1, effort // 2)[0].plan
    plans = {cards_of(best): best}
    for action in actions:
        for place in range(len(best) if action.card and action not in best else 0):
            plan = search.completed((action,), (*best[:place], *best[place + 1 :]))
            plans.setdefault(cards_of(plan), plan)
    others = [(action,) for action in actions if not action.card]
    found: dict[Action, Standing] = {}
    for standing in search.rank([*plans.values(), *others], effort // 2, 4):
        for place, action in enumerate(standing.plan):
            if action in actions:
                plan = (action, *standing.plan[:place], *standing.plan[place + 1 :])
                found.setdefault(action, Standing(plan, standing.value, standing.deficit))
    return list(found.values())


def _with_doubts(view: View, standings: list[Standing], seed: int) -> list[Standing]:
    """Give an error to values that only seem certain because all their samples agreed.

    The samples may have missed a rare layout or a blunder, so such a plan is tried again on any layout and
    with random play. If that ever gives another result, the error is how far one such sample would have moved
    the mean.
    """
    unanimous = [standing for standing in standings if standing.value.error == 0]
    if not unanimous:
        return standings
    seating = Seating(view.rules, [Model("random")] * view.rules.players)
    trials = Trials(Inference(view), seating, MAX_WALKS, seed, False)
    plans, doubts = [standing.plan for standing in unanimous], dict[Plan, float]()
    for _ in range(_LOOKS_FOR_DOUBT):
        for standing, gains in zip(unanimous, trials.run(plans, 1), strict=True):
            furthest = max(abs(gain / GAIN_UNITS - standing.value.mean) for gain in gains)
            doubts[standing.plan] = max(
                doubts.get(standing.plan, 0.0), furthest / (standing.value.samples + 1)
            )
    return [
        Standing(
            each.plan,
            Estimate(each.value.mean, doubts.get(each.plan, each.value.error), each.value.samples),
            each.deficit,
        )
        for each in standings
    ]
