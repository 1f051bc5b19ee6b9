"""`Rules.from_dict`, and the JSON Schema of what it takes."""

import json
import re
from itertools import combinations

import pytest
from generators import random_options, random_stock_options

import pinochle as pn

Draft202012Validator = pytest.importorskip("jsonschema").Draft202012Validator

SCHEMA = pn.Rules.schema()
OPTIONS = list(pn.Rules().to_dict())
is_valid = Draft202012Validator(SCHEMA).is_valid
RANK_SETS = ["".join(ranks) for size in range(7) for ranks in combinations("ATKQJ9", size)]


def instance_of(rng, schema):
    """A random value that the schema accepts, often at an edge of its range."""
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if schema["type"] == "boolean":
        return rng.random() < 0.5
    if schema["type"] == "integer":
        low, high = schema["minimum"], schema["maximum"]
        return rng.choice([low, high, float(low), rng.randint(low, min(high, 60))])
    if schema["type"] == "string":
        return rng.choice([ranks for ranks in RANK_SETS if re.search(schema["pattern"], ranks)])
    if schema["type"] == "array":
        length = rng.randint(schema["minItems"], min(schema["maxItems"], 6))
        return [instance_of(rng, item) for item in schema.get("prefixItems") or [schema["items"]] * length]
    names = rng.sample(list(schema["properties"]), rng.randint(0, 4))
    return {name: instance_of(rng, schema["properties"][name]) for name in names}


def test_the_schema_describes_every_option():
    Draft202012Validator.check_schema(SCHEMA)
    assert json.loads(json.dumps(SCHEMA)) == SCHEMA
    properties = SCHEMA["properties"]
    assert list(properties) == ["base", *OPTIONS]
    assert len({each["title"] for each in properties.values()}) == len(properties)
    assert all(each["description"] and each["x-section"] for each in properties.values())
    assert properties["target"]["x-common"]
    assert not properties["run_cards"]["x-common"]


def test_a_caller_may_change_its_copy_of_the_schema():
    pn.Rules.schema()["properties"]["melds"]["properties"]["run"]["items"].clear()
    assert pn.Rules.schema() == SCHEMA


def test_what_the_schema_accepts_is_accepted_or_refused_for_a_rule_between_options(rng):
    refusals = []
    for _ in range(600):
        options = instance_of(rng, SCHEMA)
        assert is_valid(options)
        try:
            pn.Rules.from_dict(options)
        except pn.RulesError as refusal:
            refusals.append(refusal)
    assert 50 < len(refusals) < 400
    for refusal in refusals:
        assert refusal.field in OPTIONS
        assert not re.search("must be (from|a |true)|cannot be '|unknown", str(refusal))


def test_every_rule_set_is_valid(rng):
    for make in (random_options, random_stock_options) * 15:
        assert is_valid(pn.Rules(**make(rng)).to_dict())


@pytest.mark.parametrize("name", SCHEMA["properties"])
def test_what_is_outside_the_schema_is_refused_with_its_field(name):
    schema = SCHEMA["properties"][name]
    wrong = [None, 1.5, "?", [[]], {"?": 1}, 1 if schema["type"] == "boolean" else True]
    wrong += [schema["minimum"] - 1, schema["maximum"] + 1] if "minimum" in schema else []
    for value in wrong:
        assert not is_valid({name: value})
        with pytest.raises(pn.RulesError) as refusal:
            pn.Rules.from_dict({name: value})
        assert refusal.value.field == name


def test_nothing_in_a_dict_names_a_file(tmp_path):
    path = tmp_path / "house"
    path.write_text("target = 99")
    for base in (path, str(path), f"{path}.toml"):
        with pytest.raises(pn.RulesError) as refusal:
            pn.Rules.from_dict({"base": base})
        assert refusal.value.field == "base"


@pytest.mark.parametrize("key", ["self", "targit", 5])
def test_an_unknown_key_is_refused(key):
    with pytest.raises(pn.RulesError, match="unknown option"):
        pn.Rules.from_dict({key: 1})


def test_a_rule_file_may_be_typed_in_any_letter_case(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('Min-Bid = 45\nMUST_HEAD = "Trump Lead"\n[Melds]\nRun = [16, 150, 225, 300]')
    assert pn.Rules.load(path) == pn.Rules(
        min_bid=45, must_head="trump-lead", melds={"run": [16, 150, 225, 300]}
    )
    for text, field in ("Target = 1\ntarget = 2", "Target"), ("target =", "path"):
        path.write_text(text)
        with pytest.raises(pn.RulesError) as refusal:
            pn.Rules.load(path)
        assert refusal.value.field == field


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
def test_a_rule_file_may_have_any_kind_of_space(tmp_path, space):
    path = tmp_path / "house.toml"
    path.write_text('base = "double deck" \n target = 350\n'.replace(" ", space), encoding="utf-8")
    assert pn.Rules.load(path) == pn.Rules.named("double-deck").replace(target=350)
