"""Rule sets: the presets, the form's schema, and those that were saved by name."""

from dataclasses import replace

from fastapi import APIRouter, Response
from pydantic import Field

import pinochle as pn

from .asking import DEFAULT_RULES, Asked, id_for
from .keeper import Keeper
from .refusals import Json
from .store import Kept


class RulesAsked(Asked):
    rules: pn.Rules = DEFAULT_RULES


class HouseRules(Asked):
    name: str = Field(max_length=40)
    rules: pn.Rules
    replacing: str | None = Field(None, max_length=40, description="The id of the set that it replaces.")


def routes(keeper: Keeper) -> APIRouter:
    router, store = APIRouter(tags=["rules"]), keeper.store

    @router.get("/rules")
    def list_rules() -> Response:
        """The names of the `presets`, and each `saved` set's id, name and rules."""
        return Json({"presets": pn.Rules.presets(), "saved": store.summaries("rules")})

    @router.get("/schema")
    def schema() -> Response:
        """`Rules.schema()`."""
        return Json(pn.Rules.schema())

    @router.post("/table")
    def table(asked: RulesAsked) -> Response:
        """A rule set in full and in `words`, with its deck and its seats."""
        rules, deal = asked.rules, pn.Deal(seed=0, rules=asked.rules)
        deck = pn.Hand(set().union(*deal.hands, deal.widow, deal.stock))
        return Json(
            {
                "name": rules.name,
                "rules": rules.to_dict(),
                "deck": [[str(card) for card in deck if card.suit is suit] for suit in pn.Suit],
                **{name: getattr(rules, name) for name in ("copies", "players", "hand_size")},
                "teams": pn.ScoreSheet(rules=rules).teams,
                "has_bidding": not rules.stock,
                "has_exchange": bool(rules.widow or rules.passing),
                "words": "\n\n".join([rules.describe(), *rules.notes()]),
            }
        )

    @router.post("/rule-file", response_class=Response)
    def rule_file(asked: RulesAsked) -> Response:
        """The rule file that `--rules` reads."""
        return Response(asked.rules.to_toml(), media_type="application/toml")

    @router.post("/rules")
    def save_rules(asked: HouseRules) -> Response:
        """Keep a rule set by name, and answer with its `id`. No other set is replaced unasked."""
        if not (name := asked.name.strip()):
            raise pn.PinochleError("give the rules a name", code="missing", field="name")
        summary = {"name": name, "rules": asked.rules.to_dict()}
        kept = store.add(Kept("rules", id_for(name.casefold()), summary, {}, ""))
        if kept.summary != summary and not (
            kept.id == asked.replacing and store.update(replace(kept, summary=summary))
        ):
            raise pn.PinochleError(f"other rules are already called {name!r}", code="conflict", field="name")
        return Json({"id": kept.id})

    @router.delete("/rules/{id}")
    async def delete_rules(id: str) -> Response:
        """Sheets and games keep their own copy of the rules."""
        return await keeper.delete("rules", id)

    return router
