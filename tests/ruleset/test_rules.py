"""Rule sets: the presets, changing and loading them, and what is refused."""

import copy
import json
import pickle
from pathlib import Path

import pytest
from generators import (
    CHOICES,
    PRESETS,
    random_options,
    random_rules,
    random_stock_options,
    random_stock_rules,
)

import pinochle as pn
from pinochle._ruleset import bids
from pinochle._ruleset.rules import from_options, from_record

FIVE = pn.Rules.named("five-player")
DOUBLE, SINGLE, TRIPLE, TWO = map(pn.Rules.named, ("double-deck", "single-deck", "triple-deck", "two-handed"))
COLUMNS = ("five-player", "double-deck", "single-deck", "cutthroat")
MELDS = {
    "run": [15, 150, 225, 300],
    "royal_marriage": [4, 8, 12, 16],
    "marriage": [2, 4, 6, 8],
    "pinochle": [4, 30, 60, 90],
    "aces": [10, 100, 150, 200],
    "kings": [8, 80, 120, 160],
    "queens": [6, 60, 90, 120],
    "jacks": [4, 40, 60, 80],
    "dix": [1, 2, 3, 4],
}
OPTIONS = {
    "players": (5, 4, 4, 3),
    "copies": (4, 4, 2, 2),
    "nines": (False, False, True, True),
    "widow": (5, 0, 0, 3),
    "widow_shown": (False, False, False, True),
    "trump_before_widow": (True, True, True, False),
    "auction": ("open",) * 4,
    "min_bid": (40, 50, 25, 20),
    "max_opening_bid": (60, 500, 500, 500),
    "max_bid": (500,) * 4,
    "bid_steps": ([[0, 1]], [[0, 1], [60, 5]], [[0, 1]], [[0, 1]]),
    "meld_bids": (0, 50, 0, 0),
    "all_pass": ("dealer",) * 4,
    "trump_needs_marriage": (False, True, False, False),
    "partner": ("first-ace", "fixed", "fixed", "none"),
    "passing": (0, 0, 4, 0),
    "melds": (MELDS,) * 4,
    "run_cards": ("ATKQJ",) * 4,
    "run_marriage": ("used",) * 4,
    "run_extra": (0,) * 4,
    "roundhouse": ("AKQJ", "KQ", "KQ", "KQ"),
    "roundhouse_bonus": ([0] * 4,) * 4,
    "bury": ("any", "any", "any", "unmelded"),
    "follow": ("suit-or-trump", "suit", "suit", "suit"),
    "must_trump": (False, True, True, True),
    "must_head": ("never", "always", "always", "always"),
    "card_points": ({"A": 1, "T": 1, "K": 1},) * 4,
    "last_trick": (2, 2, 1, 1),
    "min_meld": (0, 20, 0, 0),
    "min_trick_points": (0, 20, 1, 1),
    "defenders_share_meld": (True,) * 4,
    "target": (240, 500, 150, 100),
    "bidder_goes_out": (False, True, True, True),
}
# Each option's default, and another value that single-deck accepts.
HOUSE_RULES = {
    "stuck_bid": (0, 17),
    "misdeal_nines": (0, 5),
    "no_marriage_meld": (False, True),
    "concede_bonus": (0, 13),
    "lead_trump": (False, True),
    "meld_needs_trick": (False, True),
    "round_up_from": (0, 5),
    "moon": (0, 77),
    "moon_adds": (False, True),
    "moon_penalty": (0, 99),
    "game_deals": (0, 7),
    "mercy": (0, 123),
    "must_bid_to_win": (False, True),
    "set_penalty": (100, 200),
    "set_share": (0, 35),
    "set_bonus": (0, 31),
    "moon_spares_meld": (False, True),
    "moon_wins": (False, True),
    "play_on_ties": (False, True),
    "win_by_lead": (0, 111),
}
LATER_DEFAULTS = {name: default for name, (default, _) in HOUSE_RULES.items()}
LATER_DEFAULTS |= {"teams": 2, "stock": 0, "meld_upgrade": "full", "concede_meld": True}
OPTIONS |= {name: (default,) * 4 for name, default in LATER_DEFAULTS.items()}
EVERY_HOUSE_RULE = {name: value for name, (_, value) in HOUSE_RULES.items()}


def house_file(tmp_path, text):
    path = tmp_path / "house.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", COLUMNS)
def test_every_option_of_a_preset(name):
    expected = {option: values[COLUMNS.index(name)] for option, values in OPTIONS.items()}
    assert json.loads(json.dumps(pn.Rules.named(name).to_dict())) == expected


