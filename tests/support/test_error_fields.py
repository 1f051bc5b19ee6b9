"""Every refusal has a true code, field and span, by every route."""

import io
import json
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

import pinochle as pn
from pinochle._core import NoLayoutError
from pinochle._support.extras import needing

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
FIVE_ACES = "AS AS AS AS AS"
NOWHERE = Path("no such file")
DEAL = pn.Deal(seed=1)
DEALT = pn.batch.deal(2, seed=1)
COMPUTER = pn.players.RulePlayer()
from_table = pn.View.from_table


class Overbidder:
    def act(self, view):
        return "bid 9999"


def after_the_widow(widow, melds=None):
    return from_table(HAND, ["trump S"], bidder=0, bid=40, widow=widow, partner=1, melds=melds)


def finished():
    match = pn.Match(COMPUTER, seed=1, rules=pn.Rules(game_deals=2))
    match.advance(deal_on=False)
    return match


def won():
    match = finished()
    match.step()
    match.advance()
    return match


def changed(record, **keys):
    return json.dumps(json.loads(record.to_json()) | keys)


def saved(text):
    Path("house.toml").write_text(text)
    return Path("house.toml")


def bad_row(text):
    raise next(row.error for row in pn.read_hands(io.BytesIO(text)) if row.error)


def without_a_package():
    with needing("plot", "a plot needs matplotlib"):
        raise ImportError


def unfitting():
    raise NoLayoutError


