"""Arrays of hands and tricks: every shape and layout, and every row checked."""

import numpy as np
import pytest
import reference
from generators import PRESETS, random_hand, random_rules, rich_hand, texts

import pinochle as pn
from pinochle import batch

TRUMPS = [*"SHDC", None]  # so that TRUMPS[-1] is no trump, as in arrays
SCORERS = {
    "one trump": lambda packed, **options: batch.meld_points(packed, "H", **options),
    "no trump": lambda packed, **options: batch.meld_points(packed, None, **options),
    "a trump a row": lambda packed, **options: batch.meld_points(
        packed, np.ones(len(packed), int), **options
    ),
    "by trump": batch.meld_points_by_trump,
}


def dealt_hands(count, rules="five-player"):
    return batch.deal(count, seed=1, rules=rules).hands[:, 0].copy()


def one_by_one(packed, trump):
    points = [pn.meld_points(hand, trump) for hand in batch.unpack(packed.reshape(-1, 4))]
    return np.array(points, np.int32).reshape(packed.shape[:-1])


def unaligned(array):
    moved = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def read_only(array):
    array.flags.writeable = False
    return array


LAYOUTS = {
    "one hand": lambda packed: packed[3],
    "four axes": lambda packed: packed.reshape(2, 3, 10, 4),
    "every third": lambda packed: packed[::3],
    "backwards": lambda packed: packed[::-1],
    "suits backwards": lambda packed: packed[:, ::-1],
    "axes exchanged": lambda packed: packed.reshape(6, 10, 4).swapaxes(0, 1),
    "column-major": np.asfortranarray,
    "broadcast": lambda packed: np.broadcast_to(packed[0], (20, 4)),
    "read-only": read_only,
    "unaligned": unaligned,
    "big-endian": lambda packed: packed.astype(">u4"),
    "int64": lambda packed: packed.astype(np.int64),
    "empty": lambda packed: packed[:0],
    "empty inside": lambda packed: packed.reshape(6, 10, 4)[:, :0],
}


def test_hands_that_are_not_yet_packed_are_scored_too():
    assert batch.meld_points(["KS QS", pn.Hand("KH QH")], "S").tolist() == [4, 2]
    assert batch.meld_points_by_trump("KS QS").tolist() == [4, 2, 2, 2]
    assert batch.counts("AS AS KS").tolist() == [[0, 0, 0, 1, 0, 2], *[[0] * 6] * 3]


def test_the_packed_layout():
    packed = batch.pack(["9S AS AS", pn.Hand("JH JH JH KC KC KC KC"), ""])
    assert packed.dtype == np.uint32
    assert packed.tolist() == [[0x300001, 0, 0, 0], [0, 0x70, 0, 0xF000], [0, 0, 0, 0]]


def test_pack_unpack_and_counts_agree(rng):
    rules = pn.Rules.named("five-player").replace(nines=True, widow=6)
    hands = [rich_hand(rng, rules) for _ in range(50)]
    counts = [[[hand.count(rank + suit) for rank in reference.RANKS] for suit in "SHDC"] for hand in hands]
    packed = batch.pack([pn.Hand(hand) for hand in hands])
    assert [int.from_bytes(row.astype("<u4").tobytes(), "little") for row in packed] == [
        reference.mask(hand) for hand in hands
    ]
    assert batch.counts(packed).tolist() == counts
    assert [texts(hand) for hand in batch.unpack(packed)] == [reference.in_order(hand) for hand in hands]
    for dtype in (np.uint8, np.int64):
        assert np.array_equal(batch.pack(np.array(counts, dtype)), packed)


def test_no_hands_pack_to_no_rows():
    assert batch.pack([]).shape == (0, 4)


@pytest.mark.parametrize("count", [5, -1, 256, 2**32 + 1])
def test_an_impossible_count_is_refused_by_row(count):
    counts = np.zeros((20, 4, 6), np.int64)
    counts[13, 2, 2] = count
    with pytest.raises(pn.PinochleError, match=r"\b13\b"):
        batch.pack(counts)


def test_text_that_is_no_hand_is_refused_by_row():
    with pytest.raises(pn.NotationError, match=r"\b13\b.*ZX"):
        batch.pack(["AS"] * 13 + ["ZX"])


