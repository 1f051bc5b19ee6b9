"""`review`, and the command of that name."""

import json
import pickle
from pathlib import Path

import pytest
from generators import finished_deal, random_rules

import pinochle as pn
from pinochle._cli import main
from pinochle.players import LearnedPlayer, RulePlayer

SAMPLES = Path(__file__).parents[1] / "samples"


def played(rules, actions=(), player=RulePlayer(), seed=7, until=None):  # noqa: B008
    deal = pn.Deal(seed=seed, rules=rules)
    for action in actions:
        deal.apply(action)
    while not deal.is_over and len(deal.actions) != until:
        deal.apply(player.act(deal.view(deal.turn)))
    return deal


def replayed(deal):
    """Each position, with its index and the action taken there."""
    deal = deal.copy()
    for index in reversed(range(len(deal.actions))):
        action = deal.undo()
        yield index, deal, action


def test_there_is_a_note_for_each_decision_with_a_choice(rng):
    for rules in [pn.Rules.named("single-deck"), *(random_rules(rng) for _ in range(3))]:
        deal, calls = finished_deal(rng, rules), []
        seat, before = deal.bidder or 0, deal.copy()
        notes = pn.review(
            deal, seat, effort=100, seed=1, progress=lambda *each, calls=calls: calls.append(each)
        )
        choices = {
            index: (action, at.legal_actions())
            for index, at, action in replayed(deal)
            if at.turn == seat and len(at.legal_actions()) > 1
        }
        assert [note.index for note in notes] == sorted(choices) != []
        for note in notes:
            assert note.action == choices[note.index][0]
            assert note.best in choices[note.index][1]
            assert note.loss.mean > 0 if note.best != note.action else note.loss.mean == 0
        assert (deal, calls[-1]) == (before, (len(notes), len(notes)))
        assert pickle.loads(pickle.dumps(notes)) == notes


def test_a_wild_bid_is_the_costliest_mistake():
    notes = pn.review(played("cutthroat", ["bid 200"], until=20), 1, effort=2000, seed=1)
    worst = max(notes, key=lambda note: note.loss.mean)
    assert (worst.index, worst.is_mistake) == (0, True)
    assert 170 < worst.loss.mean < 280


def test_a_poor_card_to_pass_is_set_beside_the_whole_best_set():
    hands = [
        "QS TS KS QS JS AH TH KH QH JH AD AC",
        "9S 9S 9H 9H TD KD QD JD TC KC QC JC",
        "AS TS KS AS JS AH AD AC 9D 9D 9C 9C",
        "TH KH QH JH TD KD QD JD TC KC QC JC",
    ]
    deal = pn.Deal.from_hands(hands, dealer=3, rules="single-deck")
    for action in ("bid 25", "pass", "pass", "pass", "trump S", "give AS", "give 9D"):
        deal.apply(action)
    bid, first, second = pn.review(deal, 2, effort=8000, seed=1)
    assert [len(note.best_cards) for note in (bid, first, second)] == [0, 4, 3]
    assert all(note.best.card in note.best_cards for note in (first, second))
    assert second.loss.mean > 0
    assert "9D" not in second.best_cards


def test_it_rests_on_what_the_seat_knew_and_not_on_the_threads_or_what_came_later():
    deal = played("double-deck", until=16)
    other = deal.view(2).sample(seed=1)
    assert other.dealt != deal.dealt
    notes = pn.review(deal, 2, effort=600, seed=3, threads=1)
    assert pn.review(other, 2, effort=600, seed=3, threads=3) == notes
    assert pn.review(played("double-deck", until=22), 2, effort=600, seed=3)[: len(notes)] == notes


def test_a_choice_among_equals_is_no_mistake():
    """Each suit is the same to this hand, and the best of four tries would seem ahead by luck alone."""
    rules = pn.Rules.named("double-deck").replace(melds={"pinochle": [0] * 4}, max_bid=50)
    hand = " ".join(rank + suit for rank in "ATKQJ" for suit in "SHDC")
    deal = pn.Deal.from_hands([hand] * 4, rules=rules)
    for action in ("pass", "pass", "pass", "pass", "trump H"):
        deal.apply(action)
    notes = [pn.review(deal, 0, effort=400, seed=seed)[-1] for seed in range(12)]
    assert any(note.loss.mean > 1 for note in notes)
    assert not any(note.is_mistake for note in notes)