# By code: a call, its field, and the span if it has one.
FAULTS = {
    "notation": [
        (lambda: pn.hand_strength("AS KZ"), "hand", (3, 5)),
        (lambda: pn.hand_strength(HAND, 1, widow="AS KZ"), "widow", (3, 5)),
        (lambda: pn.hand_strength(HAND, 1, known={1: "KZ"}), "known"),
        (lambda: pn.Hand("AS KZ"), "cards", (3, 5)),
        (lambda: pn.Hand('["AS", "KZ"]'), "cards", (8, 10)),
        (lambda: pn.Hand().count("KZ"), "card", (0, 2)),
        (lambda: pn.Hand.from_mask(2), "mask"),
        (lambda: pn.Card("KZ"), "card", (0, 2)),
        (lambda: pn.Suit("cups"), "suit", (0, 4)),
        (lambda: pn.Rank("page"), "rank", (0, 4)),
        (lambda: pn.Action("play KZ"), "action", (5, 7)),
        (lambda: pn.Action("trump cups"), "action", (6, 10)),
        (lambda: pn.Action("fold"), "action", (0, 4)),
        (lambda: pn.read_cards("AS KZ"), "cards", (3, 5)),
        (lambda: pn.score_meld("AS", "cups"), "trump", (0, 4)),
        (lambda: pn.trick_winner("AS KZ", "S"), "trick", (3, 5)),
        (lambda: pn.read_melds("run, frog", "S"), "melds", (5, 9)),
        (lambda: pn.check_meld("AS KZ", "", "S"), "hand", (3, 5)),
        (lambda: pn.check_meld("AS", "AS KZ", "S"), "shown", (3, 5)),
        (lambda: pn.which_exchange("AS KZ"), "hand", (3, 5)),
        (lambda: pn.Deal().apply("bury AS KZ"), "action", (8, 10)),
        (lambda: pn.Match([None] * 5).apply("bid x"), "action", (4, 5)),
        (lambda: pn.read_move("play KZ", DEAL.view(1)), "text", (5, 7)),
        (lambda: pn.Deal.from_hands(["AS KZ"] * 5), "hands"),
        (lambda: pn.Deal.from_hands(DEAL.hands, "AS KZ"), "widow", (3, 5)),
        (lambda: from_table("AS KZ"), "hand", (3, 5)),
        (lambda: from_table(HAND, ["pass", "bid x"]), "actions"),
        (lambda: from_table(HAND, widow="AS KZ"), "widow", (3, 5)),
        (lambda: from_table(HAND, melds=["KZ"] * 5), "melds"),
        (lambda: pn.read_notes("bids: 42\nhand: AS KZ"), "hand", (9, 20)),
        (lambda: pn.Rules().with_settings("target"), "settings"),
        (lambda: pn.ScoreEntry(pn.ScoreSheet(), {"bidder": 0, "bid": "x"}).score(), "bid"),
        (lambda: pn.odds.chance("AS KZ"), "sets", (3, 5)),
        (lambda: pn.odds.holds("AS KZ"), "cards", (3, 5)),
        (lambda: pn.odds.read_condition("run and frog"), "text", (8, 12)),
        (lambda: pn.batch.pack(["AS", "KZ"]), "hands"),
        (lambda: pn.batch.counts(["AS", "KZ"]), "packed"),
        (lambda: pn.batch.unpack([2, 0, 0, 0]), "packed"),
        (lambda: pn.batch.meld_points(["AS", "KS"], ["S", "cups"]), "trump"),
        (lambda: pn.batch.trick_winners([[0, 24]], "S"), "cards"),
        (lambda: pn.batch.play(hands=DEALT.hands, widow=["KZ", "KZ"]), "widow"),
        (lambda: bad_row(b"hand,trump\nAS,S\nAS KZ,S"), "hand", (3, 5)),
    ],
    "ambiguous": [
        (lambda: pn.read_melds("marriage", "S"), "melds", (0, 8)),
        (lambda: pn.ScoreSheet(names=["Ann", "Ann"], rules="double-deck"), "names"),
    ],
    "unknown_name": [
        (lambda: pn.Rules(targte=350), "targte"),
        (lambda: pn.Rules(auction="loud"), "auction"),
        (lambda: pn.Rules(melds={"frog": [1]}), "melds"),
        (lambda: pn.Rules.named("bridge"), "name"),
        (lambda: pn.Rules.from_dict({"base": "bridge"}), "base"),
        (lambda: pn.Rules.load(saved("targte = 350")), "targte"),
        (lambda: pn.score_meld("AS", "S", rules="bridge"), "rules"),
        (lambda: pn.batch.deal(1, rules="bridge"), "rules"),
        (lambda: pn.compare_rules("cutthroat", "bridge", 10), "second"),
        (lambda: pn.read_hands(io.BytesIO(b"AS"), encoding="runes"), "encoding"),
        (lambda: pn.ScoreEntry(pn.ScoreSheet(), {"bidder": "Zoe"}).score(), "bidder"),
    ],
    "out_of_range": [
        (lambda: pn.hand_strength(HAND, 1, known={9: "AS"}), "known"),
        (lambda: pn.hand_strength(HAND, 1, known_meld={1: -1}), "known_meld"),
        (lambda: pn.hand_strength(HAND, error=0), "error"),
        (lambda: pn.Rules(players=99), "players"),
        (lambda: pn.Rules(melds={"run": [-1] * 4}), "melds"),
        (lambda: pn.Deal(rules=saved("players = 99")), "players"),
        (lambda: pn.Rules().scaled(0), "factor"),
        (lambda: pn.Deal(seed=-1), "seed"),
        (lambda: pn.Deal(dealer=5), "dealer"),
        (lambda: DEAL.view(5), "seat"),
        (lambda: from_table(HAND, totals=[2**60] * 5), "totals"),
        (lambda: pn.score_deal(bidder=0, bid=1), "bid"),
        (lambda: pn.score_deal(bidder=0, bid=50, meld=[-1] * 5), "meld"),
        (lambda: pn.simulate(0), "n"),
        (lambda: pn.simulate(1, threads=0), "threads"),
        (lambda: pn.hint(DEAL.view(1), effort=0), "effort"),
        (lambda: pn.review(DEAL, 9), "seat"),
        (lambda: pn.players.LearnedPlayer(slip=2), "slip"),
        (lambda: pn.odds.chance("AS", draw=99), "draw"),
        (lambda: pn.odds.split(9, (3, 3)), "cards"),
        (lambda: pn.env.VectorEnv(1).action(-1), "id"),
    ],
    "wrong_count": [
        (lambda: pn.hand_strength("AS"), "hand"),
        (lambda: pn.batch.hand_strength(["AS"], 1), "packed"),
        (lambda: pn.Card("AS KS"), "card", (0, 5)),
        (lambda: pn.legal_cards("AS", "KH KH QH QH JH", "S"), "trick"),
        (lambda: pn.Deal.from_hands(DEAL.hands[1:]), "hands"),
        (lambda: pn.Deal.from_hands(DEAL.hands), "widow"),
        (lambda: from_table("AS"), "hand"),
        (lambda: from_table(HAND, totals=[0]), "totals"),
        (lambda: pn.best_discards("AS", "S"), "hand"),
        (lambda: pn.Match([None]), "players"),
        (lambda: pn.ScoreSheet(names=["Ann"]), "names"),
        (lambda: pn.ScoreSheet().adjust([1]), "points"),
        (lambda: pn.batch.meld_points(np.zeros((2, 3), int), "S"), "packed"),
        (lambda: pn.batch.meld_points(["AS", "KS"], [0, 1, 2]), "trump"),
        (lambda: pn.batch.pack(np.zeros((2, 3), int)), "hands"),
        (lambda: pn.batch.play(hands=DEALT.hands, widow=["AS", "AS"]), "widow"),
        (lambda: pn.env.VectorEnv(1).step([0, 0]), "ids"),
    ],
    "missing": [
        (lambda: pn.score_deal(bidder=0, bid=50), "meld"),
        (lambda: pn.ScoreEntry(pn.ScoreSheet(), {"bidder": 0, "bid": 50}).score(), "meld"),
        (lambda: from_table(HAND, bidder=0), "bid"),
        (lambda: pn.read_notes("bids: 42"), "hand"),
        (lambda: pn.batch.play(hands=DEALT.hands), "widow"),
        (lambda: pn.Match.from_json(pn.Match(Overbidder()).to_json()), "players"),
    ],
    "contradiction": [
        (lambda: pn.hand_strength(HAND, 1, error=1), "error"),
        (lambda: pn.Rules(players=7), "players"),
        (lambda: pn.Rules.from_dict({"teams": 3}), "teams"),
        (lambda: pn.Rules.load(saved("players = 7")), "players"),
        (lambda: pn.score_deal(bidder=0, bid=50, meld=[0] * 5, trick_points=[1, 1]), "trick_points"),
        (lambda: from_table(HAND, turned="AS"), "turned"),
        (lambda: pn.best_passes(HAND, "S"), "rules"),
        (lambda: pn.value_of_conceding(HAND, "S", rules="double-deck"), "rules"),
        (lambda: pn.batch.play(2, hands=DEALT.hands), "n"),
    ],
    "not_in_deck": [
        (lambda: pn.score_meld("9S", "S"), "hand"),
        (lambda: pn.legal_cards("9S", "KH", "S"), "hand"),
        (lambda: pn.legal_cards("AS", "9H", "S"), "trick"),
        (lambda: pn.check_meld("AS", "9S", "S"), "shown"),
        (lambda: pn.read_melds("run, dix", "S"), "melds", (5, 8)),
        (lambda: pn.Deal.from_hands(DEAL.hands, "9S 9S 9H 9H 9D"), "widow"),
        (lambda: pn.odds.meld_distribution("S", hand="9S"), "hand"),
        (lambda: pn.batch.meld_points(["AS", "9S"], "S"), "packed"),
        (lambda: pn.batch.meld_points_by_trump(pn.batch.pack(["9S"])), "packed"),
    ],
    "too_many_copies": [
        (lambda: after_the_widow("AS AS AS KS KS"), "widow"),
        (lambda: pn.hand_strength(HAND, 1, known={1: "AS AS AS"}), "known"),
        (lambda: pn.meld_points(FIVE_ACES, "S"), "hand"),
        (lambda: pn.Hand(["AS"] * 7), "cards"),
        (lambda: pn.Hand("seven aces of spades"), "cards", (0, 5)),
        (lambda: pn.Hand(f"{FIVE_ACES} AS AS"), "cards", (18, 20)),
        (lambda: pn.Hand(FIVE_ACES) + FIVE_ACES, None),
        (lambda: pn.legal_cards("AS AS AS", "AS AS", "S"), "trick"),
        (lambda: pn.batch.pack([FIVE_ACES]), "hands"),
        (lambda: pn.batch.meld_points([FIVE_ACES], "S"), "packed"),
    ],
    "impossible": [
        (lambda: pn.check_meld("AS", "KS QS", "S"), "shown"),
        (lambda: pn.Hand("AS") - "KS", None),
        (lambda: after_the_widow("QD QD QC QC KS", melds=[None, *["KH QH"] * 4]), None),
        (lambda: pn.hand_strength(HAND, 1, known_meld={1: 5000}), "known_meld"),
        (unfitting, None),
    ],
    "illegal_action": [
        (lambda: pn.Deal().apply("bid 9999"), "action"),
        (lambda: pn.Deal().apply("bury AS KS"), "action"),
        (lambda: pn.Deal().undo(), None),
        (lambda: pn.Match([None] * 5).apply("bid 9999"), "action"),
        (lambda: from_table(HAND, ["bid 9999"]), "actions"),
        (lambda: pn.play_game(Overbidder()), "players"),
        (lambda: pn.env.VectorEnv(1).step([0]), "ids"),
    ],
    "out_of_turn": [
        (lambda: pn.Match([None] * 5).apply("pass", seat=3), "seat"),
        (lambda: pn.Match(COMPUTER).apply("pass"), "action"),
        (lambda: pn.read_move("pass", DEAL.view(3)), "view"),
        (lambda: COMPUTER.act(DEAL.view(3)), "view"),
        (lambda: pn.advise(DEAL.view(3)), "view"),
    ],
    "deal_over": [
        (lambda: finished().apply("pass"), "action"),
        (lambda: finished().deal.apply("pass"), "action"),
        (lambda: pn.hint(finished().view(0)), "view"),
        (lambda: pn.solve(finished().deal), "deal"),
    ],
    "game_over": [
        (lambda: won().apply("pass"), "action"),
        (lambda: won().sheet.adjust([0] * 5), None),
    ],
    "bad_file": [
        (lambda: pn.Rules.load(NOWHERE), "path"),
        (lambda: pn.Deal(rules=saved("target =")), "rules"),
        (lambda: pn.read_hands(NOWHERE), "file"),
        (lambda: list(pn.read_hands(io.BytesIO(b"%PDF-1.7"))), "file"),
        (lambda: pn.players.LearnedPlayer(weights=saved("no net")), "weights"),
    ],
    "bad_record": [
        (lambda: pn.Deal.from_json(DEAL.to_json()[:-9]), "text"),
        (lambda: pn.Deal.from_json(changed(DEAL, widow="AS KZ")), "text"),
        (lambda: pn.Deal.from_json(changed(DEAL, actions=["bid 9999"])), "text"),
        (lambda: pn.Deal.from_json(changed(DEAL, hands=[])), "text"),
        (lambda: pn.ScoreSheet.from_json(DEAL.to_json()), "text"),
        (lambda: pn.Match.from_json(changed(pn.Match(COMPUTER), deals=[[], []])), "text"),
        (lambda: pn.View.from_dict({}), "fields"),
    ],
    "newer_version": [
        (lambda: pn.Deal.from_json(changed(DEAL, version=99)), "text"),
        (lambda: pn.ScoreSheet.from_json(changed(pn.ScoreSheet(), version=99)), "text"),
    ],
    "too_large": [
        (lambda: pn.score_meld(" " * 20_000, "S"), "hand", (0, 20_000)),
        (lambda: pn.Deal.from_json(" " * 5_000_000), "text"),
        (lambda: pn.ScoreSheet().adjust([0] * 5, "x" * 999), "note"),
        (lambda: pn.play_game(COMPUTER, seed=1, max_deals=1), "max_deals"),
        (lambda: pn.batch.deal(10**15), "n"),
    ],
    "missing_extra": [(without_a_package, None)],
    "invalid": [
        (lambda: pn.Rules(target="high"), "target"),
        (lambda: pn.solve(DEAL), "deal"),
    ],
}


