"""What a rule set says to people: near names, advice on what would fit, and its description."""

import re

import pytest
from generators import CHOICES, random_rules, random_stock_rules
from test_rules import DOUBLE, EVERY_HOUSE_RULE, FIVE, OPTIONS, SINGLE, TRIPLE, TWO

import pinochle as pn
from pinochle._ruleset import bids


@pytest.mark.parametrize(
    ("options", "suggestion"),
    [
        ({"targit": 300}, "target"),
        ({"mono": 300}, "moon"),
        ({"misdeal": 5}, "misdeal_nines"),
        ({"must_head": "allways"}, "always"),
        ({"melds": {"pinocle": (1, 2, 3, 4)}}, "pinochle"),
    ],
)
def test_a_misspelling_gets_a_suggestion(options, suggestion):
    with pytest.raises(pn.RulesError, match=f"did you mean '{suggestion}'"):
        FIVE.replace(**options)


@pytest.mark.parametrize(
    "name", ["max_meld", "min_players", "trump", "dealer", "no_trump", "min", "bid_bonus"]
)
def test_another_word_gets_the_choices_and_no_guess(name):
    with pytest.raises(pn.RulesError, match="choose from players, copies"):
        FIVE.replace(**{name: 1})


@pytest.mark.parametrize("name", ["three-handed", "six-handed", "quadruple-deck", "four-player"])
def test_another_game_is_not_taken_for_a_preset(name):
    with pytest.raises(pn.RulesError, match="choose from five-player"):
        pn.Rules.named(name)


def test_a_misspelt_preset_gets_a_suggestion():
    with pytest.raises(pn.RulesError, match="did you mean 'double-deck'"):
        pn.meld_points("", "S", rules="dubble-deck")


@pytest.mark.parametrize(
    ("rules", "options", "advice"),
    [
        (DOUBLE, {"players": 6}, "try widow = 2 or 8, or nines = true (96 cards), or copies = 3 (60 cards)"),
        (DOUBLE, {"players": 5}, "try partner = 'first-ace'"),
        (DOUBLE, {"players": 2}, "'two-handed'"),
        (DOUBLE, {"copies": 6}, "'triple-deck'"),
        (TRIPLE, {"teams": 4}, "try teams = 2 or 3"),
        (TWO, {"copies": 1}, "try stock = 12"),
        (FIVE, {"min_bid": 75}, "raise max_opening_bid to at least 75"),
    ],
)
def test_a_refusal_says_what_would_fit(rules, options, advice):
    with pytest.raises(pn.RulesError, match=re.escape(advice)):
        rules.replace(**options)


def test_minimums_out_of_reach_get_notes_whose_advice_settles_them():
    assert [pn.Rules.named(name).notes() for name in pn.Rules.presets()] == [()] * 7
    for rules, named in [
        (DOUBLE.replace(players=8), ["min_bid", "min_meld"]),
        (DOUBLE.replace(players=8, teams=4), ["min_bid", "min_meld", "min_trick_points"]),
        (SINGLE.replace(players=8).scaled(10), ["min_bid"]),
    ]:
        advice = dict(re.findall(r"try (\w+) = (\d+)", " ".join(rules.notes())))
        assert list(advice) == named
        fitted = rules.replace(**{name: int(figure) for name, figure in advice.items()})
        assert (fitted.notes(), bids.least_bid(fitted)) == ((), fitted.min_bid)


def test_the_description_changes_with_every_option_that_plays_a_part():
    base = FIVE.replace(nines=True, widow=6, players=6, trump_needs_marriage=True, moon=200)
    changes = [{name: value} for name, value in EVERY_HOUSE_RULE.items()]
    changes += [{name: value} for name, values in CHOICES.items() for value in values if name != "roundhouse"]
    changes += [
        {"partner": name} for name in ("left-neighbour", "fixed", "none", "called-left", "called-right")
    ]
    changes += [
        {name: getattr(base, name) + 1} for name in OPTIONS if re.match("m(in|ax)_|last|tar|pas", name)
    ]
    changes += [
        {"players": 5},
        {"copies": 3},
        {"widow": 0},
        {"partner": "fixed", "teams": 3},
        {"run_extra": 2},
    ]
    changes += [{"bid_steps": steps} for steps in ([(0, 5)], [(0, 1), (60, 5)])]
    changes += [{"roundhouse_bonus": [4] * 4, "roundhouse": ranks} for ranks in ("KQ", "AKQJ")]
    changes += [{"run_cards": "AKQ"}, {"card_points": {"9": 1}}, {"melds": {"dix": [0] * 4}}]
    sets = {base.replace(**change) for change in changes}
    sets |= {TWO.replace(meld_upgrade=value) for value in ("full", "difference", "none")}
    sets -= {base.replace(meld_upgrade=value) for value in ("difference", "none")}
    assert len({rules.describe() for rules in sets}) == len(sets) > 50


def test_the_description_gives_the_figures_and_leaves_out_the_rest():
    words = SINGLE.replace(**EVERY_HOUSE_RULE).describe()
    for phrase in ("contract at 17", "5 nines", "13 each", "scores 77 plus", "loses 99", "7 deals", "-123"):
        assert phrase in words
    assert "15/150;" in words
    assert not re.search("widow|moon|dix|stock|misdeal", DOUBLE.describe())
    assert not re.search("bid|moon|contract", TWO.replace(**EVERY_HOUSE_RULE).describe())


def test_any_description_is_whole_sentences(rng):
    for make in (random_rules, random_stock_rules) * 50:
        for paragraph in make(rng).describe().split("\n\n"):
            assert re.fullmatch(r"[A-Z][^\n{}\[\]_]*\.", paragraph)
            assert not re.search(r"  | [,.;]|\. [a-z]|None", paragraph)
