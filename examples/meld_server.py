"""Score meld behind a small web handler, with nothing but the standard library.

python examples/meld_server.py
curl 'http://127.0.0.1:8000/meld?hand=AS+TS+KS+QS+JS+JD&trump=S'
"""

import json
import sys
from urllib.parse import parse_qsl
from wsgiref.simple_server import make_server

import pinochle as pn

# The server chooses the rules. A visitor's text is only ever read as cards and a suit.
HOUSE_RULES = pn.Rules.named("five-player").replace(melds={"pinochle": (4, 30, 45, 60)})


def answer(path, query):
    if path != "/meld":
        return "404 Not Found", {"error": "try /meld?hand=KS+QS&trump=S"}
    try:
        score = pn.score_meld(query.get("hand", ""), query.get("trump"), rules=HOUSE_RULES)
    except pn.PinochleError as error:
        return "400 Bad Request", {"error": str(error)}
    return "200 OK", score.to_dict()


def app(environ, start_response):
    """A WSGI application, which any Python web server can run."""
    status, body = answer(environ["PATH_INFO"], dict(parse_qsl(environ.get("QUERY_STRING", ""))))
    start_response(status, [("Content-Type", "application/json")])
    return [json.dumps(body).encode()]


if __name__ == "__main__":
    with make_server("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8000, app) as server:
        print(f"Try http://127.0.0.1:{server.server_port}/meld?hand=AS+TS+KS+QS+JS+JD&trump=S", flush=True)
        server.serve_forever()