def facts(error):
    return error.code, error.field, error.span


@pytest.mark.parametrize(
    ("code", "call", "field", "span"),
    [
        pytest.param(code, call, field, span[0] if span else None, id=f"{code}-{number}-{field}")
        for code, faults in FAULTS.items()
        for number, (call, field, *span) in enumerate(faults)
    ],
)
def test_a_refusal_and_its_pickle_say_what_is_at_fault(code, call, field, span, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(pn.PinochleError) as refusal:
        call()
    error, copy = refusal.value, pickle.loads(pickle.dumps(refusal.value))
    assert facts(error) == facts(copy) == (code, field, span)
    assert (type(copy), str(copy)) == (type(error), str(error))


def test_the_manual_lists_the_codes_that_are_in_use():
    page = (Path(__file__).parents[2] / "docs/apps.md").read_text("utf-8")
    section = page.partition("## Errors")[2].partition("\n## ")[0]
    assert tuple(re.findall(r"^\| `(\w+)` \|", section, re.M)) == pn.PinochleError.CODES == tuple(FAULTS)


def test_the_source_raises_no_other_code():
    package = Path(pn.__file__).parent
    # The server adds codes of its own, for HTTP.
    files = [path for kind in ("py", "pyx", "pxi") for path in package.rglob(f"*.{kind}")]
    files = [path for path in files if "_web" not in path.parts]
    written = {code for path in files for code in re.findall(r'\bcode ?= ?"(\w+)"', path.read_text("utf-8"))}
    assert {"missing", "bad_record"} <= written <= set(pn.PinochleError.CODES)


def test_a_refusal_comes_back_from_another_process():
    hands = DEALT.hands.copy()
    hands[1, 0] = pn.batch.pack("9S 9S 9H 9H 9D 9D 9C 9C AS KS QS JS AH KH QH")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(pn.RulesError) as refusal:
        pn.batch.play(hands=hands, widow=DEALT.widow, players=COMPUTER, executor=pool)
    assert facts(refusal.value) == ("not_in_deck", "hands", None)


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        (pn.Hand, "AS KZ", ("notation", "cards", (3, 5))),
        (pn.Rules, "bridge", ("unknown_name", "rules", None)),
        (pn.Rules, {"players": 7}, ("contradiction", "players", None)),
        (pn.View, DEAL.view(1).to_dict() | {"hand_as_dealt": "9S"}, ("not_in_deck", "fields", None)),
    ],
)
def test_pydantic_hands_on_the_refusal(kind, given, expected):
    pydantic = pytest.importorskip("pydantic")
    with pytest.raises(pydantic.ValidationError) as refusal:
        pydantic.TypeAdapter(kind).validate_python(given)
    assert facts(refusal.value.errors()[0]["ctx"]["error"]) == expected
