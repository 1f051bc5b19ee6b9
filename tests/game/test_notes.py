"""A person's notes of a deal, read as a view."""

import pytest
from notes import FILE, HAND, VIEW
from tables import noted_positions, rule_sets

import pinochle as pn

UNNOTED = FILE.replace("bids: 44 pass pass pass pass", "bid: 44")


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
        if clue == "contract" and heading == "trump":
            lines |= {"bidder": turn, "bid": notes["bid"], "dealer": notes["dealer"]}
            del lines["bids"]
        if "?" not in text:
            lines[heading] = f"{lines.get(heading, '')} {text}"
    if rules.stock:
        lines["tabled"] = notes["melds"][1 - seat]
    elif "melds" in notes:
        lines["meld"] = "; ".join(
            cards or "none" for cards in (notes["melds"] * 2)[seat + 1 : seat + rules.players]
        )
    return "\n".join(f"{heading}: {text}" for heading, text in lines.items())


def test_any_position_is_understood(rng):
    phases = set()
    for rules in rule_sets(rng, 12):
        for deal, notes in noted_positions(rng, rules, 0.02):
            if not deal.is_over:
                clue = rng.choice(["dealer", "names", *["bidder", "contract"] * (not rules.stock)])
                text = written_down(notes.of(deal.turn) | {"bid": deal.bid}, notes.turns, clue)
                expected = deal.view(deal.turn).to_dict()
                if clue == "contract" and deal.trump is not None:
                    expected |= {"bids": [], "passed": [], "actions": expected["actions"][len(deal.bids) :]}
                assert pn.View.from_notes(text, rules=rules).to_dict() == expected
                phases.add(deal.phase)
    assert phases >= {"auction", "trump", "passing", "bury", "play", "meld"}


