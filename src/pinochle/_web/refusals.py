"""Every refusal has one form: a 4xx with the message, the code, and the field at fault."""

from __future__ import annotations

import json
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from .. import PinochleError

# The server's own codes. An error with one of the library's has the status 422.
STATUSES = {
    "no_secret": 401,
    "foreign": 403,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "conflict": 409,
    "body_too_large": 413,
    "busy": 429,
}
# The library's codes for pydantic's kinds of fault.
_CODES = {
    "missing": "missing",
    **dict.fromkeys(("extra_forbidden", "literal_error"), "unknown_name"),
    **dict.fromkeys(("greater_than_equal", "less_than", "less_than_equal"), "out_of_range"),
    **dict.fromkeys(("too_long", "string_too_long"), "too_large"),
}


class Refusal(BaseModel):
    message: str
    code: str
    field: str | None
    span: tuple[int, int] | None


class Json(Response):
    """In ASCII, since a name may hold half of a surrogate pair, which UTF-8 cannot."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


def fields_of(error: PinochleError) -> dict[str, object]:
    return {"message": str(error), "code": error.code, "field": error.field, "span": error.span}


def refusal(error: PinochleError) -> Response:
    return Json(fields_of(error), STATUSES.get(error.code, 422))


async def answer_error(_request: Request, error: Exception) -> Response:
    """The handler of the library's errors, pydantic's and Starlette's."""
    if isinstance(error, PinochleError):
        return refusal(error)
    if isinstance(error, RequestValidationError):
        return refusal(_first_fault(error))
    assert isinstance(error, HTTPException)
    code = {404: "not_found", 405: "wrong_method"}.get(error.status_code, "invalid")
    return Json(fields_of(PinochleError(error.detail, code=code)), error.status_code, error.headers)


def _first_fault(error: RequestValidationError) -> PinochleError:
    fault = error.errors()[0]
    # The library blames one of a deal's figures by its own name.
    place = fault["loc"][2:] if fault["loc"][1:2] == ("figures",) and fault["loc"][2:] else fault["loc"][1:]
    field = next((part[:80] for part in place if isinstance(part, str)), None)
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, PinochleError):
        # A whole rule set is one field of a request, so its error names the option.
        named = cause.field if field == "rules" and cause.field else field
        return PinochleError(str(cause), code=cause.code, field=named, span=cause.span)
    return PinochleError(
        f"{field or 'the body'}: {fault['msg']}", code=_CODES.get(fault["type"]), field=field
    )
