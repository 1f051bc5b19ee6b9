"""The sampler for a view. Preparing one costs as much as hundreds of samples, so the last few are kept."""

from __future__ import annotations

from functools import lru_cache

from .._core import Hand, Inference, Position, Weights
from .stock_sample import arrivals_in

# The cards that were dealt to a seat, or with None, to the widow.
Known = tuple[tuple[int | None, Hand], ...]
# A seat's least and most meld with no trump. A most of 0 sets no bound.
Promises = tuple[tuple[int, tuple[int, int]], ...]
_Model = tuple[str, int, float, bool | None, Weights | None, bool]


def infer(
    view: Position, known: Known = (), promises: Promises = (), judge: _Model | None = None
) -> Inference:
    """Raises `NoLayoutError` if no deal fits."""
    return _infer(view, view._overlooked(), known, promises, judge)


@lru_cache(maxsize=8)
def _infer(
    view: Position, _leeway: object, known: Known, promises: Promises, judge: _Model | None
) -> Inference:
    """Views that differ only in their leeway for overlooked meld are equal, so it is part of the key."""
    arrivals = arrivals_in(view) if view.rules.stock else None
    return Inference(view, dict(known), dict(promises), judge, arrivals)
