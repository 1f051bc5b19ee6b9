"""Advice on a decision: the actions of a view, or the sets of cards to bury or pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..._cards.suits import Suit
from ..._cards.types import HandLike, SuitLike
from ..._core import Action, Hand, Trials, hand_in_deck, resolve_trump, splitmix64
from ..._game.deal import View
from ..._players.builtin import RulePlayer, checked_view
from ..._players.halving import Plan, Standing, race
from ..._players.search import MAX_EFFORT, weigh
from ..._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ..._ruleset.bids import checked_contract
from ..._stats.estimate import Estimate
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.errors import PinochleError, RulesError
from ..._support.results import Result

MAX_BIDS_ADVISED = 1000
MAX_CHOICES = 1000
SETS_EFFORT = 400_000

_WALKS = 4
_BEAM = 10
_FEW_SETS = 1000
_CONCEDING_EFFORT = 10_000
_HANDS = {
    "bury": "the bidder's hand with the widow",
    "pass": "the partner's hand",
    "return": "the bidder's hand with the cards received",
}


@dataclass(frozen=True, slots=True)
class Advice(Result):
    """An action, and its `value`: the side's expected points in the deal less the opponents'."""

    __module__ = "pinochle"

    action: Action
    value: Estimate


@dataclass(frozen=True, slots=True)
class Choice(Result):
    """Cards to bury or pass, and their `value`, which is as in `Advice`."""

    __module__ = "pinochle"

    cards: Hand
    value: Estimate


def advise(
    view: View, *, effort: int = 100_000, seed: int | None = None, threads: int | None = None
) -> tuple[Advice, ...]:
    """The legal actions of the seat on turn, best first. `effort` is the number of deals played out."""
    RulePlayer().act(checked_view(view))  # Refuses a view that is not on turn.
    actions = view.legal_actions()[: 1 + MAX_BIDS_ADVISED]
    effort = whole("effort", effort, 1, MAX_EFFORT)
    standings = weigh(view, actions, resolve_seed(seed), effort, _WALKS, resolve_threads(threads))
    return tuple(Advice(standing.plan[0], standing.value) for standing in standings)


def best_discards(
    hand: HandLike,
    trump: SuitLike,
    *,
    bid: int | None = None,
    top: int = 10,
    effort: int = SETS_EFFORT,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
) -> tuple[Choice, ...]:
    """The `top` sets of cards for the bidder to bury, best first. The hand includes the widow.

    `bid` is the contract, by default the least. Each value is that of playing the deal out.
    """
    rules = resolve_rules(rules)
    if "bury" not in hand_sizes(rules):
        raise RulesError(f"nothing is buried under the {rules.name} rules, which have no widow")
    cards = _hand_for("bury", hand, rules)
    walks = _walks(rules, cards, trump, bid, (_passing(rules), _passing(rules)), seed)
    return _best_sets(walks, rules.widow, top, effort, threads)


def best_passes(
    hand: HandLike,
    trump: SuitLike,
    *,
    to_bidder: bool = True,
    bid: int | None = None,
    top: int = 10,
    effort: int = SETS_EFFORT,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
) -> tuple[Choice, ...]:
    """The `top` sets of cards for the partner to pass to the bidder, best first.

    With `to_bidder=False` they are the bidder's to pass back, and the hand includes the cards received.
    """
    rules = resolve_rules(rules)
    if not _passing(rules):
        raise RulesError(f"no cards are passed under the {rules.name} rules; they are under 'single-deck'")
    cards = _hand_for("pass" if to_bidder else "return", hand, rules)
    walks = _walks(rules, cards, trump, bid, (0 if to_bidder else rules.passing, 0), seed)
    return _best_sets(walks, rules.passing, top, effort, threads)


def value_of_conceding(hand: Hand, trump: Suit, bid: int | None, rules: Rules, seed: int | None) -> Estimate:
    """What to set beside `best_discards`, for a hand that it has accepted."""
    walks = _walks(rules, hand, trump, bid, (_passing(rules), _passing(rules)), seed)
    return race(walks, [(Action("concede"),)], _CONCEDING_EFFORT)[0].value


def _passing(rules: Rules) -> int:
    return 0 if rules.partner == "none" else rules.passing


def hand_sizes(rules: Rules) -> dict[str, int]:
    """The number of cards held at each step of these rules that moves cards: bury, pass and return."""
    bidder, passing = rules.hand_size + rules.widow, _passing(rules)
    sizes = {"bury": bidder} if rules.widow else {}
    return sizes | ({"pass": rules.hand_size, "return": bidder + passing} if passing else {})


def _hand_for(step: str, hand: HandLike, rules: Rules) -> Hand:
    cards, size, what = hand_in_deck(hand, rules), hand_sizes(rules)[step], _HANDS[step]
    if len(cards) != size:
        raise RulesError(f"{what} has {size} cards under the {rules.name} rules, got {len(cards)}: {cards}")
    return cards


def _walks(
    rules: Rules, cards: Hand, trump: SuitLike, bid: int | None, moved: tuple[int, int], seed: int | None
) -> list[Trials]:
    suit = resolve_trump(trump)
    if suit is None:
        raise PinochleError(f"a contract has a trump suit, got {trump!r}")
    bid = rules.min_bid if bid is None else checked_contract(rules, bid)
    return [
        Trials.of_hand(rules, cards, suit, bid, *moved, key) for key in splitmix64(resolve_seed(seed), _WALKS)
    ]


def _best_sets(
    walks: Sequence[Trials], size: int, top: int, effort: int, threads: int | None
) -> tuple[Choice, ...]:
    """Race all the sets if they are few, and otherwise grow the best ones a card at a time."""
    top, effort = whole("top", top, 1, MAX_CHOICES), whole("effort", effort, 1, MAX_EFFORT)
    workers, width = resolve_threads(threads), max(top, _BEAM)

    def finalists(plans: list[Plan], playouts: int) -> list[Standing]:
        standings = race(walks, plans, playouts, finalists=width, threads=workers)
        # A plan that dropped out early was measured too roughly to stand among the finalists.
        return sorted(standings, key=lambda standing: -standing.value.samples)[:width]

    if not (sets := _every_set(walks[0], size)):
        # The rule player completes a part set, which gives it a value. Half the effort goes on these.
        sets, effort = _grown(walks[0], [()]), effort // 2
        for _ in range(size - 1):
            sets = _grown(walks[0], [standing.plan for standing in finalists(sets, effort // (size - 1))])
    standings = sorted(finalists(sets, effort), key=lambda standing: -standing.value.mean)
    return tuple(Choice(_cards(standing.plan), standing.value) for standing in standings[:top])


def _every_set(walk: Trials, size: int) -> list[Plan]:
    """None at all if there are many."""
    sets: list[Plan] = [()]
    for _ in range(size):
        if len(sets := _grown(walk, sets)) > _FEW_SETS:
            return []
    return sets


def _grown(walk: Trials, plans: list[Plan]) -> list[Plan]:
    """Each distinct set that one more card makes of these."""
    grown = ((*plan, action) for plan in plans for action in walk.next_actions(plan))
    return list({_cards(plan): plan for plan in grown}.values())


def _cards(plan: Plan) -> Hand:
    return Hand([action.card for action in plan if action.card])
