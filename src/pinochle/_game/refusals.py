"""Puts into words why the referee refused an action. Nothing here decides what is legal."""

from __future__ import annotations

from .._core import Action, Card, Referee, trick_winner
from .._ruleset.bids import step_rule

_DUE = {
    "auction": (("pass", "bid"), "the auction is not over"),
    "trump": (("trump",), "the bidder must name trump now"),
    "passing": (("give",), "cards must be passed now"),
    "bury": (("bury",), "the bidder must bury now"),
    "play": (("play",), "a card must be played now"),
}


def explain(deal: Referee, action: Action) -> str:
    """The message for an illegal action: the rule that forbids it, and what is legal."""
    attempt = f"name {action.suit} as trump" if action.kind == "trump" else str(action)
    if deal.turn is None:
        return f"cannot {attempt}: the deal is over (legal: nothing)"
    return f"cannot {attempt}: {_reason(deal, deal.turn, action)} (legal: {_legal(deal, action)})"


def _reason(deal: Referee, seat: int, action: Action) -> str:
    kinds, due = _DUE[deal.phase]
    if action.kind == "concede":
        if deal.phase == "trump":
            return "a bidder who can name trump must name it first"
        return "that is for the bidder alone, on a turn to bury or in place of the first lead"
    if action.kind not in kinds:
        return due if deal.legal_actions()[0].kind != "concede" else "the bidder has no suit to name"
    if action.bid is not None:
        return _bid_reason(deal, action.bid)
    if action.suit is not None:
        return f"trump needs a marriage, and you do not hold both K{action.suit} and Q{action.suit}"
    if action.card is None or action.card not in deal._hand(seat):
        return f"it is not in the hand of seat {seat}"
    if action.kind == "bury":
        return "a melded card may be buried only when no other is left"
    return _card_reason(deal, seat, action.card)


def _bid_reason(deal: Referee, bid: int) -> str:
    rules = deal.rules
    if deal.bid is not None and bid <= deal.bid:
        return f"you must bid more than {deal.bid}"
    if bid < rules.min_bid:
        return f"the least bid is {rules.min_bid}"
    if bid > rules.max_bid:
        return f"the highest bid is {rules.max_bid}"
    if deal.bid is None and bid > rules.max_opening_bid:
        return f"the opening bid is at most {rules.max_opening_bid}"
    return step_rule(rules, bid)


def _card_reason(deal: Referee, seat: int, card: Card) -> str:
    trick, led = deal.trick, deal.trick[0].suit
    if card not in deal._permitted_cards():
        if all(held.suit != led for held in deal._hand(seat)):
            return f"you have no {led.name.lower()}, so you must trump"
        or_trump = " or trump" if deal.rules.follow == "suit-or-trump" and led != deal.trump else ""
        return f"you must follow {led.name.lower()}{or_trump}"
    legal = deal.legal_actions()[0].card
    assert legal is not None
    # If the legal cards do not head the trick, the duty is to beat the best card of the led suit.
    heads = trick_winner((*trick, legal), deal.trump) == len(trick)
    return f"you must beat {trick[trick_winner(trick, deal.trump if heads else None)]}"


def _legal(deal: Referee, refused: Action) -> str:
    actions = deal.legal_actions()
    if deal.phase == "auction":
        bids = [action.bid for action in actions[1:]]
        return "pass" + (f", bid {bids[0]}" if bids else "") + (f" to {bids[-1]}" if len(bids) > 1 else "")
    options = " ".join(str(action.card or action.suit) for action in actions if action.kind != "concede")
    if options and refused.kind != actions[0].kind:
        options = f"{actions[0].kind} {options}"
    return ", ".join(filter(None, (options, "concede" if actions[-1].kind == "concede" else "")))
