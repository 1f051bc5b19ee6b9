"""What a score keeper does besides adding deals: adjustments, two piles, corrections and names."""

import json

import pytest
from generators import finished_deal, random_rules, random_stock_rules

import pinochle as pn

DOUBLE = pn.Rules.named("double-deck")
MADE = {"bidder": 0, "bid": 55, "meld": [30, 22], "trick_points": [28, 22]}
FIVE_HANDS = {"bidder": 3, "partner": 1, "bid": 50, "meld": [2, 10, 4, 15, 0]}


def evening(**options):
    sheet = pn.ScoreSheet(rules=DOUBLE.replace(**options), names=["Us", "Them"])
    sheet.adjust([100, 0], note="carried over")
    sheet.add(pn.score_deal(**MADE, rules=sheet.rules))
    sheet.adjust([0, -30, 0, -30], note="renege")
    return sheet


def test_an_adjustment_is_a_line_and_no_deal():
    sheet = evening(game_deals=2)
    assert (sheet.totals, len(sheet.deals), sheet.winners) == ((158, 14, 158, 14), 1, ())
    assert [line["points"][1] for line in sheet.to_dict()["lines"]] == [0, 44, -30]
    assert sheet.notes() == (
        "Adjustment: Us gained 100 (carried over).",
        "Adjustment: Them lost 30 (renege).",
    )
    assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet
    assert [sheet.undo().note, sheet.undo().bid, sheet.undo().note] == ["renege", 55, "carried over"]
    assert sheet.totals == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("options", "winners"), [({}, (1, 3)), ({"must_bid_to_win": True}, ()), ({"game_deals": 2}, ())]
)
def test_an_adjustment_can_end_the_game_unless_only_a_bidder_can_win(options, winners):
    sheet = evening(**options)
    sheet.adjust([400, 600])
    assert sheet.winners == winners


@pytest.mark.parametrize(
    ("points", "note", "error"),
    [
        ([1, 2, 3], "", pn.RulesError),
        ([-30, 0, 0, 0], "", pn.RulesError),
        ([0, 10**7], "", pn.RulesError),
        ([0, 1.5], "", TypeError),
        ([0, None], "", TypeError),
        ("12", "", TypeError),
        ([1, 2], None, TypeError),
        ([1, 2], "x" * 201, pn.PinochleError),
    ],
)
def test_a_refused_adjustment_changes_nothing(points, note, error):
    sheet = evening()
    with pytest.raises(error, match=r"points|note|team"):
        sheet.adjust(points, note=note)
    assert (sheet, sheet.totals) == (evening(), evening().totals)


def test_a_finished_game_takes_no_adjustment():
    sheet = evening()
    sheet.adjust([400, 0])
    with pytest.raises(pn.IllegalActionError, match="cannot add an adjustment: the game is over"):
        sheet.adjust([-400, 0])


@pytest.mark.parametrize(
    ("change", "cause"), [({"after": 2}, "from 0 to 1"), ({"points": [1]}, "4 seats"), ({"why": ""}, "'why'")]
)
def test_a_damaged_adjustment_in_a_record_is_named(change, cause):
    record = json.loads(evening().to_json())
    record["adjustments"][1] |= change
    with pytest.raises(pn.PinochleError, match=f"adjustment 2 of the score sheet.*{cause}"):
        pn.ScoreSheet.from_json(json.dumps(record))


@pytest.mark.parametrize("piles", [[31, 19], [31, None], [None, 19]])
def test_two_piles_are_the_bidding_sides_and_the_defenders(piles):
    score = pn.score_deal(**FIVE_HANDS, trick_points=piles, tricks_won=[9, None])
    assert score.points == pn.score_deal(**FIVE_HANDS, trick_points=[9, 30, 5, 1, 5]).points
    assert (score.figures["trick_points"], score.figures["tricks_won"]) == ((31, 19), (9, 6))


def test_two_piles_are_quoted_as_given_and_need_partners_that_change():
    with pytest.raises(pn.RulesError, match=r"\[31, 20\] add up to 51") as refusal:
        pn.score_deal(**FIVE_HANDS, trick_points=[31, 20])
    assert refusal.value.field == "trick_points"
    with pytest.raises(pn.RulesError, match="each of 3 seats, got"):
        pn.score_deal(bidder=1, bid=20, meld=[9, 0, 0], trick_points=[15, 10], rules="cutthroat")


def test_piles_stay_with_their_sides_when_the_partner_is_corrected():
    wrong = pn.score_deal(**FIVE_HANDS, trick_points=[31, 19])
    right = pn.ScoreEntry(pn.ScoreSheet(), {"partner": 0}, correcting=wrong).score()
    assert right == pn.score_deal(**FIVE_HANDS | {"partner": 0}, trick_points=[31, 19])


def test_any_score_is_given_again_by_its_figures(rng):
    for make in (random_rules, random_rules, random_stock_rules) * 30:
        rules = make(rng)
        score = finished_deal(rng, rules).score
        assert pn.score_deal(**score.figures, rules=rules) == score
        assert pn.ScoreEntry(pn.ScoreSheet(rules=rules), correcting=score).score() == score


def test_a_correction_keeps_the_other_lines_or_changes_nothing():
    sheet = evening()
    with pytest.raises(pn.IllegalActionError, match="the game ends at deal 1"):
        sheet.correct(0, pn.score_deal(**MADE | {"meld": [400, 22]}, rules=DOUBLE))
    with pytest.raises(pn.PinochleError, match="index must be from 0 to 0"):
        sheet.correct(1, sheet.deals[0])
    assert sheet == evening()
    sheet.correct(0, pn.score_deal(**MADE | {"bid": 60}, rules=DOUBLE))
    assert (sheet.totals[:2], sheet.lines[::2]) == ((40, 14), evening().lines[::2])


def test_an_entry_asks_only_for_what_applies_and_names_the_figure_at_fault():
    entry, asked = pn.ScoreEntry(pn.ScoreSheet(names=list("ABCDE")), {"trick_points": "31"}), []
    for answer in ("d", "b", 50, "", "2 10 4 15 0"):
        with pytest.raises(pn.PinochleError) as refusal:
            entry.answer("what?")
        asked.append(refusal.value.field)
        entry.answer(answer)
    assert asked == ["bidder", "partner", "bid", "trump", "meld"]
    assert (entry.missing, entry.score().points) == (None, (25, 56, 25, 56, 25))


def test_names_in_any_script_are_kept_and_no_text_leaves_its_line():
    names = ["山田\u3000太郎", "علی\u200cرضا", "Ann\nDeal 2: \x1b[2J"]
    sheet = pn.ScoreSheet(rules="cutthroat", names=names)
    sheet.adjust([1, 2, 3], note="one\u2028two")
    sheet.add(pn.score_deal(bidder=2, bid=20, meld=[0, 0, 99], trick_points=[5, 5, 15], rules="cutthroat"))
    text = "\n".join([*sheet.notes(), sheet.explain()])
    assert len(text.splitlines()) == 5
    assert all(part in text for part in (*names[:2], r"Ann\nDeal 2: \x1b[2J"))
    assert pn.ScoreSheet.from_json(sheet.to_json()).names == tuple(names)