def test_triple_deck_is_double_deck_with_more_of_everything():
    def best_split(row, count):
        splits = (best_split(row, part) + best_split(row, count - part) for part in range(1, count))
        return row[count - 1] if count <= 4 else max(splits)

    melds = {name: [best_split(row, count) for count in range(1, 7)] for name, row in MELDS.items()}
    changes = {"players": 6, "copies": 6, "min_bid": 75, "last_trick": 3, "roundhouse_bonus": [0] * 6}
    assert TRIPLE.to_dict() == DOUBLE.to_dict() | changes | {"melds": melds, "meld_bids": 0}
    assert (TRIPLE.deck_size, TRIPLE.hand_size, TRIPLE.total_trick_points) == (120, 20, 75)


def test_the_two_handed_preset():
    melds = {name: [10 * row[0], 20 * row[0]] for name, row in MELDS.items()} | {"pinochle": [40, 300]}
    assert TWO.to_dict() == FIVE.to_dict() | {
        "players": 2,
        "copies": 2,
        "nines": True,
        "stock": 24,
        "widow": 0,
        "partner": "none",
        "follow": "suit",
        "must_trump": True,
        "must_head": "trump-lead",
        "roundhouse": "KQ",
        "last_trick": 10,
        "round_up_from": 7,
        "target": 1000,
        "melds": melds,
        "card_points": {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2},
    }
    assert (TWO.deck_size, TWO.hand_size, TWO.total_trick_points) == (48, 12, 250)
    assert TWO.replace(stock=46).hand_size == 1


def test_new_presets_come_last_and_racehorse_is_single_deck():
    assert pn.Rules.presets() == (
        *COLUMNS[:3],
        "single-deck-classic",
        "cutthroat",
        "triple-deck",
        "two-handed",
    )
    assert pn.Rules.named("Race Horse").name == "single-deck"


def test_the_options_of_version_1_mean_the_same_game():
    old = json.loads((Path(__file__).parents[1] / "samples" / "deal-v1.json").read_text("utf-8"))["rules"]
    rules = from_record(old, 1)
    assert rules.to_dict() == old | LATER_DEFAULTS | {"meld_bids": 0}
    assert pn.Rules(**old) == rules
    with pytest.raises(pn.RulesError, match="lacks stock"):
        from_options(old)


def test_classic_is_single_deck_times_ten():
    classic = pn.Rules.named("single-deck-classic")
    assert classic == pn.Rules.named("single-deck").scaled(10)
    assert (classic.melds["run"][0], classic.min_bid, classic.target) == (150, 250, 1500)
    assert classic.bid_steps == ((0, 10),)


def test_scaling_changes_every_point_figure_and_nothing_else():
    rules = pn.Rules.named("double-deck").replace(run_extra=2, roundhouse_bonus=(1, 2, 3, 4))
    rules = rules.replace(nines=True, **EVERY_HOUSE_RULE)
    figures = "min_bid max_opening_bid max_bid run_extra last_trick min_meld min_trick_points target"
    figures += " stuck_bid concede_bonus moon moon_penalty mercy meld_bids set_bonus win_by_lead"
    assert rules.scaled(3) == rules.replace(
        **{name: 3 * getattr(rules, name) for name in figures.split()},
        bid_steps=[(0, 3), (180, 15)],
        melds={name: [3 * value for value in row] for name, row in MELDS.items()},
        roundhouse_bonus=(3, 6, 9, 12),
        card_points={"A": 3, "T": 3, "K": 3},
    )


@pytest.mark.parametrize("factor", [0, -1, 10**12, 1.5, "10", None])
def test_bad_factors_are_refused(factor):
    with pytest.raises((pn.PinochleError, TypeError)):
        FIVE.scaled(factor)


def test_the_generator_varies_every_option(rng):
    for generate, constant in [
        (random_options, {"stock"}),
        (random_stock_options, {"players", "widow", "partner", "teams", "passing"}),
    ]:
        samples = [generate(rng) for _ in range(60)]
        assert {name for name in OPTIONS if len({repr(sample[name]) for sample in samples}) == 1} == constant


def test_replace_merges_melds_and_replaces_card_points_whole():
    house = FIVE.replace(target=350, melds={"pinochle": (4, 30, 45, 60)}, card_points={"Q": 2})
    assert house.target == 350
    assert (house.melds["pinochle"], house.melds["run"]) == ((4, 30, 45, 60), (15, 150, 225, 300))
    assert pn.trick_points("AS TS KS QS", rules=house) == 2
    assert (FIVE.target, FIVE.melds["pinochle"]) == (240, (4, 30, 60, 90))