def assert_agrees(rng, rules, count):
    options = rules.to_dict()
    hands = [rich_hand(rng, rules) if row % 4 else random_hand(rng, rules) for row in range(count)]
    expected = np.array([[reference.meld_points(hand, trump, options) for trump in TRUMPS] for hand in hands])
    packed = batch.pack(map(pn.Hand, hands), rules=rules)
    for column, trump in enumerate(TRUMPS):
        assert batch.meld_points(packed, trump, rules=rules).tolist() == expected[:, column].tolist(), rules
    assert batch.meld_points_by_trump(packed, rules=rules).tolist() == expected[:, :4].tolist(), rules
    trumps = np.array([rng.randint(-1, 3) for _ in hands])
    assert batch.meld_points(packed, trumps, rules=rules).tolist() == expected[range(count), trumps].tolist()


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_reference(name, rng):
    assert_agrees(rng, pn.Rules.named(name), 70)


def test_random_options_agree_with_the_reference(rng):
    for _ in range(60):
        assert_agrees(rng, random_rules(rng), 19)


def test_large_meld_values_do_not_overflow(rng):
    assert_agrees(rng, pn.Rules.named("five-player").replace(melds={"run": (1, 300, 40_000, 70_000)}), 70)


def test_every_length_around_the_width_of_a_vector():
    packed = dealt_hands(35)
    expected = one_by_one(packed, "D").tolist()
    for count in range(35):
        out = np.full(35, -7, np.int32)
        batch.meld_points(packed[:count], "D", out=out[:count])
        assert out.tolist() == expected[:count] + [-7] * (35 - count)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_shape_and_layout(layout):
    packed = LAYOUTS[layout](dealt_hands(60))
    plain = np.array(packed.tolist(), np.uint32).reshape(packed.shape)
    points = batch.meld_points(packed, "S")
    assert (points.dtype, points.shape) == (np.int32, packed.shape[:-1])
    assert np.array_equal(points, one_by_one(plain, "S"))
    by_trump = np.stack([one_by_one(plain, trump) for trump in "SHDC"], axis=-1)
    assert np.array_equal(batch.meld_points_by_trump(packed), by_trump)
    assert np.array_equal(batch.pack(batch.counts(packed)), plain)


def test_a_trump_for_each_deal_is_broadcast_over_its_seats():
    hands = batch.deal(4, seed=1).hands
    expected = [one_by_one(hands[row], TRUMPS[row]).tolist() for row in range(4)]
    assert batch.meld_points(hands, np.arange(4)[:, None]).tolist() == expected


def test_out_is_filled_and_returned():
    packed = dealt_hands(30)
    for out in (np.zeros(30, np.int32), np.zeros(60, np.int32)[::2], unaligned(np.zeros(30, np.int32))):
        assert batch.meld_points(packed, "S", out=out) is out
        assert np.array_equal(out, one_by_one(packed, "S"))


def test_out_may_share_memory_with_the_hands():
    packed = dealt_hands(100)
    expected = one_by_one(packed, "S")
    out = packed.view(np.int32).reshape(-1)[-100:]
    assert np.array_equal(batch.meld_points(packed, "S", out=out), expected)


@pytest.mark.parametrize(
    "out",
    [
        np.zeros(29, np.int32),
        np.zeros((30, 1), np.int32),
        np.zeros(30, np.int8),
        read_only(np.zeros(30, np.int32)),
        [],
    ],
    ids=["short", "two axes", "narrow", "read-only", "list"],
)
def test_an_unfit_out_is_refused_and_untouched(out):
    with pytest.raises((pn.PinochleError, TypeError), match="out"):
        batch.meld_points(dealt_hands(30), "S", out=out)
    assert not np.any(out)


@pytest.mark.parametrize("scorer", SCORERS)
def test_every_wrong_bit_is_found_in_every_lane(scorer):
    """Alone in a suit, only the lowest bit of a nibble from jack to ace is a card of the five-player deck."""
    for suit in range(4):
        for bit in sorted(set(range(32)) - {4, 8, 12, 16, 20}):
            packed, row = dealt_hands(70), 33 + (bit + 9 * suit) % 37
            packed[row, suit] = 1 << bit
            with pytest.raises(pn.PinochleError, match=rf"\b{row}\b"):
                SCORERS[scorer](packed)


@pytest.mark.parametrize("call", [batch.counts, batch.unpack])
@pytest.mark.parametrize("word", [0x2, 0x50, 0xB00000, 1 << 24, 1 << 31])
def test_a_malformed_mask_cannot_be_unpacked(call, word):
    packed = dealt_hands(20)
    packed[13, 3] = word
    with pytest.raises(pn.PinochleError, match=r"\b13\b"):
        call(packed)


