"""The best cards to bury or pass, from a hand alone."""

from dataclasses import dataclass

from ..._cards.suits import Suit
from ..._cards.types import HandLike, SuitLike
from ..._core import Action, Hand, NoLayoutError, hand_in_deck, partners_for, resolve_trump
from ..._game.deal import Deal
from ..._players.builtin import RulePlayer
from ..._players.lookahead import MAX_EFFORT, Lookahead
from ..._players.models import learned_model
from ..._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ..._ruleset.bids import check_has_contract, checked_contract, least_contract
from ..._runs.estimate import Estimate
from ..._support.checks import resolve_seed, resolve_threads, whole
from ..._support.errors import PinochleError, RulesError
from ..._support.results import Result
from .plain_deal import knowledge_at
from .sets import SetSearch, cards_of

MAX_CHOICES = 1000
SETS_EFFORT = 200_000

_CONCEDING_EFFORT = 10_000
_TASKS = {"bury": "bury", "pass": "pass to the bidder", "return": "pass back"}
_HANDS = {
    "bury": "the bidder's hand with the widow",
    "pass": "the partner's hand",
    "return": "the bidder's hand with the cards received",
}


@dataclass(frozen=True, slots=True)
class Choice(Result):
    """Cards to bury or pass, and their `value`, which is as in `Advice`.

    >>> twelve = "AS TS KS 9S KH QH AD TD JD 9D QC 9C"
    >>> first, second = pn.best_passes(twelve, "D", top=2, effort=2000, rules="single-deck", seed=1)
    >>> len(first.cards), first.value.mean >= second.value.mean
    (4, True)
    """

    cards: Hand
    value: Estimate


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
    """The best sets of cards for the bidder to bury, best first. Each value is that of playing the deal out.

    Args:
        hand: The bidder's cards, with the widow.
        trump: The suit that was named.
        bid: The contract; by default the least.
        top: How many sets to give.
        effort: About how many deals to play out.
        rules: The rule set.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.

    >>> twenty = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC AH KS QD JH TD"
    >>> len(pn.best_discards(twenty, "S", effort=5000, seed=1)[0].cards)
    5
    """
    return _best_sets("bury", hand, trump, bid, top, effort, _with_a_widow(rules), seed, threads)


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
    """The best sets of cards to pass, best first. Each value is that of playing the deal out.

    Args:
        hand: The partner's cards; or the bidder's, with those received and any widow.
        trump: The suit that was named.
        to_bidder: True for the partner's pass, and False for the bidder's pass back.
        bid: The contract; by default the least.
        top: How many sets to give.
        effort: About how many deals to play out.
        rules: The rule set.
        seed: Fixes the samples.
        threads: How many to use. It never changes the result.

    >>> twelve = "AS TS KS 9S KH QH AD TD JD 9D QC 9C"
    >>> len(pn.best_passes(twelve, "D", rules="single-deck", effort=5000, seed=1)[0].cards)
    4
    """
    rules = resolve_rules(rules)
    if "pass" not in _hand_sizes(rules):
        why = f"no cards are passed under the {rules.name} rules; they are under 'single-deck'"
        raise RulesError(why, code="contradiction", field="rules")
    return _best_sets("pass" if to_bidder else "return", hand, trump, bid, top, effort, rules, seed, threads)


def value_of_conceding(
    hand: HandLike,
    trump: SuitLike,
    *,
    bid: int | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
) -> Estimate:
    """What the bidder gets by conceding in place of burying, to set beside the values of `best_discards`.

    Args:
        hand: The bidder's cards, with the widow.
        trump: The suit that was named.
        bid: The contract; by default the least.
        rules: The rule set.
        seed: Fixes the samples of the others' meld.

    >>> twenty = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC AH KS QD JH TD"
    >>> pn.value_of_conceding(twenty, "S", bid=60, seed=1).mean < -60
    True
    """
    rules = _with_a_widow(rules)
    cards, suit = _checked_cards("bury", hand, trump, rules)
    search = _search("bury", cards, suit, bid, rules, resolve_seed(seed), 1)
    return search.rank([(Action("concede"),)], _CONCEDING_EFFORT)[0].value


