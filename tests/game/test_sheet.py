"""The running score of a game, and who wins it."""

import copy
import dataclasses
import json
import pickle

import pytest
from generators import finished_deal, random_rules

import pinochle as pn

EXAMPLE = {
    "bidder": 0,
    "partner": 2,
    "bid": 55,
    "meld": [25, 4, 6, 0, 10],
    "trick_points": [20, 5, 10, 5, 10],
}


def sheet_after(meld, **options):
    """One cutthroat deal in which seat 0 bids 20, and the seats take 15, 5 and 5 in tricks."""
    rules = pn.Rules.named("cutthroat").replace(**options)
    sheet = pn.ScoreSheet(rules=rules)
    sheet.add(pn.score_deal(bidder=0, bid=20, meld=meld, trick_points=[15, 5, 5], rules=rules))
    return sheet


def test_totals_follow_the_deals_up_and_back():
    sheet, made = pn.ScoreSheet(), pn.score_deal(**EXAMPLE)
    lost = pn.score_deal(**EXAMPLE | {"bid": 70})
    assert (sheet.deals, sheet.totals, sheet.winners, sheet.names) == ((), (0,) * 5, (), ())
    sheet.add(made)
    sheet.add(lost)
    assert (sheet.deals, sheet.totals) == ((made, lost), (-9, 68, -9, 68, 68))
    assert sheet.undo() == lost
    assert sheet.totals == made.points
    sheet.undo()
    with pytest.raises(pn.IllegalActionError, match="no deals"):
        sheet.undo()


@pytest.mark.parametrize(
    ("meld", "bidder_goes_out", "winners"),
    [
        ([84, 94, 0], True, ()),
        ([85, 0, 0], True, (0,)),  # exactly the target
        ([10, 95, 0], False, (1,)),
        ([10, 95, 95], True, (1, 2)),
        ([10, 95, 96], True, (2,)),
        ([85, 120, 0], False, (1,)),
        ([85, 120, 0], True, (0,)),
        ([85, 95, 0], False, (0, 1)),
        ([85, 95, 0], True, (0,)),
        ([0, 95, 0], True, (1,)),
    ],
)
def test_winners(meld, bidder_goes_out, winners):
    assert sheet_after(meld, bidder_goes_out=bidder_goes_out).winners == winners


def test_of_a_bidding_side_that_goes_out_only_the_highest_wins():
    rules = pn.Rules(bidder_goes_out=True, target=90)
    sheet = pn.ScoreSheet(rules=rules)
    sheet.add(pn.score_deal(**EXAMPLE, rules=rules))
    sheet.add(
        pn.score_deal(bidder=1, partner=2, bid=40, meld=[99, 40, 0, 0, 0], trick_points=[10] * 5, rules=rules)
    )
    assert (sheet.totals, sheet.winners) == ((190, 94, 121, 163, 163), (2,))


def test_a_finished_game_takes_no_deal_until_one_is_taken_back():
    sheet = sheet_after([85, 0, 0])
    with pytest.raises(pn.IllegalActionError, match="the game is over"):
        sheet.add(sheet.deals[0])
    assert sheet.totals == (100, 5, 5)
    sheet.undo()
    assert sheet.winners == ()


@pytest.mark.parametrize(
    "score",
    [
        sheet_after([0, 0, 0]).deals[0],
        pn.score_deal(**EXAMPLE, rules=pn.Rules(min_meld=20)),
        pn.score_deal(bidder=None, rules=pn.Rules(all_pass="redeal")),
        dataclasses.replace(pn.score_deal(**EXAMPLE), points=(240, 0, 0, 0, 0)),
        dataclasses.replace(pn.score_deal(**EXAMPLE), bidding_side=(1,)),
    ],
)
def test_a_score_that_these_rules_would_not_give_is_refused(score):
    sheet = pn.ScoreSheet()
    with pytest.raises(pn.RulesError, match="does not fit"):
        sheet.add(score)
    assert sheet == pn.ScoreSheet()


def test_a_deal_that_is_not_over_has_no_score_to_add():
    with pytest.raises(TypeError, match="until it is over"):
        pn.ScoreSheet().add(pn.Deal(seed=1).score)


def test_every_refereed_deal_fits_a_sheet_and_its_record(rng):
    for _ in range(150):
        rules = random_rules(rng)
        sheet, score = pn.ScoreSheet(rules=rules), finished_deal(rng, rules).score
        sheet.add(score)
        assert pn.ScoreSheet.from_json(sheet.to_json()).deals == (score,)


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("Ann", TypeError),
        ({"Ann", "Bob", "Cy"}, TypeError),
        (["Ann", "Bob", 3], TypeError),
        (["Ann", "Bob"], pn.RulesError),
        (["Ann", "Bob", "Ann"], pn.PinochleError),
        (["Ann", "Bob", " "], pn.PinochleError),
        (["Ann", "Bob", "C" * 41], pn.PinochleError),
    ],
)
def test_bad_names(names, error):
    with pytest.raises(error, match="name"):
        pn.ScoreSheet(rules="cutthroat", names=names)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda sheet: pickle.loads(pickle.dumps(sheet))])
def test_a_copy_is_equal_and_independent(clone):
    sheet = sheet_after([10, 0, 0])
    other = clone(sheet)
    assert other == sheet
    other.undo()
    assert other != sheet
    assert len(sheet.deals) == 1


def test_rules_and_names_are_part_of_equality():
    assert pn.ScoreSheet() != pn.ScoreSheet(names=list("ABCDE"))
    assert pn.ScoreSheet() != pn.ScoreSheet(rules=pn.Rules(target=100))


def test_to_dict_is_json():
    fields = json.loads(json.dumps(sheet_after([85, 0, 0]).to_dict()))
    assert (fields["totals"], fields["winners"], fields["deals"][0]["made"]) == ([100, 5, 5], [0], True)