@pytest.mark.parametrize("scorer", SCORERS)
@pytest.mark.parametrize(("cards", "rules"), [("9C", "five-player"), ("AH AH AH", "single-deck")])
def test_a_card_outside_the_deck_is_refused_by_row(scorer, cards, rules):
    packed = dealt_hands(40, rules)
    packed[13] = batch.pack([cards])[0]
    with pytest.raises(pn.RulesError, match=rf"\b13\b.*{cards[:2]}"):
        SCORERS[scorer](packed, rules=rules)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_the_first_bad_row_is_named_on_any_number_of_threads(threads):
    packed = np.zeros((600_000, 4), np.uint32)
    packed[[299_999, 300_001, 599_999], 1] = 2
    with pytest.raises(pn.PinochleError, match=r"\b299,?999\b"):
        batch.meld_points(packed, "S", threads=threads)


@pytest.mark.parametrize(
    "packed",
    [
        np.zeros((5, 3), np.uint32),
        np.zeros((), np.uint32),
        np.full((5, 4), 16.5),
        np.full((5, 4), 2**32 + 16),
        np.full((5, 4), 16 - 2**32),
        np.full((5, 4), None),
        [[0, 0, 0, 0], [0]],
        None,
    ],
    ids=["three suits", "scalar", "floats", "too large", "negative", "objects", "ragged", "None"],
)
def test_what_is_not_packed_hands_is_refused(packed):
    for call in (SCORERS["one trump"], batch.meld_points_by_trump, batch.counts, batch.unpack):
        with pytest.raises((pn.PinochleError, TypeError)):
            call(packed)


@pytest.mark.parametrize("trump", [4, -2, 256, 2**32])
def test_a_bad_trump_is_refused_by_row(trump):
    trumps = np.zeros(40, np.int64)
    trumps[13] = trump
    with pytest.raises(pn.PinochleError, match=r"\b13\b"):
        batch.meld_points(dealt_hands(40), trumps)
    with pytest.raises(pn.PinochleError, match=r"\b13\b"):
        batch.trick_winners(np.zeros((40, 4), int), trumps)


@pytest.mark.parametrize(
    "trump", ["X", 4, 1.5, np.zeros(7, int), np.full(40, 0.5)], ids=lambda trump: str(trump)[:9]
)
def test_what_is_not_a_trump_is_refused(trump):
    with pytest.raises((pn.PinochleError, TypeError)):
        batch.meld_points(dealt_hands(40), trump)


@pytest.mark.parametrize("players", range(1, 9))
def test_trick_winners_agree_with_the_reference(players):
    numbers = np.random.default_rng(players)
    cards, trumps = numbers.integers(0, 24, (200, players)), numbers.integers(-1, 4, 200)
    tricks = [[reference.RANKS[card % 6] + "SHDC"[card // 6] for card in row] for row in cards]
    assert batch.trick_winners(cards, trumps).tolist() == [
        reference.trick_winner(trick, TRUMPS[trump]) for trick, trump in zip(tricks, trumps, strict=True)
    ]
    for trump in ("D", None):
        expected = [reference.trick_winner(trick, trump) for trick in tricks]
        for same in (
            cards.astype(np.uint8),
            np.asfortranarray(cards),
            cards.tolist(),
            cards.reshape(2, 100, -1),
        ):
            assert batch.trick_winners(same, trump).ravel().tolist() == expected


def test_no_tricks_have_no_winners():
    assert batch.trick_winners(np.zeros((0, 5), int), "S").shape == (0,)


@pytest.mark.parametrize("card", [24, -1, 256, 2**32])
def test_a_bad_card_in_a_trick_is_refused_by_row(card):
    cards = np.tile(np.arange(5), (40, 1))
    cards[13, 4] = card
    with pytest.raises(pn.PinochleError, match=r"\b13\b"):
        batch.trick_winners(cards, "S")


def test_tricks_without_cards_are_refused():
    with pytest.raises(pn.PinochleError):
        batch.trick_winners(np.zeros((3, 0), int), "S")


def test_results_do_not_depend_on_the_number_of_threads():
    cards = np.random.default_rng(1).integers(0, 24, (300_001, 4), np.uint8)

    def results(threads):
        dealt = batch.deal(100_001, seed=3, threads=threads)
        return [
            dealt.hands,
            dealt.widow,
            batch.meld_points(dealt.hands, "S", threads=threads),
            batch.meld_points(dealt.hands, np.arange(5) - 1, threads=threads),
            batch.meld_points_by_trump(dealt.hands, threads=threads),
            batch.pack(batch.counts(dealt.hands, threads=threads), threads=threads),
            batch.trick_winners(cards, "S", threads=threads),
        ]

    alone = results(1)
    for threads in (2, 7):
        assert list(map(np.array_equal, results(threads), alone)) == [True] * len(alone)


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2", True])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises((pn.PinochleError, TypeError), match="threads"):
        batch.meld_points(dealt_hands(3), "S", threads=threads)