def which_exchange(hand: HandLike, *, rules: RulesLike = DEFAULT_RULES) -> str:
    """The choice that someone with so many cards has: "bury", "pass" to the bidder, or "return".

    Args:
        hand: All the cards now held, with any widow and any that were received.
        rules: The rule set.

    >>> pn.which_exchange("AS TS KS 9S KH QH AD TD JD 9D QC 9C", rules="single-deck")
    'pass'
    """
    rules = resolve_rules(rules)
    cards, sizes = hand_in_deck(hand, rules), _hand_sizes(rules)
    if not sizes:
        why = f"no cards are buried or passed under the {rules.name} rules"
        raise RulesError(why, code="contradiction", field="rules")
    for step, size in sizes.items():
        if size == len(cards):
            return step
    wanted = " or ".join(f"{size} cards to {_TASKS[step]}" for step, size in sizes.items())
    widow = " (is the widow missing?)" * (len(cards) == rules.hand_size)
    why = f"under the {rules.name} rules a player holds {wanted}, got {len(cards)}{widow}: {cards}"
    raise RulesError(why, code="wrong_count", field="hand")


def _with_a_widow(rules: RulesLike) -> Rules:
    rules = resolve_rules(rules)
    if "bury" not in _hand_sizes(rules):
        why = f"nothing is buried under the {rules.name} rules, which have no widow"
        raise RulesError(why, code="contradiction", field="rules")
    return rules


def _hand_sizes(rules: Rules) -> dict[str, int]:
    """The number of cards held at each step of these rules that moves cards: bury, pass and return."""
    check_has_contract(rules)
    bidder, passing = rules.hand_size + rules.widow, rules.passing if partners_for(rules, 0) else 0
    sizes = {"bury": bidder} if rules.widow else {}
    return sizes | ({"pass": rules.hand_size, "return": bidder + passing} if passing else {})


def _checked_cards(step: str, hand: HandLike, trump: SuitLike, rules: Rules) -> tuple[Hand, Suit]:
    cards, size = hand_in_deck(hand, rules), _hand_sizes(rules)[step]
    if len(cards) != size:
        why = f"{_HANDS[step]} has {size} cards under the {rules.name} rules, got {len(cards)}: {cards}"
        raise RulesError(why, code="wrong_count", field="hand")
    if (suit := resolve_trump(trump)) is None:
        raise PinochleError(f"a contract has a trump suit, got {trump!r}", code="missing", field="trump")
    return cards, suit


def _best_sets(
    step: str,
    hand: HandLike,
    trump: SuitLike,
    bid: int | None,
    top: int,
    effort: int,
    rules: Rules,
    seed: int | None,
    threads: int | None,
) -> tuple[Choice, ...]:
    cards, suit = _checked_cards(step, hand, trump, rules)
    top, effort = whole("top", top, 1, MAX_CHOICES), whole("effort", effort, 1, MAX_EFFORT)
    search = _search(step, cards, suit, bid, rules, resolve_seed(seed), resolve_threads(threads))
    return tuple(Choice(cards_of(standing.plan), standing.value) for standing in search.best(top, effort))


def _search(
    step: str, cards: Hand, suit: Suit, bid: int | None, rules: Rules, seed: int, threads: int
) -> SetSearch:
    bid = least_contract(rules) if bid is None else checked_contract(rules, bid)
    knowledge, deal = knowledge_at(step, cards, suit, bid, rules), Deal.__new__(Deal)
    try:
        knowledge.inference(None).draw_into(deal, seed)
    except NoLayoutError:
        why = f"under these rules, {_HANDS[step]} cannot be {cards} with {suit.name.lower()} as trump"
        raise RulesError(why, code="impossible", field="hand") from None
    lead_up = (Action(f"trump {suit}"),) if step == "bury" else ()
    for action in lead_up:
        deal.apply(action)
    if deal.phase == "call":
        deal.apply(RulePlayer().act(deal.view(0)))
    # The playouts never concede. If they did, all sets of cards would tie in a hopeless contract.
    look = Lookahead(knowledge, learned_model(signals=False), seed, plays_on=True, threads=threads)
    return SetSearch(look, deal, lead_up)
