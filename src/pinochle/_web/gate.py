"""What every request must pass before the app sees it, and the headers of every answer."""

from __future__ import annotations

import hmac
import re
from collections.abc import Collection
from itertools import accumulate

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import PinochleError
from . import limits
from .refusals import refusal

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_A_YEAR = 365 * 24 * 3600
# An unclosed string matches too, so that the search never has to start again within one.
_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


class Gate:
    """`hosts` are the names by which the server may be asked for. With a `secret`, every request needs it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], secret: str | None) -> None:
        self._app, self._hosts, self._secret = app, {host.encode() for host in hosts}, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        added = _HEADERS

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            headers = dict(scope["headers"])
            self._check_origin(headers)
            if self._secret is not None:
                added = added + _cookie_for(Request(scope), self._secret)
            waiting = [await _whole_body(headers, receive)]
        except PinochleError as error:
            await refusal(error)(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return waiting.pop() if waiting else await receive()

        if waiting[0]["type"] == "http.request":
            await self._app(scope, receive_again, send_with_headers)

    def _check_origin(self, headers: dict[bytes, bytes]) -> None:
        """Another site must not reach the server, from its page or by pointing its name at this machine."""
        host = headers.get(b"host", b"").lower()
        name, _, port = host.rpartition(b":")
        if (name if port.isdigit() else host) not in self._hosts:
            raise PinochleError(
                f"this server is not {host.decode('latin-1')!r}", code="foreign", field="Host"
            )
        if headers.get(b"origin", b"http://" + host).lower() != b"http://" + host:
            raise PinochleError("this server answers only its own page", code="foreign", field="Origin")


def _cookie_for(request: Request, secret: str) -> list[tuple[bytes, bytes]]:
    """The header that lets a browser keep the secret of its link. Refuses a request with neither."""
    # All the ports of a host share their cookies, so the name tells this server's from another's.
    name = f"pinochle-{request.scope['server'][1]}"
    if hmac.compare_digest(request.query_params.get("key", "").encode(), secret.encode()):
        return [
            (b"set-cookie", f"{name}={secret}; Max-Age={_A_YEAR}; Path=/; HttpOnly; SameSite=Lax".encode())
        ]
    if hmac.compare_digest(request.cookies.get(name, "").encode(), secret.encode()):
        return []
    raise PinochleError("open the link that `pinochle serve` printed, or scan its code", code="no_secret")


async def _whole_body(headers: dict[bytes, bytes], receive: Receive) -> Message:
    """One message with all of the body, within the limits; or the news that the caller has left."""
    body, size, has_more = bytearray(), int(headers.get(b"content-length", 0)), True
    while has_more and size <= limits.BODY_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            return message
        body += message.get("body", b"")
        size, has_more = len(body), message.get("more_body", False)
    if size > limits.BODY_BYTES:
        raise PinochleError(f"a request may have at most {limits.BODY_BYTES:,} bytes", code="body_too_large")
    if body.count(b"[") + body.count(b"{") > limits.NESTING:
        steps = (1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", body))
        if any(depth > limits.NESTING for depth in accumulate(steps)):
            raise PinochleError(f"JSON may be nested at most {limits.NESTING} deep", code="too_large")
    return {"type": "http.request", "body": bytes(body)}
