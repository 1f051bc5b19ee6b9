"""Records of deals and score sheets: they replay, they last, and damage is named."""

import json
from pathlib import Path

import pytest
from generators import PRESETS, random_deal, random_rules

import pinochle as pn

SAMPLES = Path(__file__).parents[1] / "samples"
DEAL = (SAMPLES / "deal-v1.json").read_text()
SHEET = (SAMPLES / "score-sheet-v1.json").read_text()
both_kinds = pytest.mark.parametrize(
    ("load", "text"), [(pn.Deal.from_json, DEAL), (pn.ScoreSheet.from_json, SHEET)], ids=["deal", "sheet"]
)


def changed(text, path, value):
    record = place = json.loads(text)
    for step in path[:-1]:
        place = place[step]
    if value is ...:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return json.dumps(record)


def paths(value, path=()):
    """Every place in a record, but only the start of each list."""
    steps = value if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ()
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


def test_version_1_of_a_deal_still_loads():
    deal = pn.Deal.from_json(DEAL)
    assert (deal.dealer, deal.bidder, deal.partner, deal.bid, len(deal.actions)) == (1, 0, 3, 59, 105)
    assert deal.widow == pn.Hand("TS JS TH JD JC")
    assert deal.score.points == (-59, 46, 46, -59, 46)
    assert pn.Deal.from_json(deal.to_json()) == deal


def test_version_1_of_a_sheet_still_loads():
    sheet = pn.ScoreSheet.from_json(SHEET)
    assert sheet.names == ("Ann", "Bob", "Cy", "Di", "Zoë")
    assert [score.bidder for score in sheet.deals] == [0, None, 3]
    assert sheet.totals == (73, 46, 73, -16, 46)
    assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet


def test_version_2_of_each_kind_still_loads():
    deal, sheet, game = (
        (SAMPLES / f"{kind}-v2.json").read_text() for kind in ("deal", "score-sheet", "saved-game")
    )
    assert pn.Deal.from_json(deal).score.points == (310, 380)
    assert pn.ScoreSheet.from_json(sheet).totals == (-500, 100, 25, -500, 100, 25)
    assert pn.Match.from_json(game).view(0).hand == pn.Hand("AS TS QS QH 9H KD KD QD AC TC KC QC")
    for kind, text in ((pn.Deal, deal), (pn.ScoreSheet, sheet), (pn.Match, game)):
        again = kind.from_json(text).to_json()
        assert kind.from_json(again).to_json() == again
        assert all(line.rstrip(",}") in again for line in text.splitlines() if '"version"' not in line)


def test_a_deal_comes_back_at_any_point_under_any_rules(rng):
    for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(25))]:
        for phase in (None, "over"):
            deal = random_deal(rng, rules, phase)
            again = pn.Deal.from_json(deal.to_json())
            assert again.to_dict() == deal.to_dict()


def test_a_record_is_played_by_its_own_rules_and_not_by_a_preset():
    deal = pn.Deal.from_json(changed(DEAL, ("rules", "last_trick"), 7))
    assert sum(deal.score.trick_points) == 55


def test_a_subclass_loads_as_itself():
    class Mine(pn.Deal):
        pass

    assert type(Mine.from_json(DEAL)) is Mine


@both_kinds
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_it_loads_as_editors_save_it(load, text, encoding):
    saved = json.dumps(json.loads(text), ensure_ascii=False, indent="\t", sort_keys=True).replace(
        "\n", "\r\n"
    )
    assert load(saved.encode(encoding)) == load(text)


@both_kinds
def test_other_spellings_of_the_same_record(load, text):
    floats = json.dumps(json.loads(text, parse_int=float))
    assert load(floats) == load("\ufeff" + text) == load(bytearray(text, "ascii")) == load(text)


@both_kinds
def test_a_record_cut_anywhere_is_said_to_be_cut(load, text):
    for end in range(1, len(text.rstrip()), 7):
        with pytest.raises(pn.PinochleError, match="cut short"):
            load(text[:end])