def test_points_spent_to_keep_the_others_from_going_out_are_no_mistake():
    hand, notes = "AS TS TS KS KS QS AH AH TH TH QH JH TD TD KD QD QD QD KC QC", []
    for total in (0, 470):
        view = pn.View.from_table(hand, ["bid 60", "pass", "pass"], rules="double-deck", totals=[total] * 4)
        deal = view.sample(seed=1)
        deal.apply("bid 65")
        notes += pn.review(deal, 0, effort=4000, seed=1)
    assert notes[0].loss == notes[1].loss
    assert [note.is_mistake for note in notes] == [True, False]


def test_once_the_stock_is_gone_a_loss_is_exact():
    rules = pn.Rules.named("two-handed").replace(stock=32, round_up_from=0)
    deal, losses = played(rules, player=LearnedPlayer(seed=1, slip=1), seed=2), []
    notes = {note.index: note for seat in (0, 1) for note in pn.review(deal, seat, effort=8, seed=1)}
    for index, at, action in replayed(deal):
        if not at.stock_size and index in notes:
            values = pn.solve(at)
            losses.append(2 * (max(values.values()) - values[action.card]))
            assert (notes[index].loss.mean, notes[index].loss.error) == (losses[-1], 0)
    assert any(losses)


def test_bad_arguments():
    with pytest.raises(TypeError, match="expected a Deal"):
        pn.review(pn.Deal().view(0), 0)
    with pytest.raises(pn.PinochleError, match="seat must be from 0 to 4"):
        pn.review(pn.Deal(), 5)
    assert pn.review(pn.Deal(), 0) == ()


@pytest.fixture
def review(capsys, tmp_path):
    def run(record, flags="", status=0):
        (tmp_path / "record.json").write_text(record)
        words = ["review", str(tmp_path / "record.json"), "--effort", "500", "--seed", "1", *flags.split()]
        assert main(words) == status
        return " ".join("".join(capsys.readouterr()).split())

    return run


def test_the_command_lists_the_costliest_first(review):
    deal = played("cutthroat", ["bid 100", "bid 300"], until=4)
    shown = review(deal.to_json())
    assert shown.index("chose to bid 300") < shown.index("chose to bid 100")
    assert "in the auction, at 100. Seat 2 held" in shown
    assert "bid 300" not in review(deal.to_json(), "--seat 1")
    assert "bid 100" not in review(deal.to_json(), "--top 1")
    (note,) = pn.review(deal, 2, effort=500, seed=1)
    assert json.loads(review(deal.to_json(), "--seat 2 --json")) == [{"deal": 1, "seat": 2, **note.to_dict()}]


def test_of_a_saved_game_the_command_reviews_the_person(review):
    saved = (SAMPLES / "saved-game-v1.json").read_text()
    assert {(each["deal"], each["seat"]) for each in json.loads(review(saved, "--json"))} == {(1, 1), (2, 1)}
    chosen = json.loads(review(saved, "--json --deal 2 --seat bob"))
    assert {(each["deal"], each["seat"]) for each in chosen} == {(2, 2)}


@pytest.mark.parametrize(
    ("sample", "flags", "cause"),
    [
        ("score-sheet-v1", "", "this is a score sheet"),
        ("saved-game-v1", "--deal 3", "--deal must be from 1 to 2"),
        ("saved-game-v1", "--seat Zed", "expected Ann, You, Bob or a seat"),
        ("deal-v1", "--rules cutthroat", "keeps its own rules"),
    ],
)
def test_what_the_command_refuses(review, sample, flags, cause):
    assert cause in review((SAMPLES / f"{sample}.json").read_text(), flags, status=2)
