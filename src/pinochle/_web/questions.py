"""Questions about a hand, of which the server keeps nothing."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

import pinochle as pn

from . import limits
from .asking import DEFAULT_RULES, Asked, PlayableRules, Seed, Text
from .refusals import Json, fields_of
from .slow import SlowWork

Effort = Annotated[int, Field(ge=1, le=limits.EFFORT)]

_EXCHANGES: dict[str, Callable[..., tuple[pn.Choice, ...]]] = {
    "bury": pn.best_discards,
    "pass": pn.best_passes,
    "return": partial(pn.best_passes, to_bidder=False),
}


class MeldAsked(Asked):
    hand: pn.Hand
    trump: pn.Suit | None = Field(description="Null is no trump.")
    rules: pn.Rules = DEFAULT_RULES


class CountAsked(Asked):
    hand: Text
    trump: pn.Suit | None = None
    rules: pn.Rules = DEFAULT_RULES


class StrengthAsked(Asked):
    hand: pn.Hand
    rules: PlayableRules = DEFAULT_RULES
    bids: Text | Annotated[list[Text | int], Field(max_length=limits.TEXT)] | None = Field(
        None, description="The calls so far, ending with the one on this hand's right.", examples=["44 pass"]
    )
    samples: Annotated[int, Field(ge=1, le=limits.SAMPLES)] | None = None
    seed: Seed | None = None


class HintAsked(Asked):
    view: dict[str, Any] = Field(description="What `View.to_dict()` gives.")
    effort: Effort | None = None
    seed: Seed | None = None


class ExchangeAsked(Asked):
    hand: pn.Hand = Field(description="All the cards now held, with any widow and any that were received.")
    trump: pn.Suit
    bid: int | None = None
    rules: PlayableRules = DEFAULT_RULES
    effort: Effort | None = None
    seed: Seed | None = None


def routes(slow: SlowWork) -> APIRouter:
    router = APIRouter(tags=["questions"])

    @router.post("/meld", response_model=pn.MeldScore)
    async def meld(asked: MeldAsked) -> Response:
        """A hand's meld."""
        return Json(pn.score_meld(asked.hand, asked.trump, rules=asked.rules).to_dict())

    @router.post("/count")
    def count(asked: CountAsked) -> Response:
        """The `hand` that some cards or names of melds make, and its `scores` with each trump.

        It serves text that is still being typed, so what cannot be read is no refusal, but a `problem`.
        """
        try:
            hand = pn.read_melds(asked.hand, asked.trump, rules=asked.rules)
            scores = {str(suit): _titled(pn.score_meld(hand, suit, rules=asked.rules)) for suit in pn.Suit}
        except pn.PinochleError as error:
            return Json({"hand": None, "scores": None, "problem": fields_of(error)})
        return Json({"hand": str(hand), "scores": scores, "problem": None})

    @router.post("/strength")
    async def strength(asked: StrengthAsked, request: Request) -> Response:
        """`Strength.to_dict()`, with its `advice`, `hint`, `table`, `chances` and `recommended` trump."""
        return await slow.answer(request, partial(_strength, asked))

    @router.post("/hint", response_model=pn.Hint)
    async def hint(asked: HintAsked, request: Request) -> Response:
        """What the seat on turn should do."""
        return await slow.answer(request, partial(_hint, asked))

    @router.post("/exchange")
    async def exchange(asked: ExchangeAsked, request: Request) -> Response:
        """The best `choices` of cards to part with. The hand's size gives the `step`: bury, pass, return."""
        return await slow.answer(request, partial(_exchange, asked))

    return router


def _titled(score: pn.MeldScore) -> dict[str, object]:
    return score.to_dict() | {"melds": [meld.to_dict() | {"title": meld.title} for meld in score.melds]}


def _strength(asked: StrengthAsked) -> object:
    known: pn.Hand | pn.View = asked.hand
    if bids := " ".join(map(str, asked.bids)) if isinstance(asked.bids, list) else (asked.bids or "").strip():
        known = pn.read_notes(more=[("hand", str(asked.hand)), ("bids", bids)], rules=asked.rules).view
    found = pn.hand_strength(known, rules=asked.rules, progress=False, **_options(asked, "samples"))
    hint, trump = found.hint(), found.recommended().trump
    return found.to_dict() | {
        "advice": found.advice(),
        "hint": hint and hint.to_dict(),
        "table": found.table(),
        "chances": {str(suit): chances for suit, chances in found.chances().items() if suit is not None},
        "recommended": None if trump is None else str(trump),
    }


def _hint(asked: HintAsked) -> object:
    try:
        return pn.hint(pn.View.from_dict(asked.view), **_options(asked, "effort")).to_dict()
    except pn.PinochleError as error:
        error.field = "view"
        raise


def _exchange(asked: ExchangeAsked) -> object:
    step = pn.which_exchange(asked.hand, rules=asked.rules)
    choices = _EXCHANGES[step](
        asked.hand, asked.trump, top=5, rules=asked.rules, **_options(asked, "bid", "effort")
    )
    return {"step": step, "choices": [choice.to_dict() for choice in choices]}


def _options(asked: Asked, *names: str) -> dict[str, Any]:
    """Those that were given, so that the others keep the library's defaults."""
    return {"threads": 1, **asked.model_dump(include={"seed", *names}, exclude_none=True)}