@pytest.mark.parametrize(
    "text",
    [
        FILE.upper(),
        FILE.replace("44 pass pass ", "44,\n pass, pass,\n"),
        FILE.replace(": ", ",").replace("\n", ",,\n,,,\n"),
        f"Friday night\nWhere: upstairs\n=====\n\n{FILE}",
        f"\ufeff{FILE}\x1a".replace("\n", "\r"),
        FILE.replace("bids:", "bid:"),
        FILE + "contract: 44",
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
def test_notes_as_people_write_them(text):
    assert pn.View.from_notes(text) == pn.View.from_notes(text.lstrip("\ufeff").encode("utf-16")) == VIEW


@pytest.mark.parametrize("names", ["me Ann Bob Cy Di", "Cy, Di, Me, Ann, Bob", "Ann Bob Cy Di I"])
def test_the_names_may_go_round_the_whole_table(names):
    notes = pn.read_notes(FILE, more=[("names", names), ("bidder", "Cy")])
    assert (notes.view, notes.names, notes.missing) == (VIEW, ("you", "Ann", "Bob", "Cy", "Di"), None)


def test_the_bidder_and_the_bid_stand_for_the_auction():
    view = pn.View.from_notes(UNNOTED.replace("AH JH", "seat 3 AH, right JH"))
    assert (view.bidder, view.bid, view.bids, view.turn, view.melds) == (3, 44, (), 0, VIEW.melds)


@pytest.mark.parametrize(
    ("rules", "text", "totals"),
    [
        ("five-player", "10 20, -30 0 +5", (10, 20, -30, 0, 5)),
        ("five-player", "right 5, me: 10, left = 20, seat 2 −30\n seat 3 0", (10, 20, -30, 0, 5)),
        ("double-deck", "310 455", (310, 455, 310, 455)),
        ("double-deck", "310 455 310 455", (310, 455, 310, 455)),
        ("double-deck", "right 455, me 310", (310, 455, 310, 455)),
    ],
)
def test_totals_go_by_seat_team_or_name(rules, text, totals):
    hand = pn.Deal(seed=1, rules=rules).hands[0]
    assert pn.View.from_notes(f"rules: {rules}\nhand: {hand}\nscore: {text}").totals == totals


def test_notes_name_a_preset_and_never_a_file(tmp_path):
    (house := tmp_path / "house.toml").write_text("target = 300", encoding="utf-8")
    text = f"{FILE}rules: {house}\nset: min_meld=0\nset: last_trick=3"
    with pytest.raises(pn.RulesError) as caught:
        pn.View.from_notes(text)
    assert caught.value.field == "rules"
    expected = pn.Rules(target=300, min_meld=0, last_trick=3)
    assert pn.read_notes(text, find_rules=pn.Rules.load).view.rules == expected
    assert pn.View.from_notes(text, rules=pn.Rules(target=300)).rules == expected


def test_overlooked_meld_is_remarked_on():
    notes = pn.read_notes(
        FILE.replace(
            "KC QC; none; QS JD; KD QD", "me = KH QH KS QS; 1 = KC QC; 2 = none; 3 = QS JD; 4 = KD QD"
        )
    )
    assert notes.remarks == (
        "By these notes, you overlooked pinochle (QS JD). Only the meld that was shown is scored.",
    )
    assert pn.read_notes(FILE).remarks == ()


@pytest.mark.parametrize(
    ("text", "field", "lines", "message"),
    [
        (
            FILE.replace("trump", "trmup"),
            "text",
            "trmup: D",
            "in line 3: unknown heading 'trmup'; did you mean 'trump'?",
        ),
        (FILE.replace("hand", "hnad"), "text", f"hnad: {HAND}", "did you mean 'hand'?"),
        (FILE.replace("bidder: 3", "who knows"), "text", "who knows", "in line 4: expected a heading"),
        (FILE + "trump: S", "trump", "trump: S", "'trump' is given twice"),
        (FILE.replace("\n", "\r\n").replace(": D", ": X"), "trump", "trump: X", "in 'trump': "),
        (FILE + "#" * 70_000, "text", None, "65,536"),
        (FILE.replace("play:", "trick 2:"), "trick", "trick 2: AH JH", "trick 2 stands where trick 1 is due"),
        (
            FILE.replace("play:", "trick 1:") + "trick 1: QH KH JH QH",
            "trick",
            "trick 1: QH KH JH QH",
            "more than 5",
        ),
        (
            FILE.replace("KC QC; none; QS JD; KD QD", "1 = KC QC"),
            "meld",
            "meld: 1 = KC QC",
            "seat 2 is missing",
        ),
        (FILE.replace("none", "AH"), "meld", "meld: KC QC; AH; QS JD; KD QD", "AH is part of no meld"),
        (FILE.replace("partner: me", ""), "partner", None, "'partner' is missing"),
        (FILE + "bid: 45", "bid", "bid: 45", "the auction makes it 44"),
        (UNNOTED.replace("bidder: 3", ""), "bidder", None, "the bidder is missing"),
        (
            UNNOTED.replace("AH JH", "left AH"),
            "text",
            None,
            "AH in trick 1 falls to seat 3 and not to seat 1",
        ),
        (FILE + "totals: 1 2 3", "totals", "totals: 1 2 3", "one total for each of the 5 players"),
        (FILE + "totals: 1,020 3 4 5", "totals", "totals: 1,020 3 4 5", "got '020'"),
        (FILE + "set: target=", "set", "set: target=", "OPTION=VALUE"),
        (FILE + "AS\n" * 2_000, "text", None, "2,000 lines"),
        ("", "hand", None, "'hand' is missing"),
    ],
    ids=range(19),
)
def test_an_error_names_its_cause_and_its_place(text, field, lines, message):
    with pytest.raises(pn.PinochleError) as caught:
        pn.View.from_notes(text)
    error = caught.value
    assert message in str(error)
    assert (error.field, error.span and text[slice(*error.span)]) == (field, lines)


@pytest.mark.parametrize("arguments", [{"text": None}, {"more": {"hand": HAND}}, {"more": [("seat", 1)]}])
def test_notes_are_text(arguments):
    with pytest.raises(TypeError):
        pn.read_notes(**arguments)
