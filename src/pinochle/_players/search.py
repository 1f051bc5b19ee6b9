"""`SearchPlayer`."""

from __future__ import annotations

from .._core import Action, check_on_turn, choose_action, options_of, splitmix64
from .._game.deal import View
from .._support.checks import whole
from .builtin import BuiltInPlayer, checked_signals, checked_view
from .calls import weigh_calls
from .lookahead import MAX_EFFORT, Lookahead, Plan, perfect_gains
from .models import RULE_MODEL, Model, learned_model
from .racing import race, unless_outdone
from .reading import Knowledge

DEFAULT_EFFORT = 6000

_MOST_TRIED = 5
_FEWEST_SAMPLES = 16  # With fewer for each action, the net's own choice is the better guess.


class SearchPlayer(BuiltInPlayer):
    """Samples the unseen cards, tries its choices on each sample, and takes the one that scores best.

    The samples are weighed by how well they explain the others' actions, and played out by learned players.
    Near the end of a game whose totals the view has, it plays for the win and not for points. An action
    depends only on the view and these arguments.

    Args:
        seed: Fixes its samples.
        effort: Roughly the most deals that it plays out for a decision.
        signals: Whether it makes and reads meld bids. None means where the rules have `meld_bids`.

    >>> view = pn.Deal(seed=7).view(1)
    >>> pn.players.SearchPlayer(seed=1).act(view) in view.legal_actions()
    True
    """

    def __init__(
        self, *, seed: int | None = None, effort: int = DEFAULT_EFFORT, signals: bool | None = None
    ) -> None:
        super().__init__(seed=seed)
        self._effort, self._signals = whole("effort", effort, 1, MAX_EFFORT), checked_signals(signals)

    @property
    def effort(self) -> int:
        """A rough bound on the deals that it plays out for a decision."""
        return self._effort

    @property
    def signals(self) -> bool | None:
        """Whether it makes and reads meld bids, or None for where tables usually do."""
        return self._signals

    def act(self, view: View) -> Action:
        """The action for the seat on turn, given that seat's `view`. It does not change the deal.

        >>> deal, player = pn.Deal(seed=7), pn.players.SearchPlayer(seed=1, effort=500)
        >>> deal.apply(player.act(deal.view(deal.turn)))
        >>> len(deal.actions), deal.turn
        (1, 2)
        """
        check_on_turn(checked_view(view))
        model = learned_model(signals=self._signals)
        instinct = choose_action(view, model, 0)
        plans = _worth_trying(view, model, instinct)
        if len(plans) > 1 and (gains := perfect_gains(view)):
            return next(iter(gains))
        if len(plans) == 1 or self._effort < _FEWEST_SAMPLES * len(plans):
            return instinct
        moment = ((self._deal or 0) << 20) % 2**64 ^ view._count()
        (key,) = splitmix64(splitmix64(self._key, 1)[0] ^ moment, 1)
        in_auction, to_win = view.phase == "auction", is_near_the_end(view)
        look = Lookahead(Knowledge.of(view, model), model, key, to_win=to_win, wary=in_auction)
        if in_auction:
            return weigh_calls(look, view, model, self._effort).call
        # With a stock the full net plays the samples out, which takes twice as long.
        playouts = self._effort // 2 if view.rules.stock else self._effort
        standings = race(look, list(dict.fromkeys([(instinct,), *plans])), playouts)
        best = unless_outdone(standings, (instinct,)).plan
        if view.phase == "passing" and best != (instinct,):
            # A pass is worth what the partner makes of it, so it must gain with another kind of partner too.
            look = Lookahead(Knowledge(view), RULE_MODEL, key, to_win=to_win, wary=False)
            best = unless_outdone(race(look, [(instinct,), best], playouts), (instinct,)).plan
        return best[0]

    def __repr__(self) -> str:
        signals = "" if self._signals is None else f", signals={self._signals}"
        return f"SearchPlayer(seed={self._seed}, effort={self._effort}{signals})"


def is_near_the_end(view: View) -> bool:
    """Whether a good deal could end the game."""
    rules = view.rules
    if view.totals is None or rules.game_deals:
        return False
    good_deal = 3 * rules.total_trick_points
    return max(view.totals) + good_deal >= rules.target or 0 < rules.mercy <= good_deal - min(view.totals)


def _worth_trying(view: View, model: Model, instinct: Action) -> list[Plan]:
    """The plans to try: the net's few favourites, and those it does not score here, such as conceding."""
    scores, legal = options_of(view, model), view.legal_actions()
    liked = sorted(scores, key=lambda action: -scores[action])
    if view.phase == "meld":
        return [(action,) for action in legal]
    if view.phase != "play":
        plans: list[Plan] = [(action,) for action in (instinct, *liked[:_MOST_TRIED])]
        return list(dict.fromkeys(plans))
    cards = list(dict.fromkeys(action for action in (*liked, *legal) if action.card))[:_MOST_TRIED]
    # Conceding is weighed here and not while burying: it costs the same, and by now more is known.
    others = [action for action in legal if not action.card]
    return [(action,) for action in dict.fromkeys([instinct, *cards, *others])]
