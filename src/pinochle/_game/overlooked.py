"""Meld that someone at a real table held and did not lay down.

A view assumes that each seat showed all its meld, for as long as some deal fits that. After that it gives
each seat a *leeway*: the cards that it may hold beyond those it showed, whatever meld they would have made.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from .._core import Card, Hand, Meld, MeldScore, Position, score_meld, whole_deck
from .contradictions import seen_with
from .tricks import plays_in

Leeway = tuple[Hand, ...]


def least_leeway(view: Position, fits: Callable[[Leeway], bool]) -> Leeway | None:
    """As little as explains the view, so that the rest of the meld still tells what each seat lacks."""
    if view.rules.stock or not view.melds:
        return None
    seats, anything = range(view.rules.players), Hand(set(whole_deck(view.rules)))
    dix = [Card(f"9{view.trump}")] * _is_dix_missing(view)
    evident = [Hand({*_beyond_shown(view, seat), *dix}) for seat in seats]
    if (own := view._viewer()) is not None:
        evident[own] = anything if _beyond_shown(view, own) else Hand()

    def with_any_card(suspects: list[int]) -> Leeway:
        return tuple(anything if seat in suspects else evident[seat] for seat in seats)

    if any(evident) and fits(tuple(evident)):
        return tuple(evident)
    others = [seat for seat in seats if seat != own]
    if not fits(with_any_card(others)):
        return None
    return with_any_card([seat for seat in others if fits(with_any_card([seat]))] or others)


def overlooked_melds(view: Position) -> Iterator[tuple[int | None, Meld | None]]:
    """Each meld that is known to have been overlooked, with its seat. Either may be None, for unknown."""
    if not (leeway := view._overlooked()):
        return
    known = [
        (seat, meld)
        for seat, cards in enumerate(leeway)
        for meld in (_meld_held(view, seat).melds if cards else ())
        if meld not in view.melds[seat].melds
    ]
    yield from known
    if _is_dix_missing(view):
        yield None, score_meld(f"9{view.trump}", view.trump, rules=view.rules).melds[0]
    elif not known:
        suspects = [seat for seat, cards in enumerate(leeway) if cards]
        yield None if suspects[1:] else suspects[0], None


def _known_cards(view: Position, seat: int) -> Counter[Card]:
    """The cards that the seat is known to have held when the meld was shown."""
    if seat != view._viewer():
        return seen_with(view, seat)
    played = [card for player, card in plays_in(view) if player == seat]
    return Counter([*view._hand(seat), *view.buried, *played])


def _meld_held(view: Position, seat: int) -> MeldScore:
    return score_meld(list(_known_cards(view, seat).elements()), view.trump, rules=view.rules)


def _beyond_shown(view: Position, seat: int) -> Counter[Card]:
    return Counter(_meld_held(view, seat).cards) - Counter(view.melds[seat].cards)


def _is_dix_missing(view: Position) -> bool:
    """Whether a nine of trump that would have scored has yet to be seen."""
    rules = view.rules
    if view.trump is None or not rules.nines or not all(rules.melds["dix"][: rules.copies]):
        return False
    dix = Card(f"9{view.trump}")
    return sum(_known_cards(view, seat)[dix] for seat in range(rules.players)) < rules.copies
