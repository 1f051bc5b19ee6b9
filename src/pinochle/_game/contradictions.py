"""Puts into words why no deal fits a view. The sampler decides that none does; this only finds a cause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .._core import Card, Hand, NoLayoutError, Position, legal_cards, whole_deck
from .._ruleset.prose import PARTNERS
from .._support.errors import PinochleError
from .tricks import plays_in


def cause_of(view: Position, failure: PinochleError) -> str:
    """The plainest cause that can be found."""
    checks = [_too_many, _revokes]
    return next((cause for check in checks for cause in check(view)), None) or _in_general(view, failure)


def _others(view: Position) -> list[int]:
    return [seat for seat in range(view.rules.players) if seat != view._viewer()]


def _played(view: Position, seat: int) -> Counter[Card]:
    return Counter(card for player, card in plays_in(view) if player == seat)


def _shown(view: Position, seat: int) -> Counter[Card]:
    return Counter(view.melds[seat].cards if view.melds else ())


def seen_with(view: Position, seat: int) -> Counter[Card]:
    """The fewest cards that another seat must have held."""
    if view.rules.stock:
        return _played(view, seat) + Counter(view.tabled[seat])
    has_widow = seat == view.bidder and not view.rules.passing
    return _played(view, seat) | _shown(view, seat) | Counter(view.widow if has_widow else ())


def _too_many(view: Position) -> Iterator[str]:
    rules, own = view.rules, view._viewer()
    places = {f"with seat {seat}": seen_with(view, seat) for seat in _others(view)}
    if own is not None:
        passed_on = any(action.kind == "give" and action.card for action in view.actions)
        held = Counter(view._hand(own)) + Counter(view.buried) + _played(view, own)
        taken = Counter(view._dealt(own)) + Counter(view.widow if own == view.bidder else ())
        places["with this seat"] = held if passed_on or rules.stock else taken
    places["turned"] = Counter([view.turned] if view.turned else [])
    for card, copies in sum(places.values(), Counter[Card]()).items():
        if copies > rules.copies:
            where = ", ".join(f"{cards[card]} {place}" for place, cards in places.items() if cards[card])
            yield f"{card} is seen {copies} times ({where}), but the deck has only {rules.copies}"
    for seat in () if rules.stock else _others(view):
        size = rules.hand_size + rules.widow * (seat == view.bidder)
        if (seen := seen_with(view, seat).total()) > size:
            yield f"seat {seat} has shown or played {seen} cards, but held only {size}"


def _revokes(view: Position) -> Iterator[str]:
    plays, players = plays_in(view), view.rules.players
    for place, (seat, card) in enumerate(plays):
        if seat == view._viewer() or place < view.rules.stock:
            continue
        held = Counter(later for player, later in plays[place:] if player == seat)
        if view.rules.stock:
            held += _last_unseen(view)
        elif seat != view.bidder or not view.rules.widow:
            held += _shown(view, seat) - _played(view, seat)
        trick = [earlier for _, earlier in plays[place - place % players : place]]
        legal = legal_cards(list(held.elements()), trick, view.trump, rules=view.rules)
        if place == 0 and view.rules.lead_trump:
            legal = tuple(each for each in legal if each.suit is view.trump) or legal
        if card not in legal:
            number = place // players + 1
            yield f"seat {seat} could not play {card} to trick {number}, since it still held {legal[0]}"


def _last_unseen(view: Position) -> Counter[Card]:
    """Once the stock is gone, the other hand holds all that this seat has not seen."""
    if (own := view._viewer()) is None:
        return Counter()
    played = Counter(card for _, card in plays_in(view))
    return Counter(whole_deck(view.rules)) - played - Counter(view._hand(own))


def _cards_of_a_partner(view: Position) -> Iterator[str]:
    """Who is known to have held the called card; or with none called, each seat's best known trump."""
    for seat in range(view.rules.players):
        held = view._dealt(seat) if seat == view._viewer() else Hand(seen_with(view, seat).elements())
        telling = [card for card in held if (card == view.called if view.called else card.suit is view.trump)]
        if telling and seat != view.bidder:
            yield f"{telling[0]} with seat {seat}"


def _in_general(view: Position, failure: PinochleError) -> str:
    if not isinstance(failure, NoLayoutError):
        return str(failure)
    if failure.is_about_partner:
        claim = "leave the bidder alone" if view.partner is None else f"make seat {view.partner} the partner"
        seen = ", ".join(_cards_of_a_partner(view))
        claim += f" (seen: {seen})" if seen else ""
        return f"the cards that are known do not {claim}. {PARTNERS.get(view.rules.partner, '')}".strip()
    seats = " and ".join(f"seat {seat}" for seat in failure.seats) or "the other seats"
    return f"the unseen cards cannot lie so that they agree with all that was shown and done by {seats}"