def test_rule_sets_compare_by_content():
    assert FIVE.replace(target=1).replace(target=240) == FIVE
    assert hash(FIVE.replace(card_points={"K": 1, "T": 1, "A": 1, "Q": 0})) == hash(FIVE)
    assert FIVE.replace(melds={"dix": (1, 2, 3, 5)}) != FIVE
    assert FIVE != "five-player"
    assert len({pn.Rules.named(name) for name in PRESETS}) == len(PRESETS)


def test_rule_sets_survive_repr_pickle_copy_json_and_toml(rng, tmp_path):
    for rules in [
        *map(pn.Rules.named, pn.Rules.presets()),
        *(make(rng) for make in (random_rules, random_stock_rules) * 10),
    ]:
        twins = [
            eval(repr(rules), vars(pn)),
            pickle.loads(pickle.dumps(rules)),
            copy.deepcopy(rules),
            FIVE.replace(**json.loads(json.dumps(rules.to_dict()))),
            pn.Rules.load(house_file(tmp_path, rules.to_toml())),
        ]
        assert twins == [rules] * 5
        assert {hash(twin) for twin in twins} == {hash(rules)}


def test_a_rule_set_cannot_be_changed():
    row = [4, 30, 45, 60]
    house = FIVE.replace(melds={"pinochle": row})
    row[0] = 99
    house.to_dict()["melds"].clear()
    with pytest.raises(AttributeError):
        house.target = 1
    with pytest.raises(AttributeError):
        del house.target
    with pytest.raises(TypeError):
        house.melds["run"] = row
    with pytest.raises(TypeError):
        house.card_points["A"] = 5
    assert house == FIVE.replace(melds={"pinochle": (4, 30, 45, 60)})


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "widow": 0},
        {"players": 10, "widow": 0},
        {"players": 4},
        {"copies": 0},
        {"copies": 5},
        {"copies": 7},
        {"stock": 24},
        {"teams": 1},
        {"teams": 3},
        {"teams": 4, "players": 4, "widow": 0, "partner": "fixed"},
        {"stuck_bid": 41},
        {"misdeal_nines": 5},
        {"misdeal_nines": 5, "nines": True, "copies": 1, "widow": 4},
        {"round_up_from": 10},
        {"moon": -1},
        {"mercy": -100},
        {"melds": {"run": [15] * 7}},
        {"widow": 4},
        {"widow": -5},
        {"widow": 80},
        {"partner": "fixed"},
        {"passing": 16},
        {"passing": -1},
        {"min_bid": 61},
        {"max_bid": 39},
        {"bid_steps": []},
        {"bid_steps": [(0, 0)]},
        {"bid_steps": [(0, 100)]},
        {"bid_steps": [(0, 1), (70, 5), (60, 2)]},
        {"melds": {"run": (15, 150)}},
        {"melds": {"run": (15, 150, 225, -1)}},
        {"melds": {"run": (15, 150, 225, 2**31)}},
        {"roundhouse_bonus": (4,)},
        {"run_cards": "ATJ"},
        {"run_cards": "AKQX"},
        {"run_cards": "AKKQ"},
        {"roundhouse": ""},
        {"card_points": {"X": 1}},
        {"card_points": {"A": -1}},
        {"min_trick_points": 51},
        {"last_trick": 2**31},
        {"target": 0},
    ],
    ids=str,
)
def test_an_impossible_set_is_refused_when_it_is_made(options):
    with pytest.raises(pn.RulesError, match=next(iter(options))):
        FIVE.replace(**options)


@pytest.mark.parametrize(
    "options",
    [
        *({"stock": cards} for cards in (0, 23, 48)),
        {"players": 3},
        {"partner": "fixed"},
        {"widow": 2},
        {"passing": 1},
        {"teams": 3},
        {"copies": 3},
        {"run_cards": "KQ9", "nines": False},
        {"run_cards": "KQ"},
    ],
    ids=str,
)
def test_an_impossible_set_with_a_stock_is_refused(options):
    with pytest.raises(pn.RulesError, match=next(iter(options))):
        TWO.replace(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"min_bid": 900},
        {"bid_steps": [(1000, 7)]},
        {"stuck_bid": 900},
        {"misdeal_nines": 20, "nines": False},
        {"min_trick_points": 900},
        {"roundhouse": "KQ9", "nines": False},
        {"roundhouse_bonus": [5]},
    ],
    ids=str,
)
def test_what_plays_no_part_with_a_stock_is_accepted_there(options):
    assert TWO.replace(**options).describe() == TWO.replace(nines=options.get("nines", True)).describe()
    with pytest.raises(pn.RulesError):
        SINGLE.replace(**options)


