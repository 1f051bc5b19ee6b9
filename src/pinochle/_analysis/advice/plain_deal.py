"""Makes up a deal around a hand that is about to bury or pass: seat 0 bids, and the rest pass."""

from ..._cards.suits import Rank, Suit
from ..._core import Action, Hand, partners_for, whole_deck
from ..._game.deal import unchecked_view
from ..._game.transcript import Transcript
from ..._players.reading import Knowledge
from ..._ruleset import Rules
from ..._ruleset.bids import bid_ranges
from ..._support.errors import RulesError


def knowledge_at(step: str, cards: Hand, trump: Suit, bid: int, rules: Rules) -> Knowledge:
    """What the holder of the cards knows at this step, which is "pass", "return" or "bury".

    For "bury" it stops just before trump is named. After that the others would show their meld, which the
    caller has not given.
    """
    rules = rules.replace(max_opening_bid=max(bid, rules.max_opening_bid))
    if step == "bury" and rules.passing and partners_for(rules, 0):
        # Cards are buried after the pass, so leave the pass out. The bidder may have passed the marriage
        # away, so do not ask for it either.
        rules = rules.replace(passing=0, trump_needs_marriage=False)
    marriage = Hand(f"K{trump} Q{trump}" if rules.trump_needs_marriage else "")
    if marriage not in (whole_deck(rules) - cards if step == "pass" else cards):
        holder = "cannot hold" if step == "pass" else "does not hold"
        why = f"trump needs a marriage, and the bidder {holder} {marriage} with this hand: {cards}"
        raise RulesError(why, code="impossible", field="trump")
    dealer, actions = _auction(rules, bid)
    known: dict[int | None, Hand] = {}
    if step == "pass":
        partner, naming = _partnering(rules, trump, cards)
        # Whether a widow is shown changes no rule of the pass, so the partner need not have seen it.
        rules = rules.replace(widow_shown=False)
        transcript = Transcript(rules, partner, dealer, cards, actions + naming, partner=partner)
    elif step == "return":
        received, widow = _not_dealt(cards - marriage, trump, rules.passing, rules.widow)
        partner, naming = _partnering(rules, trump, received)
        actions += naming + [Action(f"give {card}") for card in received]
        transcript = Transcript(rules, 0, dealer, cards - received - widow, actions, widow, partner)
    else:
        _, widow = _not_dealt(cards - marriage, trump, 0, rules.widow)
        seen, known = (Hand(), {None: widow}) if rules.trump_before_widow else (widow, {})
        transcript = Transcript(rules, 0, dealer, cards - widow, actions, seen)
    return Knowledge(unchecked_view(transcript), tuple(known.items()))


def _auction(rules: Rules, bid: int) -> tuple[int, list[Action]]:
    """The dealer, and the calls by which seat 0 gets the contract, or is stuck with it."""
    if any(bid in bids for bids in bid_ranges(rules)):
        return rules.players - 1, [Action(f"bid {bid}"), *[Action("pass")] * (rules.players - 1)]
    return 0, [Action("pass")] * rules.players


def _not_dealt(cards: Hand, trump: Suit, received: int, widow: int) -> tuple[Hand, Hand]:
    """Choose cards to stand for those `received` from the partner (the best) and the `widow` (the worst)."""
    ranked = sorted(
        cards, key=lambda card: (card.suit is not trump, card.rank is not Rank.ACE, -card.rank.value)
    )
    return Hand(ranked[:received]), Hand(ranked[len(ranked) - widow :])


def _partnering(rules: Rules, trump: Suit, held: Hand) -> tuple[int, list[Action]]:
    """The first seat that could be the partner, and the bidder's actions that make it so if it has `held`."""
    possible, actions = partners_for(rules, 0), [Action(f"trump {trump}")]
    if rules.partner.startswith("called"):
        called = max(held, key=lambda card: (card.suit is trump, card.rank))
        actions.append(Action(f"call {called}"))
    return possible[-1 if rules.partner == "called-right" else 0], actions
