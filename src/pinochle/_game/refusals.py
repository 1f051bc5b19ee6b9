"""Puts into words why the referee refused an action. Nothing here decides what is legal."""

from __future__ import annotations

from .._core import Action, Card, Hand, Position, trick_winner, whole_deck
from .._ruleset.bids import step_rule

_NO_MOON = "these rules have no moon"
_MELDED_LAST = "a melded card may be buried only when no other is left"
_ALREADY_MELDED, _NOT_HELD = 1, 3  # of the core's Obstacle
_DUE = {
    "auction": (("pass", "bid"), "the auction is not over"),
    "trump": (("trump",), "the bidder must name trump now"),
    "call": (("call",), "the bidder must call a card now"),
    "passing": (("give",), "cards must be passed now"),
    "bury": (("bury",), "the bidder must bury now"),
    "play": (("play",), "a card must be played now"),
    "meld": (("meld", "dix", "draw"), "the winner of the trick must meld or draw now"),
}


def explain(deal: Position, action: Action) -> str:
    """The message for an illegal action: the rule that forbids it, and what is legal."""
    attempt = f"name {action.suit} as trump" if action.kind == "trump" else str(action)
    if deal.turn is None:
        return f"cannot {attempt}: the deal is over (legal: nothing)"
    if action.cards is not None and deal.phase == "meld":
        return f"cannot {attempt}: {_meld_reason(deal, deal.turn, action)}"
    return f"cannot {attempt}: {_reason(deal, deal.turn, action)} (legal: {_legal(deal, action)})"


def explain_set(deal: Position, actions: tuple[Action, ...]) -> str:
    """The message for several cards that cannot be given or buried together."""
    kind, cards = actions[0].kind, Hand([action.card for action in actions if action.card])
    if deal.turn is None:
        reason = "the deal is over"
    elif wrong_phase := public_reason(deal, actions[0]):
        reason = wrong_phase
    elif lacking := _lacking(cards, hand := deal._hand(deal.turn)):
        card = next(iter(lacking))
        reason = f"you hold {f'only {hand.count(card)}' if card in hand else 'no'} {card}"
    elif len(actions) != deal.cards_due:
        reason = f"that is {len(actions)} cards, and you have {deal.cards_due} to {kind}"
    else:
        reason = f"{_MELDED_LAST} (unmelded: {hand - deal.melds[deal.turn].cards or 'none'})"
    return f"cannot {written(actions)}: {reason}"


def written(actions: tuple[Action, ...]) -> str:
    """One action, or a whole set, as text."""
    return " ".join([str(actions[0]), *(str(action.card) for action in actions[1:])])


def public_reason(deal: Position, action: Action) -> str | None:
    """Why the action is illegal, if that does not rest on the cards that the seat holds."""
    kinds, due = _DUE[deal.phase]
    if action.kind == "misdeal":
        return _misdeal_reason(deal)
    if action.kind in ("moon", "concede") and deal.moon:
        return "the moon has been declared"
    if action.kind == "moon":
        has_moon = deal.rules.moon and not deal.rules.stock
        return "that is for the bidder alone, in place of the first lead" if has_moon else _NO_MOON
    if action.kind == "concede":
        if deal.rules.stock:
            return "this game has no contract"
        if deal.phase == "call":
            return "the bidder must call a card first"
        if deal.phase == "trump":
            return "a bidder who can name trump must name it first"
        return "that is for the bidder alone, on a turn to bury or in place of the first lead"
    if action.kind not in kinds:
        must_concede = deal.phase == "trump" and Action("concede") in deal.legal_actions()
        return "the bidder has no suit to name" if must_concede else due
    if action.kind == "call":
        return "it is not in the deck"
    return None if action.bid is None else _bid_reason(deal, action.bid)


def _reason(deal: Position, seat: int, action: Action) -> str:
    if reason := public_reason(deal, action):
        return reason
    if action.suit is not None:
        return f"trump needs a marriage, and you do not hold both K{action.suit} and Q{action.suit}"
    if action.kind == "dix":
        return f"you have no concealed 9{deal.trump}"
    if action.card is None:
        return f"the card is seat {seat}'s own, so name it"
    if action.card not in deal._hand(seat):
        return f"it is not in the hand of seat {seat}"
    if action.kind == "bury":
        return _MELDED_LAST
    return _card_reason(deal, seat, action.card) if deal.trick else "the first lead must be a trump"


def _misdeal_reason(deal: Position) -> str:
    if nines := 0 if deal.rules.stock else deal.rules.misdeal_nines:
        return f"that takes {nines} nines, and must be said at your first turn in the auction"
    return "these rules have no misdeal"


def _meld_reason(deal: Position, seat: int, action: Action) -> str:
    cards = Hand(action.cards or "")
    if set(cards) == {Card(f"9{deal.trump}")}:
        return "the nine of trump is scored by the action 'dix'"
    # In the order of the core's Obstacle.
    reasons = (
        "these cards are not one meld",
        "you have already melded in this turn",
        "the table gives nothing for it" + (" beyond the singles" if len(set(cards)) < len(cards) else ""),
        f"you do not hold {_lacking(cards, deal._hand(seat))}",
        "one of the cards has already served in a meld of this class",
        f"{'both' if len(cards) == 2 else 'all the'} cards are already on the table",
    )
    return reasons[deal._obstacle(action) or 0]


def _lacking(cards: Hand, held: Hand) -> Hand:
    return Hand([card for card in set(cards) for _ in range(cards.count(card) - held.count(card))])


def _bid_reason(deal: Position, bid: int) -> str:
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


def _card_reason(deal: Position, seat: int, card: Card) -> str:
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


def _legal(deal: Position, refused: Action) -> str:
    actions = deal.legal_actions()
    kind = actions[0].kind
    if deal.phase == "auction":
        bids = [action.bid for action in actions if action.bid]
        words = ["pass", *([f"bid {bids[0]}" + (f" to {bids[-1]}" if bids[1:] else "")] if bids else [])]
        return ", ".join(words + ["misdeal"] * (actions[-1].kind == "misdeal"))
    options = " ".join(str(action.card or action.suit) for action in actions if action.card or action.suit)
    if options and refused.kind != kind:
        options = f"{kind} {options}"
    others = [str(action) for action in actions if not (action.card or action.suit)]
    return ", ".join(filter(None, (options, *others)))


def explain_unseen(table: Position, action: Action) -> str:
    """The message for an action that the seat on turn could not take, whatever its unseen cards."""
    return (
        f"seat {table.turn} cannot {action}: {public_reason(table, action) or _unseen_reason(table, action)}"
    )


def _unseen_reason(table: Position, action: Action) -> str:
    if action.card is not None and action.card not in whole_deck(table.rules):
        return "it is not in the deck"
    if action.kind in ("give", "bury"):
        unseen = f"that card is not shown to this seat, so write '{action.kind} ?'"
        return unseen if action.card else "this seat is shown that card, so name it"
    if action.card is not None:
        return f"every {action.card} has been played already"
    if action.cards is not None and (obstacle := table._obstacle(action) or 0) < _NOT_HELD:
        return _meld_reason(table, 0, action) if obstacle != _ALREADY_MELDED else "it has melded in this turn"
    return "no hand could, with the cards that have been played and put on the table"