@pytest.mark.parametrize(
    ("options", "contracts"),
    [
        ({}, [41, 45, 50]),
        ({"all_pass": "redeal"}, [45, 50]),
        ({"stuck_bid": 33}, [33, 45, 50]),
        ({"stuck_bid": 41}, [41, 45, 50]),
        ({"stuck_bid": 33, "all_pass": "redeal"}, [45, 50]),
    ],
)
def test_a_contract_is_a_bid_or_what_a_stuck_dealer_takes(options, contracts):
    rules = FIVE.replace(min_bid=41, max_bid=52, bid_steps=[(0, 5)], **options)
    assert bids.least_contract(rules) == contracts[0]
    for bid in range(60):
        if bid in contracts:
            assert bids.checked_contract(rules, bid) == bid
        else:
            with pytest.raises(pn.RulesError, match=str(bid)):
                bids.checked_contract(rules, bid)


def test_a_game_with_a_stock_has_no_contract():
    with pytest.raises(pn.RulesError, match="no contract"):
        bids.checked_contract(TWO, 40)


@pytest.mark.parametrize("name", OPTIONS)
def test_a_value_of_the_wrong_kind_is_refused_by_name(name):
    nearly = 1 if isinstance(OPTIONS[name][0], bool) else True
    for value in (None, 2.5, "nonsense", [[None]], {"run": None}, nearly):
        with pytest.raises((pn.RulesError, TypeError), match=name):
            FIVE.replace(**{name: value})


def test_every_choice_is_accepted():
    for name, values in CHOICES.items():
        assert [getattr(FIVE.replace(**{name: value}), name) for value in values] == list(values)


def test_a_file_changes_its_base(tmp_path):
    path = house_file(tmp_path, 'base = "cutthroat"\ntarget = 120\n[melds]\npinochle = [5, 50]\n')
    assert pn.Rules.load(path) == pn.Rules.load(str(path))
    assert pn.Rules.load(path) == pn.Rules.named("cutthroat").replace(target=120, melds={"pinochle": (5, 50)})
    assert pn.meld_points("QS JD", "H", rules=path) == 5


def test_a_file_is_based_on_the_five_player_game_unless_it_says_otherwise(tmp_path):
    assert pn.Rules.load(house_file(tmp_path, "target = 300")) == FIVE.replace(target=300)


def test_card_points_hold_a_rank_by_any_of_its_names():
    assert all(rank in FIVE.card_points for rank in ("T", "10", "ten", pn.Rank.TEN))
    assert not any(rank in FIVE.card_points for rank in ("Q", "eight", None))


def test_an_edited_file_is_read_again(tmp_path):
    for points in (5, 6):
        path = house_file(tmp_path, f"melds.pinochle = [{points}, 30, 60, 90]")
        assert pn.meld_points("QS JD", "H", rules=path) == points


@pytest.mark.parametrize(
    "text", ["target = ", "targit = 300", 'target = "high"', 'base = "bridge"', "base = 5", "players = 4"]
)
def test_a_faulty_file_is_named(tmp_path, text):
    with pytest.raises(pn.RulesError, match=r"house\.toml"):
        pn.Rules.load(house_file(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "is empty"),
        ("target = 300\nwidow five\n", "line 2.*'widow five'"),
        ("base = “cutthroat”", "left double quotation mark"),
        ("target = " + "9" * 5000, "too many digits"),
        ("[melds]\ntarget = 300", "above \\[melds]"),
        ('base = "other.toml"', "must be a preset"),
    ],
    ids=["empty", "line", "curly", "digits", "place", "base"],
)
def test_a_slip_in_a_file_is_explained(tmp_path, text, cause):
    with pytest.raises(pn.RulesError, match=cause):
        pn.Rules.load(house_file(tmp_path, text))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "folder.toml").mkdir()
    for name in ("folder.toml", "missing.toml"):
        with pytest.raises(pn.PinochleError, match=name):
            pn.Rules.load(tmp_path / name)


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "house.toml").write_bytes(b"\xff\x00\xfe")
    with pytest.raises(pn.RulesError, match="binary"):
        pn.Rules.load(tmp_path / "house.toml")


@pytest.mark.parametrize("rules", [5, {"players": 4}, ["five-player"]], ids=str)
def test_rules_of_the_wrong_type_are_refused(rules):
    with pytest.raises(TypeError, match="rules"):
        pn.meld_points("AS", "S", rules=rules)


@pytest.mark.parametrize(
    ("melds", "hint"),
    [
        ({"roundhouse": 32}, "plus the option roundhouse_bonus"),
        ({"roundhouse": "KQ"}, "it is an option"),
        ({"double_pinochle": 45}, "a later value in its meld's row"),
    ],
)
def test_a_meld_that_has_no_row_says_where_its_value_goes(melds, hint):
    with pytest.raises(pn.RulesError, match=hint):
        pn.Rules(melds=melds)
