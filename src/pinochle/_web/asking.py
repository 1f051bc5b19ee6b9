"""What the requests of every job have in common."""

from __future__ import annotations

import hashlib
import secrets
from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from .. import PinochleError, Rules
from . import limits

DEFAULT_RULES = Rules()


def with_few_bids(rules: Rules) -> Rules:
    if (rules.max_bid - rules.min_bid) // min(step for _, step in rules.bid_steps) > limits.BIDS:
        cause = f"the server lists at most {limits.BIDS:,} bids: lower max_bid, or raise by larger steps"
        raise PinochleError(cause, code="too_large", field="max_bid")
    return rules


Text = Annotated[str, Field(max_length=limits.TEXT)]
Names = Annotated[list[Text], Field(max_length=8)]
Seed = Annotated[int, Field(ge=0, lt=2**64)]
PlayableRules = Annotated[Rules, AfterValidator(with_few_bids)]
Seen = Annotated[
    int, Query(description=f"If this is still the revision, wait up to {limits.WAIT_SECONDS} s for the next.")
]


class Asked(BaseModel):
    """A key that is not known is refused, so that no request seems to have set a thread count or a path."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Repeatable(Asked):
    request_id: Text | None = Field(
        None, description="A random word. A request that comes again with it, unchanged, is done once."
    )


def id_for(word: str | None, *contents: object) -> str:
    """An id that is the same if a request comes again with that word and those contents, and else is new."""
    return digest(repr((word or secrets.token_hex(), *contents)))[:16]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


# For a route whose body is a file, as it was saved.
FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
