"""Pinochle in the browser, for people and computer players. Games are kept in SQLite.

pip install starlette uvicorn
python examples/game_server/server.py
"""

import argparse
import secrets
import sqlite3
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

import pinochle as pn
from pinochle.players import LearnedPlayer

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS links (secret TEXT PRIMARY KEY, game INTEGER NOT NULL, seat INTEGER);
"""

# No handler awaits between loading a game and saving it, so two requests never change one at once.


async def page(request):
    return FileResponse(Path(__file__).with_name("page.html"))


async def picture(request):
    name = request.path_params["card"]
    svg = pn.Card.back_svg() if name == "back" else pn.Card(name).svg()
    return Response(svg, media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


async def presets(request):
    return JSONResponse({name: pn.Rules.named(name).players for name in pn.Rules.presets()})


async def new_game(request):
    """A seat with no name is the computer's. Each person gets a secret link, and so do onlookers."""
    rules, names = await fields(request, rules=str, names=list)
    if not any(names) or not all(isinstance(name, str) and name.isprintable() for name in names):
        raise HTTPException(400, "give a name, in printable text, for at least one seat")
    match = pn.Match(
        [None if name else LearnedPlayer() for name in names],
        rules=rules,
        names=[name or f"Robot {seat + 1}" for seat, name in enumerate(names)],
    )
    match.advance()
    seats = {
        secrets.token_urlsafe(): seat for seat in [*range(len(names)), None] if seat is None or names[seat]
    }
    with request.app.state.db as db:
        game = db.execute("INSERT INTO games (record) VALUES (?)", [match.to_json()]).lastrowid
        db.executemany("INSERT INTO links VALUES (?, ?, ?)", [(each, game, seats[each]) for each in seats])
    return JSONResponse(
        [["Onlookers" if seat is None else names[seat], each] for each, seat in seats.items()]
    )


async def table(request):
    """All that a link is ever sent. The record, which holds the seed, stays here."""
    _, seat, match = load(request)
    return JSONResponse(
        {
            "view": match.view(seat).to_dict(),
            "events": [event.to_dict() for event in match.events(seat, since=request.path_params["since"])],
            "steps": match.steps,
            "names": match.names,
            "totals": match.sheet.totals,
        }
    )


async def move(request):
    action, steps = await fields(request, action=str, steps=int)
    game, seat, match = load(request)
    if seat is None:
        raise HTTPException(403, "an onlooker cannot move")
    if steps != match.steps:  # or a double click could play two cards
        raise HTTPException(409, "the game has moved on")
    match.apply(action, seat=seat)
    match.advance()
    with request.app.state.db as db:
        db.execute("UPDATE games SET record = ? WHERE id = ?", [match.to_json(), game])
    return JSONResponse({})


def load(request):
    query = "SELECT game, seat, record FROM links JOIN games ON id = game WHERE secret = ?"
    row = request.app.state.db.execute(query, [request.path_params["secret"]]).fetchone()
    if row is None:
        raise HTTPException(404, "no game has this link")
    return row[0], row[1], pn.Match.from_json(row[2])


async def fields(request, **types):
    try:
        body = await request.json()
    except ValueError:
        body = None
    if not isinstance(body, dict) or any(type(body.get(name)) is not types[name] for name in types):
        raise HTTPException(400, f"expected a JSON object with {' and '.join(types)}")
    return [body[name] for name in types]


async def refusal(request, error):
    return JSONResponse({"error": getattr(error, "detail", str(error))}, getattr(error, "status_code", 400))


app = Starlette(
    routes=[
        Route("/", page),
        Route("/cards/{card}.svg", picture),
        Route("/presets", presets),
        Route("/games", new_game, methods=["POST"]),
        Route("/play/{secret}", page),
        Route("/play/{secret}/since/{since:int}", table),
        Route("/play/{secret}/move", move, methods=["POST"]),
    ],
    exception_handlers={pn.PinochleError: refusal, HTTPException: refusal},
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--db", default="games.sqlite", help="the file in which games are kept")
    args = parser.parse_args()
    app.state.db = sqlite3.connect(args.db)
    app.state.db.executescript(SCHEMA)
    # An access log would write down the secret links.
    uvicorn.run(app, host="127.0.0.1", port=args.port, access_log=False)
