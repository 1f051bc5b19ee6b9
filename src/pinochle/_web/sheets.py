"""Score sheets, which every phone at the table may read and change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

import pinochle as pn

from . import limits
from .asking import DEFAULT_RULES, FILE_BODY, Asked, Names, Repeatable, Seen, Text, id_for
from .keeper import Keeper
from .refusals import Json, fields_of
from .store import Kept

Numbers = Annotated[list[int | None], Field(max_length=8)]


class Figures(Asked):
    """The arguments of `score_deal`. Each may also be text, as a score keeper would type it."""

    bidder: int | Text | None = None
    partner: int | Text | None = None
    bid: int | Text | None = None
    trump: Text | None = None
    conceded: bool = False
    moon: bool = False
    meld: Annotated[list[int], Field(max_length=8)] | Text | None = None
    trick_points: Numbers | Text | None = None
    tricks_won: Numbers | Text | None = None


class NewSheet(Repeatable):
    rules: pn.Rules = DEFAULT_RULES
    names: Names | None = None


class Edit(Repeatable):
    revision: int = Field(
        description="The one that was last seen. If the sheet has changed since, this is a 409."
    )


class DealEdit(Edit):
    figures: Figures


class AdjustmentEdit(Edit):
    points: list[int] = Field(max_length=8)
    note: Text = ""


class NamesEdit(Edit):
    names: Names | None


def routes(keeper: Keeper) -> APIRouter:
    router, store = APIRouter(prefix="/sheets", tags=["score sheets"]), keeper.store

    def keep(sheet: pn.ScoreSheet, id: str) -> Response:
        return Json(_shown(store.add(_with_sheet(Kept("sheet", id, {}, {}, ""), sheet))))

    async def change(id: str, asked: Edit, write: Callable[[pn.ScoreSheet], object]) -> Response:
        def edit(kept: Kept) -> Kept:
            if kept.revision != asked.revision:
                cause = "another phone has changed the sheet meanwhile: look at it, and then try again"
                raise pn.PinochleError(cause, code="conflict", field="revision")
            sheet = pn.ScoreSheet.from_json(kept.record)
            write(sheet)
            return _with_sheet(kept, sheet)

        return await keeper.change("sheet", id, id_for(asked.request_id, asked), edit, _shown)

    @router.get("")
    def list_sheets() -> Response:
        """Each sheet's id and standing, the latest first."""
        return Json(store.summaries("sheet"))

    @router.post("")
    def new_sheet(asked: NewSheet) -> Response:
        """Start a sheet. This and every change answers with the sheet, its `id` and its `revision`."""
        return keep(pn.ScoreSheet(rules=asked.rules, names=asked.names), id_for(asked.request_id, asked))

    @router.post("/import", openapi_extra=FILE_BODY)
    async def import_sheet(request: Request, request_id: Text | None = None) -> Response:
        """Start from a file of `pinochle score`."""
        file = await request.body()
        return await run_in_threadpool(lambda: keep(pn.ScoreSheet.from_json(file), id_for(request_id, file)))

    @router.get("/{id}")
    async def get_sheet(id: str, seen: Seen = 0) -> Response:
        """`ScoreSheet.to_dict()`, with the headings of its `columns` and each line's `text`."""
        return await keeper.watch("sheet", id, seen, _shown)

    @router.get("/{id}/file")
    def export_sheet(id: str) -> Response:
        """The file that `pinochle score` uses."""
        return Response(store.get("sheet", id).record, media_type="application/json")

    @router.delete("/{id}")
    async def delete_sheet(id: str) -> Response:
        return await keeper.delete("sheet", id)

    @router.post("/{id}/preview")
    def preview_deal(id: str, figures: Figures) -> Response:
        """Changes nothing. Gives the `form` for these figures, and their score's `text` or a `problem`."""
        sheet = pn.ScoreSheet.from_json(store.get("sheet", id).record)
        answer: dict[str, object] = {"form": _entry(sheet, figures).form(), "text": None, "problem": None}
        try:
            return Json(answer | {"text": _entry(sheet, figures).score().explain(sheet.names)})
        except pn.PinochleError as error:
            return Json(answer | {"problem": fields_of(error)})

    @router.post("/{id}/deals")
    async def add_deal(id: str, asked: DealEdit) -> Response:
        return await change(id, asked, lambda sheet: sheet.add(_entry(sheet, asked.figures).score()))

    @router.put("/{id}/deals/{index}")
    async def correct_deal(id: str, index: int, asked: DealEdit) -> Response:
        """Replace all of a deal's figures. `index` counts the deals from 0."""
        return await change(
            id, asked, lambda sheet: sheet.correct(index, _entry(sheet, asked.figures).score())
        )

    @router.post("/{id}/adjustments")
    async def adjust(id: str, asked: AdjustmentEdit) -> Response:
        return await change(id, asked, lambda sheet: sheet.adjust(asked.points, asked.note))

    @router.post("/{id}/undo")
    async def undo_line(id: str, asked: Edit) -> Response:
        return await change(id, asked, pn.ScoreSheet.undo)

    @router.put("/{id}/names")
    async def rename(id: str, asked: NamesEdit) -> Response:
        return await change(id, asked, lambda sheet: sheet.rename(asked.names))

    return router


def standing_of(sheet: pn.ScoreSheet) -> dict[str, Any]:
    """Enough of a sheet to know it in a list. Partners who always score alike share a column."""
    sides = sheet.teams or [(seat,) for seat in range(sheet.rules.players)]
    columns = [
        {"name": name, "seat": side[0], "total": sheet.totals[side[0]]}
        for name, side in zip(sheet.team_names or sheet.seat_names, sides, strict=True)
    ]
    return {"game": sheet.rules.name, "columns": columns, "is_over": bool(sheet.winners)}


def sheet_in_full(sheet: pn.ScoreSheet) -> dict[str, Any]:
    lines = [
        {**line.to_dict(), "text": line.explain(sheet.names), "figures": _figures_of(line)}
        for line in sheet.lines
    ]
    words = {"seat_names": sheet.seat_names, "standing": sheet.explain()}
    return sheet.to_dict() | standing_of(sheet) | words | {"lines": lines}


def _figures_of(line: pn.DealScore | pn.Adjustment) -> dict[str, object] | None:
    if isinstance(line, pn.Adjustment):
        return None
    return line.figures | {"trump": None if line.trump is None else str(line.trump)}


def _entry(sheet: pn.ScoreSheet, figures: Figures) -> pn.ScoreEntry:
    return pn.ScoreEntry(sheet, figures.model_dump(exclude_unset=True))


def _with_sheet(kept: Kept, sheet: pn.ScoreSheet) -> Kept:
    if len(sheet.lines) > limits.LINES_OF_A_SHEET:
        raise pn.PinochleError(f"a sheet here has at most {limits.LINES_OF_A_SHEET} lines", code="too_large")
    return replace(kept, summary=standing_of(sheet), record=sheet.to_json())


def _shown(kept: Kept) -> dict[str, Any]:
    return {"id": kept.id, "revision": kept.revision, **sheet_in_full(pn.ScoreSheet.from_json(kept.record))}
