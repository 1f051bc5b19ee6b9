"""Exact play with every hand open."""

from __future__ import annotations

from .._core import Card, solve_position
from .._game.deal import Deal, View
from .._support.checks import whole
from .._support.errors import NotationError, PinochleError, quote
from .._support.frozen import FrozenMap
from .._support.schemas import as_result

DEFAULT_MAX_NODES = 80_000_000
MAX_NODES = 2**63 - 1


class CardValues(FrozenMap[Card, int]):
    """What `solve` returns: each legal card's points. A card may also be looked up by its text."""

    __slots__ = ()

    __get_pydantic_core_schema__ = as_result(lambda _: dict[str, int])

    def __getitem__(self, card: Card | str) -> int:
        try:
            return self._items[Card(card) if isinstance(card, str) else card]
        except (KeyError, NotationError):
            raise KeyError(card) from None

    def to_dict(self) -> dict[str, int]:
        """The points, by each card's text.

        >>> deal = pn.Deal(seed=7, rules="single-deck")
        >>> while len(deal.tricks) < 9:
        ...     deal.apply(pn.players.RulePlayer().act(deal.view(deal.turn)))
        >>> points = pn.solve(deal).to_dict()
        >>> deal.apply(f"play {max(points, key=points.get)}")
        """
        return {str(card): points for card, points in self.items()}


def solve(deal: Deal, *, max_nodes: int = DEFAULT_MAX_NODES) -> CardValues:
    """For each legal card, the trick points still to come for the mover's side, if all see every hand.

    The trick in progress and the last trick count; buried cards do not. Where each seat plays alone, the
    others unite against the mover.

    Args:
        deal: A `Deal` in the phase "play". It is left unchanged.
        max_nodes: A node is one card tried. A search that needs more is a `PinochleError`.

    >>> deal = pn.Deal(seed=7, rules="single-deck")
    >>> while len(deal.tricks) < 9:
    ...     deal.apply(pn.players.RulePlayer().act(deal.view(deal.turn)))
    >>> points = pn.solve(deal)
    >>> max(points, key=points.get) in deal.hands[deal.turn]
    True
    """
    if not isinstance(deal, Deal):
        reason = "; a view does not show the other hands" if isinstance(deal, View) else ""
        raise TypeError(f"solve needs a Deal, got {quote(deal)}{reason}")
    limit = whole("max_nodes", max_nodes, 1, MAX_NODES)
    values = solve_position(deal, limit)
    if values is None:
        raise PinochleError(
            f"cannot solve {max(map(len, deal.hands))} tricks within the node limit (max_nodes={limit:,}): "
            "raise it, or solve later in the deal",
            code="too_large",
            field="max_nodes",
        )
    return CardValues(values)
