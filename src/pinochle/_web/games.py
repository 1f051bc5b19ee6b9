"""Games against the computer, alone or with friends. Each person's requests carry the token of their seat."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

import pinochle as pn

from . import limits
from .asking import (
    DEFAULT_RULES,
    FILE_BODY,
    Asked,
    Names,
    PlayableRules,
    Repeatable,
    Seed,
    Seen,
    Text,
    id_for,
    with_few_bids,
)
from .keeper import Keeper
from .refusals import Json
from .seating import SeatedGame
from .slow import SlowWork
from .store import Kept

Token = Annotated[str | None, Header(alias="Seat-Token", description="From taking a seat.")]

_PLAYERS: dict[str, Callable[[], pn.players.Player | None]] = {
    "person": lambda: None,
    "easy": partial(pn.players.LearnedPlayer, slip=0.3),
    "good": pn.players.LearnedPlayer,
    "strong": pn.players.SearchPlayer,
}
_IDLE_SECONDS = 24 * 3600


class NewGame(Repeatable):
    rules: PlayableRules = DEFAULT_RULES
    players: list[Literal["person", "easy", "good", "strong"]] = Field(max_length=8, description="By seat.")
    names: Names | None = None
    seed: Seed | None = Field(None, description="Only for a game with one person.")


class Sitting(Asked):
    token: str | None = Field(
        None,
        pattern=r"^[\w-]{22,64}$",
        description="A random word of your own, so that a repeat gets the same seat.",
    )


class Turn(Repeatable):
    steps: int = Field(
        description="The game's `steps` as last seen, so that a late or repeated tap does nothing."
    )


class Move(Turn):
    action: Text = Field(description="One of the view's `legal_actions`, or a whole set to bury or give.")


class Advance(Turn):
    moves: int = Field(limits.COMPUTER_MOVES, ge=1, le=limits.COMPUTER_MOVES)


def routes(keeper: Keeper, slow: SlowWork) -> APIRouter:
    router, store = APIRouter(prefix="/games", tags=["games"]), keeper.store

    def keep(match: pn.Match, id: str, *, is_from_file: bool) -> Response:
        if None not in match.players:
            raise pn.PinochleError("a game needs at least one person", code="missing", field="players")
        if any(getattr(player, "effort", 0) > limits.EFFORT for player in match.players):
            raise pn.PinochleError(
                f"a player here has an effort of at most {limits.EFFORT:,}", code="too_large"
            )
        game = SeatedGame(Kept("game", id, {}, {"is_from_file": is_from_file}, ""), match)
        with_few_bids(match.rules)
        return Json(_shown(None, store.add(game.to_keep())))

    async def change(
        id: str, token: str | None, asked: Turn, play: Callable[[SeatedGame, int], object]
    ) -> Response:
        """`play` is given the game and the caller's seat."""

        def edit(kept: Kept) -> Kept:
            game = SeatedGame(kept)
            seat, before = game.own_seat(token), (game.match.steps, set(game.ready))
            play(game, seat)
            return kept if (game.match.steps, game.ready) == before else game.to_keep()

        return await keeper.change(
            "game", id, id_for(asked.request_id, asked, token), edit, partial(_shown, token)
        )

    @router.get("")
    def list_games() -> Response:
        """Each game's id and standing, the latest first."""
        return Json(store.summaries("game"))

    @router.post("")
    def new_game(asked: NewGame) -> Response:
        """Start a game, and answer as to an onlooker. Each person then takes a seat."""
        if asked.seed is not None and asked.players.count("person") > 1:
            raise pn.PinochleError(
                "a seed tells every card, so only a game with one person may have one",
                code="contradiction",
                field="seed",
            )
        players = [_PLAYERS[kind]() for kind in asked.players]
        match = pn.Match(players, rules=asked.rules, seed=asked.seed, names=asked.names)
        return keep(match, id_for(asked.request_id, asked), is_from_file=False)

    @router.post("/import", openapi_extra=FILE_BODY)
    async def import_game(request: Request, request_id: Text | None = None) -> Response:
        """Go on with a saved game, as of `pinochle play`."""
        file = await request.body()
        return await run_in_threadpool(
            lambda: keep(pn.Match.from_json(file), id_for(request_id, file), is_from_file=True)
        )

    @router.get("/{id}")
    async def get_game(id: str, token: Token = None, seen: Seen = 0) -> Response:
        """The caller's `view`, or else an onlooker's; the deal's `events`; the `sheet` and the `steps`."""
        return await keeper.watch("game", id, seen, partial(_shown, token))

    @router.post("/{id}/seats/{seat}")
    async def take_seat(id: str, seat: int, asked: Sitting | None = None) -> Response:
        """Take one of the `free_seats`, and get its `token`."""
        token = (asked and asked.token) or secrets.token_urlsafe(16)

        def edit(kept: Kept) -> Kept:
            game = SeatedGame(kept)
            game.sit(seat, token)
            return game.to_keep()

        return await keeper.change(
            "game", id, id_for(token, seat), edit, lambda _: {"seat": seat, "token": token}
        )

    @router.post("/{id}/actions")
    async def act(id: str, asked: Move, token: Token = None) -> Response:
        """Make the caller's move. The computer players wait for `advance`."""
        return await change(
            id, token, asked, lambda game, seat: _unchanged(game, asked).apply(asked.action, seat)
        )

    @router.post("/{id}/advance")
    async def advance(id: str, asked: Advance, request: Request, token: Token = None) -> Response:
        """Let computer players make up to so many `moves`, until a person's turn or the deal's end."""

        def play(game: SeatedGame, _seat: int) -> None:
            for _ in range(asked.moves if game.match.steps == asked.steps else 0):
                if game.match.turn is None or not game.match.step():
                    return

        # The whole table waits for it, so it does not queue behind questions.
        async with slow.while_wanted(request):
            return await change(id, token, asked, play)

    @router.post("/{id}/ready")
    async def ready(id: str, asked: Turn, token: Token = None) -> Response:
        """Say that the caller has read the score. The next deal comes once every person has."""

        def play(game: SeatedGame, seat: int) -> None:
            if game.match.steps == asked.steps and game.match.turn is None:
                game.ready.add(seat)
                if game.ready >= set(game.people) and game.match.step():
                    game.ready.clear()

        return await change(id, token, asked, play)

    @router.post("/{id}/undo")
    async def take_back(id: str, asked: Turn, token: Token = None) -> Response:
        """Go back to the caller's last decision, in a game with one person."""

        def play(game: SeatedGame, _seat: int) -> None:
            if len(game.people) > 1:
                raise pn.PinochleError("among several people, a move cannot be taken back", code="forbidden")
            _unchanged(game, asked).take_back()
            game.ready.clear()

        return await change(id, token, asked, play)

    @router.post("/{id}/hint", response_model=pn.Hint)
    async def game_hint(id: str, request: Request, token: Token = None) -> Response:
        """What the caller should do now."""

        def work() -> object:
            game = SeatedGame(store.get("game", id))
            return pn.hint(game.match.view(game.own_seat(token)), seed=0, threads=1).to_dict()

        return await slow.answer(request, work)

    @router.post("/{id}/review")
    async def review(id: str, request: Request, token: Token = None) -> Response:
        """Notes on the caller's decisions in the deal that has just ended, each with its `trick`."""
        return await slow.answer(request, lambda: _review(SeatedGame(store.get("game", id)), token))

    @router.get("/{id}/file")
    def export_game(id: str, token: Token = None) -> Response:
        """The saved game. It tells every card to come, so among several people the game must be over."""
        game = SeatedGame(store.get("game", id))
        game.own_seat(token)
        if game.is_secret:
            raise pn.PinochleError(
                "a game among several people cannot be saved until it is over", code="forbidden"
            )
        return Response(game.kept.record, media_type="application/json")

    @router.delete("/{id}")
    async def delete_game(id: str, token: Token = None) -> Response:
        """It needs a seat, unless none is taken or the game has lain for a day."""
        game = SeatedGame(await run_in_threadpool(store.get, "game", id))
        if game.tokens and time.time() - game.kept.changed < _IDLE_SECONDS:
            game.own_seat(token)
        return await keeper.delete("game", id)

    return router


def _shown(token: str | None, kept: Kept) -> object:
    game = SeatedGame(kept)
    return game.shown_to(game.seat_of(token))


def _unchanged(game: SeatedGame, asked: Turn) -> pn.Match:
    if game.match.steps != asked.steps:
        raise pn.PinochleError("the game has moved on: look again", code="conflict", field="steps")
    return game.match


def _review(game: SeatedGame, token: str | None) -> object:
    seat, deal = game.own_seat(token), game.match.deal
    if not deal.is_over:
        raise pn.PinochleError("a deal is reviewed once it is over", code="conflict")
    notes = []
    for note in pn.review(deal, seat, seed=0, threads=1, progress=False):
        played = sum(action.kind == "play" for action in deal.actions[: note.index])
        notes.append(
            note.to_dict()
            | {"trick": played // deal.rules.players + 1 if note.action.kind == "play" else None}
        )
    return notes
