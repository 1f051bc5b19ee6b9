"""Rule sets: the presets, changing and loading them, and what is refused."""

import copy
import json
import pickle

import pytest
from generators import CHOICES, PRESETS, random_options, random_rules

import pinochle as pn

FIVE = pn.Rules.named("five-player")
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


def house_file(tmp_path, text):
    path = tmp_path / "house.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", COLUMNS)
def test_every_option_of_a_preset(name):
    expected = {option: values[COLUMNS.index(name)] for option, values in OPTIONS.items()}
    assert json.loads(json.dumps(pn.Rules.named(name).to_dict())) == expected


def test_classic_is_single_deck_times_ten():
    classic = pn.Rules.named("single-deck-classic")
    assert classic == pn.Rules.named("single-deck").scaled(10)
    assert (classic.melds["run"][0], classic.min_bid, classic.target) == (150, 250, 1500)
    assert classic.bid_steps == ((0, 10),)


def test_scaling_changes_every_point_figure_and_nothing_else():
    rules = pn.Rules.named("double-deck").replace(run_extra=2, roundhouse_bonus=(1, 2, 3, 4))
    figures = "min_bid max_opening_bid max_bid run_extra last_trick min_meld min_trick_points target"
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
    samples = [random_options(rng) for _ in range(60)]
    assert all(len({repr(sample[name]) for sample in samples}) > 1 for name in OPTIONS)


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


def test_rule_sets_survive_repr_pickle_copy_and_json(rng):
    for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(20))]:
        twins = [
            eval(repr(rules), vars(pn)),
            pickle.loads(pickle.dumps(rules)),
            copy.deepcopy(rules),
            FIVE.replace(**json.loads(json.dumps(rules.to_dict()))),
        ]
        assert twins == [rules] * 4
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
    ("options", "suggestion"),
    [
        ({"targit": 300}, "target"),
        ({"must_head": "allways"}, "always"),
        ({"melds": {"pinocle": (1, 2, 3, 4)}}, "pinochle"),
    ],
)
def test_a_misspelling_gets_a_suggestion(options, suggestion):
    with pytest.raises(pn.RulesError, match=f"did you mean '{suggestion}'"):
        FIVE.replace(**options)


def test_a_misspelt_preset_gets_a_suggestion():
    with pytest.raises(pn.RulesError, match="did you mean 'double-deck'"):
        pn.meld_points("", "S", rules="dubble-deck")


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "widow": 0},
        {"players": 10, "widow": 0},
        {"players": 4},
        {"copies": 0},
        {"copies": 5},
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
