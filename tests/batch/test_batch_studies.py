"""Rating many hands, playing given cards, and columns for data frames."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from generators import PRESETS, random_rules, random_stock_rules

import pinochle as pn
from pinochle import batch
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer

# Eight words, of which the second four are in use.
SIX_ACES = "AS AS AS AS AS AS AH AH AH AH AH KH QH TD TD JD JD QS JC JC"


class Own:
    def act(self, view):
        return RulePlayer().act(view)


class Pickling(ThreadPoolExecutor):
    """Sends each task as another process would get it, and keeps their sizes."""

    def __init__(self):
        super().__init__(2)
        self.sizes = []

    def submit(self, *job):
        self.sizes.append(len(sent := pickle.dumps(job)))
        return super().submit(*pickle.loads(sent))


def first_hands(count, rules="five-player"):
    return batch.deal(count, rules=rules, seed=2).hands[:, 0]


def assert_equals_single_calls(hands, samples, **options):
    table = batch.hand_strength(hands, samples, seed=5, **options)
    singles = [pn.hand_strength(hand, samples, seed=5, **options).values() for hand in batch.unpack(hands)]
    assert table.total.tolist() == [[suit.total.mean for suit in suits] for suits in singles]
    assert table.error.tolist() == [[suit.total.error for suit in suits] for suits in singles]


def given(dealt, **options):
    return batch.play(hands=dealt.hands, widow=dealt.widow, stock=dealt.stock, **options)


# Strength


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("samples", [1, 7, 333])
def test_each_row_equals_the_single_call(rules, samples):
    assert_equals_single_calls(first_hands(5, rules), samples, rules=rules)


def test_each_row_equals_the_single_call_under_any_rules(rng):
    for _ in range(25):
        rules = random_rules(rng)
        players = [rng.choice([RulePlayer(), RandomPlayer(), LearnedPlayer(slip=0.1)]) for _ in range(8)]
        hands = first_hands(3, rules)
        assert_equals_single_calls(hands, rng.randint(2, 50), rules=rules, players=players[: rules.players])


def test_players_in_python_rate_hands_too():
    assert_equals_single_calls(first_hands(4, "cutthroat"), 2, rules="cutthroat", players=Own())


def test_the_largest_melds_keep_their_errors_exact():
    rules = pn.Rules(melds={name: [10**6] * 4 for name in pn.Rules().melds})
    assert_equals_single_calls(first_hands(2), 3000, rules=rules, players=RulePlayer())


def test_threads_and_executors_change_nothing():
    hands, seen = first_hands(300), []
    options = {"players": RulePlayer(), "seed": 1}
    table = batch.hand_strength(hands, 77, threads=1, progress=lambda *at: seen.append(at), **options)
    assert seen == sorted(seen)
    assert seen[-1] == (300 * 77, 300 * 77)
    assert batch.hand_strength(hands, 77, threads=3, **options) == table
    with Pickling() as pool:
        assert batch.hand_strength(hands, 77, executor=pool, **options) == table
    assert len(pool.sizes) > 1


def test_hands_of_any_shape_and_as_text():
    hands = batch.deal(2, seed=1).hands
    table = batch.hand_strength(hands, 3, seed=1)
    assert table.total.shape == table.error.shape == (2, 5, 4)
    assert batch.hand_strength(batch.unpack(hands), 3, seed=1) == table
    one = batch.hand_strength(str(batch.unpack(hands[1, 2])), 3, seed=1)
    assert np.array_equal(one.total, table.total[1, 2])
    assert batch.hand_strength(hands[:0], 3).total.shape == (0, 5, 4)
    assert batch.hand_strength([], 3).total.shape == (0, 4)


def test_a_table_is_a_result():
    table = batch.hand_strength(first_hands(2), 1)
    assert (
        pickle.loads(pickle.dumps(table)) == table == batch.hand_strength(first_hands(2), 1, seed=table.seed)
    )
    plain = json.loads(json.dumps(table.to_dict(), allow_nan=False))
    assert plain == {
        "total": table.total.tolist(),
        "error": [[None] * 4] * 2,
        "samples": 1,
        "seed": table.seed,
    }


def test_the_first_row_that_is_no_dealt_hand_is_named_before_any_work():
    hands = batch.deal(2, seed=1).hands.astype(np.int64)
    for row, words, error, message in [
        ((1, 4), [-1, 0, 0, 0], pn.NotationError, r"row \(1, 4\): \[-0x0*1, .* is a malformed mask"),
        ((1, 1), batch.pack("AS KS"), pn.RulesError, r"row \(1, 1\): a five-player hand has 15 cards, got 2"),
        ((0, 3), batch.pack("9S"), pn.RulesError, r"row \(0, 3\): .*9S"),
    ]:
        hands[row] = words
        with pytest.raises(error, match=message):
            batch.hand_strength(hands, 10**12)


def test_what_cannot_be_rated():
    with pytest.raises(pn.RulesError, match="no contract"):
        batch.hand_strength(first_hands(0, "two-handed"), rules="two-handed")
    with pytest.raises(pn.PinochleError, match="samples must be from 1"):
        batch.hand_strength(first_hands(1), 0)
    with pytest.raises(pn.PinochleError, match="in all"):
        batch.hand_strength(first_hands(2), 10**15)


# Given cards


@pytest.mark.parametrize("rules", pn.Rules.presets())
@pytest.mark.parametrize(("player", "count"), [(RandomPlayer(), 75), (LearnedPlayer(), 75), (Own(), 4)])
def test_given_cards_are_played_as_the_numbered_deals_are(rules, player, count):
    options = {"first": 11, "rules": rules, "seed": 3}
    rows = batch.play(count, players=player, **options)
    assert np.array_equal(given(batch.deal(count, **options), players=player, **options), rows)


def test_given_cards_under_any_rules(rng):
    for make in [random_rules, random_stock_rules] * 10:
        options = {"rules": make(rng), "seed": 1}
        assert np.array_equal(given(batch.deal(20, **options), **options), batch.play(20, **options))


def test_the_cards_that_are_given_are_the_ones_played():
    deal = pn.Deal(seed=8)
    hands = [str(hand) for hand in reversed(deal.hands)]
    row = batch.play(hands=hands, widow=deal.widow, first=2, players=RulePlayer())
    deal = pn.Deal.from_hands(hands, deal.widow, 2)
    while not deal.is_over:
        deal.apply(RulePlayer().act(deal.view(deal.turn)))
    assert (row.shape, tuple(row["points"])) == ((), deal.score.points)


def test_a_worker_is_sent_only_its_own_cards():
    dealt = batch.deal(30_000, rules="double-deck", seed=1)
    with Pickling() as pool:
        rows = batch.play(hands=dealt.hands, rules="double-deck", executor=pool)
    assert np.array_equal(rows, batch.play(30_000, rules="double-deck", seed=1))
    assert sum(pool.sizes) < 2 * dealt.hands.nbytes
    assert len(pool.sizes) > 2


def test_given_deals_of_any_shape():
    dealt = batch.deal(6, seed=1)
    rows = batch.play(hands=dealt.hands.reshape(2, 3, 5, 4).astype(">i8"), widow=dealt.widow.reshape(2, 3, 4))
    assert np.array_equal(rows, batch.play(6, seed=1).reshape(2, 3))
    assert batch.play(hands=dealt.hands[:0], widow=dealt.widow[:0]).shape == (0,)


@pytest.mark.parametrize("player", [RulePlayer(), Own()])
@pytest.mark.parametrize(
    ("rules", "spoil", "message"),
    [
        ("five-player", lambda dealt: dealt.hands[2, 1].fill(0), "seat 1 must have 15 cards, got 0"),
        ("five-player", lambda dealt: dealt.widow[2].fill(0), "the widow must have 5 cards"),
        ("five-player", lambda dealt: dealt.hands[2, 1].fill(2), "malformed mask"),
        ("triple-deck", lambda dealt: np.copyto(dealt.hands[2], dealt.hands[2, 0].copy()), "seventh|copies"),
        ("single-deck", lambda dealt: np.copyto(dealt.hands[2, 3], dealt.hands[1, 3]), "copies"),
        ("two-handed", lambda dealt: dealt.stock[2].fill(5), "copies"),
        ("two-handed", lambda dealt: dealt.stock[2, 7:8].fill(24), "0 to 23, and the one at index 7 is not"),
    ],
)
def test_a_row_that_is_not_the_deck_is_named(player, rules, spoil, message):
    spoil(dealt := batch.deal(4, rules=rules, seed=1))
    with pytest.raises(pn.PinochleError, match=f"^row 2: .*({message})"):
        given(dealt, rules=rules, players=player)


def test_a_bad_row_far_into_a_run_has_its_own_number():
    dealt = batch.deal(9000, seed=1)
    dealt.widow[[7001, 8999]] = 0
    with pytest.raises(pn.RulesError, match=r"^row 7001: "):
        given(dealt, threads=2)


def test_cards_that_do_not_fit_the_call():
    five, two = batch.deal(3, seed=1), batch.deal(3, rules="two-handed", seed=1)
    for arguments, message in [
        ({"n": 3, "hands": five.hands}, "not both"),
        ({"n": 3, "widow": five.widow}, "give hands="),
        ({"hands": five.hands}, "give it as widow="),
        ({"hands": five.hands[:, :4], "widow": five.widow}, r"need 5 hands in each deal.*\(3, 4, 4\)"),
        ({"hands": five.hands, "widow": five.widow[:2]}, r"widow must have a row for each deal.*\(3, 4\)"),
        ({"hands": five.hands, "widow": five.widow, "stock": two.stock}, "have no stock"),
        ({"hands": two.hands, "rules": "two-handed"}, "give it as stock="),
        ({"hands": two.hands, "stock": two.stock[:2], "rules": "two-handed"}, "stock must have a row"),
    ]:
        with pytest.raises(pn.PinochleError, match=message):
            batch.play(**arguments)
    with pytest.raises(TypeError, match="give n"):
        batch.play()


# The new games


def test_every_function_takes_hands_of_eight_words():
    hand, rules = pn.Hand(SIX_ACES), "triple-deck"
    packed = batch.pack([hand], rules=rules)
    assert packed[0, 4:].any()
    assert batch.unpack(packed) == [hand]
    assert np.array_equal(batch.pack(batch.counts(packed), rules=rules), packed)
    melds = [pn.meld_points(hand, suit, rules=rules) for suit in pn.Suit]
    assert batch.meld_points_by_trump(packed, rules=rules).tolist() == [melds]
    assert batch.meld_points(packed, [0, 1, 2, 3], rules=rules).tolist() == melds
    assert batch.trick_winners([4, 5, 5, 5, 5, 5], None) == 1
    assert_equals_single_calls(packed, 40, rules=rules)
    assert batch.hand_strength([SIX_ACES], 9, rules=rules, seed=1) == batch.hand_strength(
        packed, 9, rules=rules, seed=1
    )


def test_four_words_serve_in_the_triple_deck_for_hands_that_fit_them():
    hands = batch.deal(200, rules="triple-deck", seed=1).hands
    hands = hands[~hands[..., 4:].any(axis=(1, 2))][:5]
    options = {"rules": "triple-deck", "seed": 1}
    assert np.array_equal(batch.play(hands=hands[..., :4], **options), batch.play(hands=hands, **options))
    assert batch.hand_strength(hands[..., :4], 2, **options) == batch.hand_strength(hands, 2, **options)


def test_two_handed_rows_have_no_bidder():
    rows = batch.play(50, rules="two-handed", seed=1)
    assert all((rows[name] == -1).all() for name in ("bid", "bidder", "partner"))
    assert not any(rows[name].any() for name in ("made", "conceded", "passed_out", "bidding_side"))
    assert (rows["trick_points"].sum(axis=1) == 250).all()
    assert np.array_equal(rows["trump"], batch.deal(50, rules="two-handed", seed=1).stock[:, -1] // 6)


# Columns


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("rules", ["five-player", "two-handed", pn.Rules(moon=100)])
def test_columns_make_a_data_frame(library, rules):
    rows = batch.play(40, rules=rules, seed=1)
    frame = pytest.importorskip(library).DataFrame(batch.columns(rows))
    assert frame.shape == (40, sum(rows[name][0].size for name in rows.dtype.names))
    assert frame["points_1"].to_list() == rows["points"][:, 1].tolist()
    assert frame["bidder"].to_list() == rows["bidder"].tolist()
    assert frame["bidding_side_0"].to_numpy().dtype == bool


def test_columns_of_tables_mappings_and_other_shapes():
    table = batch.hand_strength(batch.deal(2, seed=1).hands, 2, seed=1)
    flat = batch.columns(table)
    assert list(flat) == [f"{name}_{suit}" for name in ("total", "error") for suit in range(4)]
    assert flat["total_2"][7] == table.total[1, 2, 2]
    copies = batch.counts(first_hands(3))
    assert np.array_equal(batch.columns({"held": copies, "id": [1, 2, 3]})["held_1_5"], copies[:, 1, 5])
    rows = batch.play(6, seed=1)
    assert batch.columns(rows.reshape(2, 3))["bid"].tolist() == rows["bid"].tolist()
    assert batch.columns(rows[4])["meld_0"].tolist() == [rows["meld"][4, 0]]
    assert batch.columns(rows[:0])["made"].shape == (0,)
    assert not any(np.shares_memory(column, rows) for column in batch.columns(rows).values())


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        (np.zeros(3), TypeError, "expected the rows of batch.play"),
        ({"a": [1], "b": [1, 2]}, pn.PinochleError, "one length"),
        ({"a": 1}, pn.PinochleError, "one length"),
        ({"a": [[1]], "a_0": [1]}, pn.PinochleError, "'a_0'"),
    ],
)
def test_what_has_no_columns(rows, error, message):
    with pytest.raises(error, match=message):
        batch.columns(rows)
