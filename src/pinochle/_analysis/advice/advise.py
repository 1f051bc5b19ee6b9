"""The value of each action that is open to a seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..._core import Action, check_on_turn, choose_action, trick_points, trick_winner
from ..._game.deal import View
from ..._players.builtin import checked_view
from ..._players.lookahead import MAX_EFFORT, Lookahead, perfect_gains, trifle
from ..._players.models import Model, learned_model
from ..._players.racing import Standing, race, unless_outdone
from ..._players.reading import Knowledge
from ..._runs.estimate import Estimate
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.results import Result
from .auction import rank_calls
from .sets import SetSearch, cards_of

DEFAULT_EFFORT = 100_000

BEYOND_NOISE = 3.0  # standard errors

_RANDOM_PLAYOUTS = 32, 1280  # a first look for an exception to a unanimous value, and a thorough one


@dataclass(frozen=True, slots=True)
class Advice(Result):
    """An action, and its `value`: the side's expected score in the deal less the opponents'.

    `chance` is that the contract is made after it, whoever has the contract. It is None while nobody does.

    >>> best, *_, worst = pn.advise(pn.Deal(seed=7).view(1), effort=2000, seed=1)
    >>> best.value.mean > worst.value.mean
    True
    """

    action: Action
    value: Estimate
    chance: float | None = None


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
    has_contract = view.phase != "auction" and view.bidder is not None
    return tuple(
        Advice(each.plan[0], each.value, each.chance if has_contract else None) for each in standings
    )


def weigh_actions(
    view: View, effort: int, seed: int, threads: int, also: Action | None = None, *, to_win: bool = False
) -> list[Standing]:
    """For each legal action, best first, a plan that begins with it: the action, or a whole set of cards.

    `also` is an action that is sure to be weighed, and wins ties. With `to_win` the plans are
    ranked by the chance of winning the game, and their values are not points.
    """
    check_on_turn(checked_view(view))
    if gains := perfect_gains(view):
        best = max(gains.values())
        return [
            Standing((action,), Estimate(float(gain), 0.0, 1), Estimate(float(best - gain), 0.0, 1))
            for action, gain in gains.items()
        ]
    model, actions = learned_model(), view.legal_actions()
    look = Lookahead(Knowledge.of(view, model), model, seed, to_win=to_win, threads=threads)
    if view.phase == "auction":
        return rank_calls(look, view, model, effort, also)
    if view.phase in ("passing", "bury"):
        standings = _by_best_set(SetSearch(look, view.sample(seed=seed)), actions, effort)
    else:
        favourite = also or choose_action(view, model, 0)
        plans = [(action,) for action in sorted(actions, key=lambda action: action != favourite)]
        standings = race(look, plans, effort)
    # Conceding wins ties. In a hopeless contract every set of cards ties with it, since the playouts go on to
    # concede anyway.
    standings.sort(key=lambda each: (-each.value.mean, each.plan[0].kind != "concede"))
    if not to_win:
        standings = _with_certainties(view, standings, seed)
    return _put_first(standings, _usual_among_equals(view, model, standings))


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
    for standing in search.rank([*plans.values(), *others], effort // 2):
        for place, action in enumerate(standing.plan):
            if action in actions:
                plan = (action, *standing.plan[:place], *standing.plan[place + 1 :])
                found.setdefault(action, replace(standing, plan=plan))
    return list(found.values())


def _with_certainties(view: View, standings: list[Standing], seed: int) -> list[Standing]:
    """Take the error from a value that every sample gave, if random play on any layout gives it too."""
    certain = {each.plan: each.value.mean for each in standings if each.rounds[-1].is_unanimous()}
    look = Lookahead(Knowledge(view), Model("random"), seed) if certain else None
    for samples in _RANDOM_PLAYOUTS:
        if look and certain:
            results = zip(certain.items(), look.try_out(list(certain), samples), strict=True)
            certain = {
                plan: mean
                for (plan, mean), sums in results
                if sums.is_unanimous() and sums.value().mean == mean
            }
    return [
        replace(each, value=replace(each.value, error=0.0)) if each.plan in certain else each
        for each in standings
    ]


def _usual_among_equals(view: View, model: Model, standings: list[Standing]) -> int:
    """The place of what a person would do, of all that do as well as the best: a low card, or a meld now."""
    if view.phase == "meld":
        usual = (choose_action(view, model, 0),)
        return standings.index(unless_outdone(standings, usual, BEYOND_NOISE))
    if view.phase != "play":
        return 0
    equals = [
        (each.plan[0].card.rank, place)
        for place, each in enumerate(standings)
        if each.plan[0].card and _is_as_good(view, each, standings[0])
    ]
    return min(equals)[1] if equals else 0


def _put_first(standings: list[Standing], place: int) -> list[Standing]:
    """It and those that it overtakes then share the mean of their values, so the list stays in order."""
    if not place:
        return standings
    tied, rest = [standings[place], *standings[:place]], standings[place + 1 :]
    mean = min(
        max(math.fsum(each.value.mean for each in tied) / len(tied), tied[0].value.mean), tied[1].value.mean
    )
    return [replace(each, value=_moved_to(mean, each.value)) for each in tied] + rest


def _is_as_good(view: View, standing: Standing, best: Standing) -> bool:
    """Whether it is a lower card of the best one's suit, and either ties with it or loses the same trick."""
    card, higher = standing.plan[0].card, best.plan[0].card
    if card is None or higher is None or card.suit is not higher.suit or card.rank >= higher.rank:
        return False
    deficit = best.lead_over(standing)
    if deficit.mean == 0 or not view.trick:
        return deficit.mean == 0
    rules, trick = view.rules, list(view.trick)
    return (
        trick_winner([*trick, higher], view.trump) < len(trick)
        and trick_points([card], rules=rules) == trick_points([higher], rules=rules)
        and deficit.mean <= max(BEYOND_NOISE * deficit.error, trifle(view))
    )


def _moved_to(mean: float, value: Estimate) -> Estimate:
    shift = mean - value.mean
    return Estimate(mean, math.sqrt(value.error * value.error + shift * shift), value.samples)
