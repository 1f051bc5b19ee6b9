"""Checks what `hand_strength` is told of the table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from ..._cards.types import HandLike
from ..._core import Hand, hand_in_deck, whole_deck
from ..._game.deal import View, unchecked_view
from ..._game.scoring import MAX_MELD
from ..._game.transcript import Transcript
from ..._players.builtin import LearnedPlayer, Player
from ..._players.run_setup import RunSetup
from ..._players.seating import resolve_players
from ..._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from ..._ruleset.bids import check_has_contract
from ..._support.checks import resolve_seed, whole
from ..._support.errors import PinochleError, RulesError, about, quote

T = TypeVar("T")


def checked_question(
    hand: HandLike | View,
    known: Mapping[int, HandLike] | None,
    known_meld: Mapping[int, int] | None,
    widow: HandLike | None,
    rules: RulesLike,
) -> tuple[View, dict[int | None, Hand], dict[int, int]]:
    """The view, the known cards by seat (None is the widow), and the known meld by seat."""
    view = _checked_view(hand, rules) if isinstance(hand, View) else view_of_hand(hand, resolve_rules(rules))
    cards: dict[int | None, HandLike] = dict(_by_other_seat("known", known, view, "{2: 'AH'}").items())
    with about("known_meld"):
        melds = {
            seat: whole(f"the known meld of seat {seat}", meld, 0, MAX_MELD, RulesError)
            for seat, meld in _by_other_seat("known_meld", known_meld, view, "{2: 20}").items()
        }
    with about("widow"):
        if widow is not None and not (view.widow and Hand(widow) in view.widow):
            cards[None] = widow
    return view, _checked_cards(view, cards), melds


def view_of_hand(hand: HandLike, rules: Rules) -> View:
    """The view of seat 0 with this hand, when it is first to speak."""
    check_has_contract(rules)
    cards = hand_in_deck(hand, rules)
    if len(cards) != rules.hand_size:
        raise RulesError(_wrong_size(cards, rules), code="wrong_count", field="hand")
    return unchecked_view(Transcript(rules, 0, rules.players - 1, cards, ()))


def lineup_for(players: Player | Iterable[Player] | None, rules: Rules, seed: int | None) -> RunSetup:
    """The model of the table, which by default is of learned players."""
    seed = resolve_seed(seed)
    return RunSetup(
        rules, resolve_players(LearnedPlayer(quick=True) if players is None else players, rules), seed
    )


def judge_among(setup: RunSetup) -> LearnedPlayer:
    """Who reads the bids and values the auction: the table's first learned player, or else the shipped net.

    The shipped net takes the players' `signals` setting if they all have the same one, and else the default.
    """
    for player in setup.players:
        if type(player) is LearnedPlayer:
            return player
    signals = {getattr(player, "signals", False) for player in setup.players}
    return LearnedPlayer(signals=signals.pop() if len(signals) == 1 else None)


def _checked_view(view: View, rules: RulesLike) -> View:
    check_has_contract(view.rules)
    if rules != DEFAULT_RULES and resolve_rules(rules) != view.rules:
        why = f"the view has rules of its own ({view.rules.name}): leave out rules={quote(rules)}"
        raise RulesError(why, code="contradiction", field="rules")
    if view.phase not in ("auction", "trump"):
        raise PinochleError(
            f"a hand's strength is for the auction or for naming trump, and this view is in the phase "
            f"{view.phase!r}: use {'review' if view.is_over else 'advise'}",
            code="deal_over" if view.is_over else None,
            field="hand",
        )
    if view._viewer() is None:
        raise PinochleError("an onlooker has no hand to rate", field="hand")
    widow_is_taken = view.phase == "trump" and view.rules.widow and not view.rules.trump_before_widow
    if widow_is_taken and view.seat != view.bidder:
        raise PinochleError(
            f"seat {view.seat} cannot be given the contract: seat {view.bidder} has taken the widow",
            field="hand",
        )
    return view


def _by_other_seat(name: str, given: Mapping[int, T] | None, view: View, example: str) -> dict[int, T]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise TypeError(f"{name} must be a mapping from seats, as in {example}, got {quote(given)}")
    what, last = f"a seat in {name} (the hand is seat {view.seat})", view.rules.players - 1
    with about(name):
        found = {
            whole(what, seat, int(view.seat == 0), last, RulesError): value for seat, value in given.items()
        }
    if view.seat in found:
        why = f"{name} is for the other seats, and the hand is seat {view.seat}"
        raise RulesError(why, code="contradiction", field=name)
    return found


def _checked_cards(view: View, given: Mapping[int | None, HandLike]) -> dict[int | None, Hand]:
    cards, unseen = {}, whole_deck(view.rules) - view.hand
    for place, text in given.items():
        with about("widow" if place is None else "known", is_item=place is not None):
            cards[place] = _held_at(place, text, unseen, view)
        unseen -= cards[place]
    return cards


def _held_at(place: int | None, text: HandLike, unseen: Hand, view: View) -> Hand:
    rules = view.rules
    name, room = ("the widow", rules.widow) if place is None else (f"seat {place}", rules.hand_size)
    held = hand_in_deck(text, rules)
    if place is None and view.widow and held:
        raise RulesError(f"the widow was {view.widow}, got {held}", code="contradiction")
    if len(held) > room:
        size = f"{name} has only {room} cards" if room else f"the {rules.name} rules have no widow"
        raise RulesError(f"{size}, got {len(held)}: {held}", code="wrong_count")
    for card in held:
        if held.count(card) > unseen.count(card):
            copies = rules.copies - unseen.count(card) + held.count(card)
            raise RulesError(
                f"{name} cannot hold {held}: with the other known cards that makes {copies} copies of "
                f"{card}, but the {rules.name} deck has only {rules.copies}",
                code="too_many_copies",
            )
    return held


def _wrong_size(hand: Hand, rules: Rules) -> str:
    cause = f"a {rules.name} hand has {rules.hand_size} cards, got {len(hand)}: {quote(str(hand))}"
    if rules.widow and len(hand) == rules.hand_size + rules.widow:
        return f"{cause}; give the widow's {rules.widow} cards apart, as `widow` (--widow)"
    for name in Rules.presets():
        if Rules.named(name).hand_size == len(hand) and hand in whole_deck(name):
            return f"{cause}; the {name!r} rules deal {len(hand)}"
    return cause
