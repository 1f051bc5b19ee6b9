"""`pinochle advise`."""

import io
import json
import sys

import pytest
from tables import noted_positions, rule_sets

import pinochle as pn
from pinochle._cli import main

QUICK = ["--effort", "300", "--seed", "1"]
HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
CONTRACT = [HAND, "--bids", "44 pass pass pass pass", "--trump", "D"]
BY_SEAT_3 = [*CONTRACT, "--bidder", "3"]
MELDED = [*BY_SEAT_3, "--partner", "me", "--meld", "KC QC; none; QS JD; KD QD"]
TWO = ["AS TS KS QS 9S KH QH AD JD 9D AC QC", "--rules", "two-handed", "--turned", "JH", "--dealer", "me"]
FILE = f"""\
hand: {HAND}
bids: 44 pass pass pass pass
trump: D
bidder: 3
partner: me
meld: KC QC; none; QS JD; KD QD
play: AH JH
"""
VIEW = pn.View.from_table(
    HAND,
    ["bid 44", *["pass"] * 4, "trump D", *["bury ?"] * 5, "play AH", "play JH"],
    dealer=2,
    partner=0,
    melds=[None, "KC QC", "", "QS JD", "KD QD"],
)


@pytest.fixture
def advise(capsys):
    def advise(*words, status=0):
        assert main(["advise", *map(str, words), *QUICK]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in words else printed.out

    return advise


def written_down(notes, turns, clue):
    """The lines that the person at that seat would write. The `clue` is what tells the seats apart."""
    seat, rules, actions = notes["seat"], notes["rules"], list(map(pn.Action, notes["actions"]))
    lines = {key: notes[key] for key in ("hand", "seat", "widow", "turned", "partner") if key in notes}
    lines |= {"dealer": notes["dealer"]} if clue == "dealer" else {}
    drawn, headings = iter(notes.get("drawn", ())), {"pass": "bids", "bid": "bids", "bury": "buried"}
    for action, turn in zip(actions, turns, strict=True):
        if action.kind in ("meld", "dix", "draw", "moon"):
            heading, text = "play", f"{action} {next(drawn) if action.kind == 'draw' else ''};"
        else:
            heading = (
                ("gave" if turn == seat else "got")
                if action.kind == "give"
                else headings.get(action.kind, action.kind)
            )
            text = str(action.bid or action.card or action.suit or action)
            if clue == "names" and heading in ("bids", "play"):
                text = f"seat {turn} {text},"
            if clue == "bidder" and heading == "trump":
                lines["bidder"] = turn
        if "?" not in text:
            lines[heading] = f"{lines.get(heading, '')} {text}"
    if rules.stock:
        lines["tabled"] = notes["melds"][1 - seat]
    elif "melds" in notes:
        lines["meld"] = "; ".join(
            cards or "none" for cards in (notes["melds"] * 2)[seat + 1 : seat + rules.players]
        )
    return "\n".join(f"{heading}: {text}" for heading, text in lines.items())


def test_any_position_is_understood(advise, rng, tmp_path):
    phases, file, house = set(), tmp_path / "table.txt", tmp_path / "house.toml"
    for rules in rule_sets(rng, 6):
        house.write_text(rules.to_toml(), encoding="utf-8")
        for deal, notes in noted_positions(rng, rules, 0.02):
            if not deal.is_over:
                clue = rng.choice(["dealer", "names", *["bidder"] * (not rules.stock)])
                file.write_text(written_down(notes.of(deal.turn), notes.turns, clue))
                answer = advise(file, "--rules", house, "--json", "--top", 0)
                assert answer["view"] == deal.view(deal.turn).to_dict()
                assert pn.Action(answer["hint"]["actions"][0]) in deal.legal_actions()
                phases.add(deal.phase)
    assert phases >= {"auction", "trump", "passing", "bury", "play", "meld"}


def test_the_advice_is_the_librarys(advise):
    answer = advise(*MELDED, "--play", "AH", "JH", "--json")
    assert answer["hint"] == pn.hint(VIEW, effort=300, seed=1).to_dict()
    assert answer["choices"] == [each.to_dict() for each in pn.advise(VIEW, effort=300, seed=1)[:5]]


def test_the_position_comes_first(advise):
    text = advise(*MELDED, "--names", "Ann Bob [red]Cy Di", "--play", "AH JH QH KH JH AH JH")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "Dealer Bob" in lines
    assert "Contract 44, by [red]Cy with you" in lines
    assert "Trick 1 [red]Cy A♥, Di J♥, you Q♥, Ann K♥, Bob J♥: 2 to [red]Cy" in lines
    assert lines[-1].startswith("Play ")


def test_a_whole_set_is_advised(advise):
    words = [*CONTRACT, "--bidder", "me", "--partner", 1, "--widow", "AH KS QD JH TD"]
    words += ["--meld", "KC QC", "none", "QS JD", "KD QD"]
    assert len(advise(*words, "--json")["hint"]["actions"]) == 5
    assert len(advise(*words, "--buried", "JH", "JC", "--json")["hint"]["actions"]) == 3


@pytest.mark.parametrize(
    "text",
    [
        FILE.upper(),
        FILE.replace(": ", " = ").replace("\n", "  # a comment\r\n\r\n"),
        FILE.replace(": ", "\t"),
        FILE.replace(" ", "\u00a0").replace(":", "："),
        "".join(f"- {line}\n" for line in FILE.splitlines()),
        FILE.removeprefix("hand: ") + "widow:\nburied:\n",
        FILE.replace(HAND, "\n Spades: A A 10 K Q J\n Hearts: K Q\n Diamonds: A J J\n Clubs: A 10 K J"),
        FILE.replace("bidder: 3", "names: Ann Bob Jack JD").replace("AH JH", "Jack AH, JD: jack of hearts"),
        "names: Ann Bob Cy Di\n"
        + FILE.replace("bidder: 3\n", "").replace("44 pass pass", "\nCy: 44\nDi: pass\nI pass"),
        FILE.replace("none", "0"),
        FILE.replace("KC QC; none; QS JD; KD QD", "Ann KC QC, Bob none, Cy = QS, JD\n Di K Q of diamonds")
        + "names: Ann Bob Cy Di",
        FILE.replace("KC QC;", "K Q of clubs;") + "names: K L M N",
        FILE.replace("play: AH JH", "trick 1: AH\ntrick 1: JH"),
        FILE.replace("play: AH JH", "Trick 1: ace of hearts, jack of hearts."),
        FILE.replace("meld: KC QC; none; QS JD; KD QD", "melds:\n K♣ Q♣\n -\n Q♠ J♦\n K♦ Q♦"),
        FILE.replace(
            "KC QC; none; QS JD; KD QD",
            "right: KD QD\nmeld Bob:\nmeld: ann=KC QC\n3: QS JD\nnames: Ann, Bob, Cy, Di",
        ),
    ],
)
def test_a_file_as_people_write_it(advise, tmp_path, text):
    (tmp_path / "table").write_text(text, encoding="utf-16")
    assert advise(tmp_path / "table", "--json")["view"] == VIEW.to_dict()


def test_options_take_the_same_other_names_as_headings(advise):
    words = ["--hand", HAND, "--bid", "44 p p p p", "--trumps", "D", "--declarer", "3", "--partner", "me"]
    words += ["--melds", "KC QC", "none", "QS JD", "KD QD", "--played", "AH", "JH"]
    assert advise(*words, "--json")["view"] == VIEW.to_dict()


@pytest.mark.parametrize("names", ["me Ann Bob Cy Di", "Cy, Di, Me, Ann, Bob", "Ann Bob Cy Di I"])
def test_the_names_may_go_round_the_whole_table(advise, names):
    words = [*CONTRACT, "--names", names, "--bidder", "Cy", *MELDED[-4:], "--play", "AH JH"]
    assert advise(*words, "--json")["view"] == VIEW.to_dict()


def test_options_go_on_from_standard_input(advise, monkeypatch):
    text = FILE.replace(" JH\n", "\n").replace(
        "partner: me", "partner: 2\nset: target=240\nrules: five-player"
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert advise("--file", "-", "--play", "JH", "--partner", "0", "--json")["view"] == VIEW.to_dict()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give your hand"),
        (["nowhere.txt"], "cannot read the file 'nowhere.txt'"),
        ([HAND, "--hand", HAND], "--hand is given twice"),
        ([HAND, "--bidder", "2", "--trump", "S"], "'bids' is missing"),
        ([HAND, "--bids", "44 pass", "--trump", "S"], "3 must yet pass"),
        (["AS KS"], "give the 15 cards that you were dealt"),
        ([HAND, "--bids", "44", "--trump", "S"], "the auction is not over"),
        ([HAND, "--bids", "44 p p p p", "--play", "AS"], "'trump' is missing"),
        ([HAND, "--dealer", "me"], "seat 1 is on turn, to bid or pass"),
        ([HAND, "--dealer", "Zed"], "the dealer cannot be 'Zed'"),
        ([HAND, "--names", "Ann Bob"], "name the 4 other players"),
        ([HAND, "--names", "Ann Bob Cy ann"], "cannot be a name"),
        ([HAND, "--turned", "KH"], "no stock"),
        ([*CONTRACT, "--trump", "S"], "given twice"),
        (CONTRACT, "'bidder' is missing"),
        ([HAND, "--bids", "44", "--bidder", "me"], "the auction is not over"),
        ([HAND, "--bids", "across 44"], "cannot read 'across'"),
        ([HAND, "--bids", "left 44, right pass"], "(pass) falls to seat 2 and not to seat 4"),
        ([*MELDED, "--dealer", "me"], "the contract falls to seat 1 and not to seat 3"),
        ([*MELDED, "--play", "AH, me QH"], "QH in trick 1 falls to seat 4 and not to you"),
        ([*MELDED, "--play", "AH"], "seat 4 is on turn, to play"),
        (BY_SEAT_3, "'partner' is missing"),
        ([*BY_SEAT_3, "--partner", "1"], "'meld' is missing"),
        (
            [*BY_SEAT_3, "--partner", "1", *MELDED[-2:], "--names", "Ann Bob Cy Di"],
            "do not make Ann the partner (seen: AD with seat 0 (you), KD with Di)",
        ),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "2; 0; 4; 4"], "not its points, got '2'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "0, 2, 4, 4"], "not its points, got '0, 2, 4, 4'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "left 2, right 4"], "not its points, got '2'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "left KC 8C"], "cannot read '8C'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "KC QC; none"], "each of the 4 others"),
        ([*MELDED, "--meld", "1=KC QC"], "say whose meld"),
        ([*MELDED, "--play", "AH JH", "--buried", "AS"], "you move no such cards"),
        ([*MELDED, "--play", "AH JH", "--call", "AS"], "cannot call AS"),
        ([*MELDED, "--play", "AH JH dix"], "no stock"),
        (
            [*MELDED, "--play", "AH JH AS", "--dealer", "2"],
            "in trick 1: cannot play AS: you must follow hearts",
        ),
        ([*MELDED, "--trick", "AH JH QH KH", "--trick", "AH"], "trick 1 has only 4 of its 5 cards"),
        ([*MELDED, "--trick", "AH JH QH KH JH AH"], "more than 5 cards"),
        ([*TWO[:5], "--play", "9C"], "'dealer' is missing"),
        ([*TWO, "--bids", "50"], "no auction or contract"),
        (TWO[:3], "'turned' is missing"),
        ([*TWO, "--play", "9C QC AS"], "your draw after trick 1 is missing"),
        ([*TWO, "--play", "9C QC meld KC QC"], "after trick 1: cannot meld KC QC: you do not hold"),
    ],
)
def test_what_is_missing_or_wrong_is_named(advise, words, message):
    assert message in advise(*words, status=2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILE.replace("trump", "trmup"), "in line 3: unknown heading 'trmup'; did you mean 'trump'?"),
        (f"Friday night\n{FILE}", "in line 1: expected a heading"),
        (FILE + "trump: S", "'trump' is given twice"),
        (FILE + "#" * 70_000, "65,536"),
        (FILE.replace("play:", "trick 2:"), "trick 2 stands where trick 1 is due"),
        (FILE.replace("play:", "trick 1:") + "trick 1: QH KH JH QH", "trick 1 has more than 5 cards"),
        (
            FILE.replace("KC QC; none; QS JD; KD QD", "1 = KC QC"),
            "seat 2 is missing: give its cards, or none",
        ),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read(advise, tmp_path, text, message):
    (tmp_path / "table.txt").write_text(text)
    assert message in advise(tmp_path / "table.txt", status=2)
