"""Serve a page for phones: meld, bids, the score pad, games and house rules.

It listens on this machine alone, unless --host says otherwise. It then prints
a link and a QR code that hold a secret, and serves nothing without it.

examples:
  pinochle serve
  pinochle serve --host 0.0.0.0
"""

from __future__ import annotations

import argparse
import contextlib
import threading
import webbrowser
from pathlib import Path

from .._support.checks import whole
from .._support.extras import needing
from .options import file_name
from .streams import can_show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="ADDRESS", help="where to listen: 0.0.0.0 lets in your network's phones"
    )
    parser.add_argument(
        "--port", metavar="N", type=int, default=8000, help="0 takes any (default: %(default)s)"
    )
    parser.add_argument(
        "--data",
        metavar="FILE",
        type=file_name,
        help="the database of sheets and games (default: among your data)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def run(args: argparse.Namespace) -> int:
    with needing("web", "the server needs FastAPI and uvicorn"):
        import segno
        from platformdirs import user_data_path

        from .._web.app import Server
        from .._web.listening import LOOPBACK, addresses_of, listen
        from .._web.store import Store

    is_shared, port = args.host is not None, whole("--port", args.port, 0, 65535)
    data = user_data_path("pinochle", False) / "server.sqlite" if args.data is None else Path(args.data)
    with (
        listen(args.host if is_shared else LOOPBACK[0], port) as socket,
        contextlib.closing(Store(data)) as store,
    ):
        bound, port = socket.getsockname()[:2]
        addresses, secret = addresses_of(bound), store.secret if is_shared else None
        server = Server(store, {*LOOPBACK, *addresses, (args.host or bound).lower()}, secret)
        links = [f"http://{address}:{port}/" + f"?key={secret}" * is_shared for address in addresses]
        if is_shared:
            segno.make_qr(links[0]).terminal(compact=can_show("▀▄█"), border=2)
            print("Scan the code, or open a link. Anyone who has it can read and change the sheets.")
        print(*links, f"Sheets and games are kept in {data}. Ctrl-C stops the server.", sep="\n", flush=True)
        if not args.no_browser:
            # A browser in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[links[-1]], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.run([socket])
    return 0