@both_kinds
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: " \n", "is empty"),
        (lambda text: "[1, 2]", "expected a JSON object"),
        (lambda text: text + text, "not valid JSON: extra data"),
        (lambda text: text.replace('"version": 1,', '"version": 1'), "not valid JSON.*line 4"),
        (
            lambda text: text.replace('"version": 1,', '"version": 1, "version": 1,'),
            "'version' appears twice",
        ),
        (lambda text: text.replace('"A": 1,', '"A": 1, "A": 2,'), "'A' appears twice"),
        (lambda text: text.replace('"version": 1,', '"version": 4, "more": 0,'), "version 4, which is newer"),
        (lambda text: changed(text, ["version"], 0), "'version' must be from 1 to 3, got 0"),
        (lambda text: changed(text, ["version"], True), "'version' must be from 1 to 3, got True"),
        (lambda text: changed(text, ["format"], "pgn"), "'format' must be .* got 'pgn'"),
        (lambda text: changed(text, ["rule"], {}), "unknown key 'rule': did you mean 'rules'"),
        (lambda text: changed(text, ["rules"], "five-player"), "rules must be an object"),
        (lambda text: changed(text, ["rules", "target"], ...), "lacks target"),
        (lambda text: text.replace("240", "240.5"), "target must be a whole number"),
        (lambda text: text.replace("240", "9" * 5000), "5,000 digits is too large"),
        (lambda text: text + " " * 4_000_000, "larger than the limit of 4,000,000"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: text.replace("240", '{"a":' * 20 + "0" + "}" * 20), "nested too deeply"),
        (lambda text: '{"' + '\\"' * 100_000, "cut short"),
        (lambda text: b"\x1f\x8b" + text.encode(), "gzip"),
    ],
)
def test_damage_is_named(load, text, damage, cause):
    with pytest.raises(pn.PinochleError, match=cause):
        load(damage(text))


@pytest.mark.parametrize(
    ("load", "text"),
    [
        (pn.Deal.from_json, DEAL),
        (pn.ScoreSheet.from_json, SHEET),
        (pn.Match.from_json, (SAMPLES / "saved-game-v2.json").read_text()),
    ],
    ids=["deal", "sheet", "game"],
)
def test_no_value_of_a_wrong_type_and_no_missing_key_gets_through(load, text):
    record = json.loads(text)
    for path in paths(record):
        original = record
        for step in path:
            original = original[step]
        wrong = [each for each in (True, 3, 2.5, "x", [[]], {"x": 1}) if type(each) is not type(original)]
        if original is None:
            wrong = [2.5, [[]]] if path[-1] == "signals" else [True, 2.5, [[]]]
        if isinstance(path[-1], str) and "card_points" not in path[:-1]:
            wrong.append(...)
        for value in wrong:
            with pytest.raises(pn.PinochleError):
                load(changed(text, path, value))


def test_the_other_kind_of_record_is_recognised():
    with pytest.raises(pn.PinochleError, match="is a score sheet, not a deal record"):
        pn.Deal.from_json(SHEET)
    with pytest.raises(pn.PinochleError, match=r"open it with Deal\.from_json"):
        pn.ScoreSheet.from_json(DEAL)


@both_kinds
def test_only_text_or_bytes_is_a_record(load, text):
    for wrong in (None, json.loads(text), SAMPLES):
        with pytest.raises(TypeError, match="text or the bytes"):
            load(wrong)


@pytest.mark.parametrize(
    ("path", "value", "error", "cause"),
    [
        (("actions", 0), "bid 61", pn.IllegalActionError, "action 1 of .*opening bid is at most 60"),
        (("actions", 104), "play 9S", pn.IllegalActionError, "action 105 of"),
        (("actions", 2), "double", pn.NotationError, "action 3 of .*'double'"),
        (("hands", 1), "AS xx", pn.NotationError, r"hands\[1\]"),
        (("hands", 4), ..., pn.RulesError, "4 hands, and its rules need 5"),
        (("widow",), "AS AS AS AS KS", pn.RulesError, "seventh"),
        (("dealer",), 5, pn.PinochleError, "dealer must be from 0 to 4"),
    ],
)
def test_a_deal_that_could_not_have_happened_is_refused(path, value, error, cause):
    with pytest.raises(error, match=cause):
        pn.Deal.from_json(changed(DEAL, path, value))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("deals", 0, "trick_points", 0), 21, "deal 1 of .*add up to 51"),
        (("deals", 2, "bidder"), 5, "deal 3 of .*bidder must be from 0 to 4"),
        (("deals", 0, "points"), [0] * 5, "unknown key 'points'"),
        (("rules", "target"), 60, "deal 2 of .*the game is over"),
        (("names", 0), ..., "need 5 names"),
    ],
)
def test_a_sheet_that_could_not_have_happened_is_refused(path, value, cause):
    with pytest.raises(pn.PinochleError, match=cause):
        pn.ScoreSheet.from_json(changed(SHEET, path, value))


def test_a_corrected_figure_is_scored_again():
    sheet = pn.ScoreSheet.from_json(changed(SHEET, ("deals", 0, "bid"), 62))
    assert sheet.deals[0].points == (-62, 34, -62, 34, 34)


def test_brackets_in_a_name_are_not_nesting():
    sheet = pn.ScoreSheet(rules="cutthroat", names=["[" * 30, '"{' * 15, "\\"])
    assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet


def test_a_record_that_would_not_load_is_not_written(monkeypatch):
    deal = pn.Deal.from_json(DEAL)
    monkeypatch.setattr("pinochle._game.records.MAX_BYTES", len(DEAL) - 1)
    with pytest.raises(pn.PinochleError, match="would be larger than the limit"):
        deal.to_json()
