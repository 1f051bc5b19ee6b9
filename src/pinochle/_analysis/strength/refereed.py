"""Samples of a hand's strength among players that act through Python, each deal under the referee."""

from __future__ import annotations

from collections.abc import Sequence

from ..._cards.suits import Suit
from ..._core import Action, Counts, Hand, Inference, count_contract, draw_for_strength
from ..._game.deal import Deal, View
from ..._players.builtin import Player, RulePlayer
from ..._players.run_setup import RunSetup
from ..._players.seating import seat_players, take_turn
from ..._ruleset import Rules
from ..._runs.halt import check_halt
from ..._support.errors import PinochleError

_AFTER_WIDOW = len(Suit)  # The core counts trump that is chosen after the widow as a fifth suit.


def count_refereed(
    setup: RunSetup, view: View, inference: Inference, suits: Sequence[Suit], samples: range
) -> Counts:
    """Play and count these samples, with the same cards that compiled players would get."""
    rules, counts = view.rules, Counts()
    for number in samples:
        *hands, widow = draw_for_strength(inference, setup.seed, number)
        hands[view.seat] -= view.widow
        seated = seat_players(setup.players, setup.seed, number)
        deal = _with_contract(view, hands, view.widow or widow, rules)
        nameable = [action.suit for action in deal.legal_actions()]
        for suit in suits:
            played = deal.copy()
            if suit not in nameable:  # It is played all the same, so that every suit has every sample.
                played = _with_contract(view, hands, deal.widow, rules.replace(trump_needs_marriage=False))
            played.apply(f"trump {suit}")
            count_contract(counts, _played_out(played, seated, number), suit.value, suit in nameable)
        if deal.view(view.seat).widow and not view.widow:
            count_contract(counts, _played_out(deal, seated, number), _AFTER_WIDOW, any(nameable))
    return counts


def _with_contract(view: View, hands: Sequence[Hand], widow: Hand, rules: Rules) -> Deal:
    """A deal that replays the view's actions. Then its seat bids the least it can, and the others pass."""
    deal = Deal.from_hands(hands, widow, view.dealer, rules=rules)
    for action in view.actions:
        deal.apply(action)
    while deal.phase == "auction":
        bids = (action for action in deal.legal_actions() if action.bid and deal.turn == view.seat)
        deal.apply(next(bids, Action("pass")))
    if deal.bidder != view.seat:
        raise PinochleError(
            f"seat {view.seat} can no longer get the contract here, which players that act through "
            "Python need: use RulePlayer or LearnedPlayer",
            code="contradiction",
            field="players",
        )
    return deal


def _played_out(deal: Deal, seated: Sequence[Player], number: int) -> Deal:
    """Play the deal to its end. The bidder may not shoot the moon, or concede once trump is named."""
    players = [_PlaysOn(player) for player in seated]
    while not deal.is_over:
        check_halt()
        take_turn(deal, players, number)
    return deal


class _PlaysOn:
    def __init__(self, player: Player) -> None:
        self._player = player

    def act(self, view: View) -> Action | str:
        action = self._player.act(view)
        if str(action) not in ("concede", "moon") or view.phase == "trump":
            return action
        instead = RulePlayer().act(view)
        return instead if instead.card else view.legal_actions()[0]
