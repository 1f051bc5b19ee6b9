"""The library's types in pydantic's models."""

import functools
import json
import subprocess
import sys

import pytest

import pinochle as pn

pydantic = pytest.importorskip("pydantic")
jsonschema = pytest.importorskip("jsonschema")

pytestmark = pytest.mark.filterwarnings("error")


def fits(value, kind, mode):
    schema = pydantic.TypeAdapter(kind).json_schema(mode=mode)
    return jsonschema.Draft202012Validator(schema).is_valid(value)


@pytest.mark.parametrize(
    ("kind", "given", "dumped"),
    [
        (pn.Hand, "♥ K Q  ♠ A", "AS KH QH"),
        (pn.Hand, ["10s", {"suit": "hearts", "rank": "K"}], "TS KH"),
        (pn.Hand, {"S": "AK"}, "AS KS"),
        (pn.Hand, "", ""),
        (pn.Card, "10♠", "TS"),
        (pn.Card, {"suit": "S", "rank": "A"}, "AS"),
        (pn.Suit, "Hearts", "H"),
        (pn.Suit, 3, "C"),
        (pn.Suit | None, None, None),
        (pn.Rank, "10", "T"),
        (pn.Action, "Play 10♠", "play TS"),
        (pn.Rules, "Double Deck", pn.Rules.named("double-deck").to_dict()),
        (
            pn.Rules,
            {"base": "cutthroat", "target": 350},
            pn.Rules.named("cutthroat").replace(target=350).to_dict(),
        ),
        (dict[pn.Suit, list[pn.Card]], {"spades": ["a♠"]}, {"S": ["AS"]}),
        (pn.Hand | int, 5, 5),
    ],
)
def test_a_value_is_read_as_the_library_reads_it_and_dumped_as_text(kind, given, dumped):
    adapter = pydantic.TypeAdapter(kind)
    value = adapter.validate_json(json.dumps(given))
    assert value == adapter.validate_python(given) == adapter.validate_python(value)
    assert adapter.dump_python(value) == json.loads(adapter.dump_json(value)) == dumped
    assert adapter.validate_python(dumped) == value
    assert fits(given, kind, "validation")
    assert fits(dumped, kind, "serialization")


@pytest.mark.parametrize("kind", [pn.Hand, pn.Card, pn.Suit, pn.Rank, pn.Action, pn.Rules, pn.View])
@pytest.mark.parametrize("given", [None, True, 7, 1.5, "nonsense", [7], {"nonsense": 7}])
def test_bad_input_is_a_validation_error_that_holds_the_library_s_own(kind, given):
    with pytest.raises(pydantic.ValidationError) as refusal:
        pydantic.TypeAdapter(kind).validate_python(given)
    assert isinstance(refusal.value.errors()[0]["ctx"]["error"], pn.PinochleError)
    if not isinstance(given, str | list | dict):
        assert not fits(given, kind, "validation")


def test_a_request_cannot_name_a_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("target = 350")
    for given in (str(path), path, {"base": str(path)}):
        with pytest.raises(pydantic.ValidationError):
            pydantic.TypeAdapter(pn.Rules).validate_python(given)


@functools.cache
def results():
    """At least one of each type that has `to_dict`."""
    quick = pn.players.RulePlayer()
    found = []
    for rules in ("five-player", "two-handed"):
        game = pn.play_game(quick, rules=rules, seed=1)
        deal = game.deals[-1]
        found += [game, deal, deal.view(0), deal.score, deal.tricks[0] if deal.tricks else deal]
        found += [pn.Deal(seed=1, rules=rules).view(1), pn.batch.deal(2, rules=rules, seed=1), game.rules]
    deal = pn.Deal(seed=7)
    view = deal.view(deal.turn)
    strength = pn.hand_strength(view.hand, 20, seed=1, threads=1)
    summary = pn.simulate(20, players=quick, seed=1, threads=1)
    meld = pn.score_meld("QS JD", None)
    sheet = pn.ScoreSheet(rules="double-deck")
    sheet.add(pn.score_deal(bidder=0, bid=55, meld=[30, 22], conceded=True, rules="double-deck"))
    found += [strength, strength.best, summary, summary.bids, summary.by_seat[0], meld, meld.melds[0], sheet]
    found += [pn.compare_rules("two-handed", "cutthroat", 2, players=quick, seed=1, threads=1)]
    found += [pn.Estimate(1.0, float("inf"), 1), pn.Match([None] * 5, seed=1).events(0)[0]]
    found += [pn.hint(view, effort=50, seed=1, threads=1), pn.advise(view, effort=50, seed=1, threads=1)[0]]
    found += [pn.Choice(view.hand, strength.best.total), pn.env.VectorEnv(2, seed=1).reset()]
    found += [pn.batch.hand_strength(pn.batch.pack([view.hand]), 1, seed=1, threads=1)]
    deal = pn.Deal(seed=7, rules="cutthroat")
    while len(deal.hands[0]) > 2 and not deal.is_over:
        deal.apply(quick.act(deal.view(deal.turn)))
    return [*found, pn.solve(deal), *pn.review(deal, deal.bidder, effort=20, seed=1, threads=1)[:1]]


def closed(schema):
    """The schema, allowing no key that it does not name."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False} | schema if "required" in schema else schema


def test_every_result_dumps_as_its_dict_which_its_schema_describes():
    for result in results():
        adapter = pydantic.TypeAdapter(type(result))
        assert adapter.validate_python(result) is result
        dumped = json.loads(adapter.dump_json(result))
        assert dumped == adapter.dump_python(result) == result.to_dict()
        assert adapter.dump_python(adapter.validate_python(dumped)) == dumped
        for mode in ("validation", "serialization"):
            jsonschema.Draft202012Validator(closed(adapter.json_schema(mode=mode))).validate(dumped)


def test_every_public_class_with_a_dict_is_a_model():
    public = [getattr(module, name) for module in (pn, pn.batch, pn.env, pn.odds) for name in module.__all__]
    kinds = {kind.__name__: (kind, ...) for kind in public if hasattr(kind, "to_dict")}
    assert [
        name for name, (kind, _) in kinds.items() if not hasattr(kind, "__get_pydantic_core_schema__")
    ] == []
    schema = pydantic.create_model("Everything", **kinds).model_json_schema(mode="serialization")
    jsonschema.Draft202012Validator.check_schema(schema)
    assert {"MeldScore", "Rules", "View"} <= set(schema["$defs"])
    assert [name for name in schema["$defs"] if "__" in name] == []


def test_a_result_given_as_a_dict_is_checked():
    adapter, fields = pydantic.TypeAdapter(pn.MeldScore), pn.score_meld("QS JD", "H").to_dict()
    assert adapter.validate_python(fields | {"secret": 1}) == fields
    for wrong in (None, "QS JD", {}, fields | {"cards": "8H"}, fields | {"melds": [{}]}):
        with pytest.raises(pydantic.ValidationError):
            adapter.validate_python(wrong)


def test_a_view_comes_back_from_a_client():
    view = pn.Deal(seed=7).view(1)
    adapter = pydantic.TypeAdapter(pn.View)
    assert adapter.validate_json(adapter.dump_json(view)) == view


def test_the_library_never_imports_pydantic():
    program = "import sys; from pinochle import *; score_meld('QS JD', 'S').to_dict(); print(*sys.modules)"
    assert b"pydantic" not in subprocess.check_output([sys.executable, "-c", program])
