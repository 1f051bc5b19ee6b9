"""`pinochle score`."""

import io
import json
import shlex
from pathlib import Path

import pytest

import pinochle as pn
from pinochle._cli import main

SHEET = Path("sheet.json")
NAMES = "--names Ann Bob Cy Di Zoë"
DEAL = "--bidder 0 --partner 2 --bid 55 --meld 25 4 6 0 10 --trick-points 20 5 10 5 10"


@pytest.fixture
def score(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(flags="", typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["score", str(SHEET), *shlex.split(flags)]) == status
        return capsys.readouterr()

    return run


def stored():
    return pn.ScoreSheet.from_json(SHEET.read_bytes())


@pytest.mark.parametrize("deal", [DEAL, "--bidder 1 --bid 50 --trump H --meld 1 2 3 4 5 --conceded"])
def test_undo_prints_the_flags_that_add_the_deal_again(score, deal):
    score(f"{NAMES} {deal}")
    before = stored()
    score(score("--undo").err.partition("took back")[2])
    assert stored() == before


def test_a_sheet_from_before_meld_bids_goes_on_with_the_flags_that_began_it(score):
    SHEET.write_bytes((Path(__file__).parents[1] / "samples" / "score-sheet-double-51-v1.json").read_bytes())
    flags, before = "--rules double-deck --set min_bid=51", stored()
    assert "keeps its own meld_bids = 0" in score(f"{flags} --adjust -30 0").err
    assert (stored().rules, len(stored().lines)) == (before.rules, len(before.lines) + 1)
    assert "differ in meld_bids" in score(f"{flags} --set meld_bids=50", status=2).err


def test_undo_gives_a_seat_for_a_name_that_a_shell_could_misread(score):
    score(f"--names 'Mary Ann' Bob Cy Di Ed {DEAL}")
    assert "took back --bidder 0 --partner Cy " in score("--undo").err


def test_a_deal_for_a_sheet_that_is_not_there_says_so(score):
    assert "no sheet 'sheet.json'" in score(DEAL.replace("--bidder 0", "--bidder Ann"), status=2).err
    assert not SHEET.exists()


def test_a_bidder_who_could_have_had_a_partner_is_shown_as_alone(score):
    assert "1 Ann alone 55 set" in " ".join(score(f"{NAMES} {DEAL.replace('--partner 2', '')}").out.split())


@pytest.mark.parametrize(
    "flags",
    [
        "--rules cutthroat --meld 9 0 0 --tricks 15 5 5",
        "--rules single-deck --meld 9 0 0 0 --tricks 10 5 5 5",
    ],
)
def test_sides_that_never_change_go_without_saying(score, flags):
    assert "alone" not in score(f"--bidder 0 --bid 25 {flags}").out


def test_an_evening(score):
    assert "Started sheet.json" in score(f"{NAMES} --set target=120").out
    assert "1 Ann + Cy 55 made 61 34 61 34 34" in " ".join(score(DEAL).out.split())
    assert "Ann and Cy win with 122." in score(DEAL).out
    assert "the game is over" in score(DEAL, status=2).err
    printed = json.loads(score("--json").out)
    assert (printed["totals"], printed["winners"]) == ([122, 68, 122, 68, 68], [0, 2])
    assert json.loads(score("--undo --json").out)["winners"] == []
    assert stored().totals == (61, 34, 61, 34, 34)


@pytest.mark.parametrize(
    "flags",
    [
        "--bidder ann --partner CY --bid 55 --meld 25,4,6,0,10 --tricks 20, 5, 10, 5, 10",
        "--bidder 'seat 0' --partner Cy --bid 55 --meld '[25, 4, 6, 0, 10]' --tricks '20 5 10 5 10'",
    ],
)
def test_other_ways_to_write_a_deal(score, flags):
    score(f"--names Ann,Bob,Cy,Di,Ed {flags}")
    assert stored().totals == (61, 34, 61, 34, 34)


def test_a_concession_a_redeal_and_fixed_partners(score):
    score("--rules double-deck --set all_pass=redeal --bidder none")
    score("--bidder 1 --bid 50 --trump hearts --conceded --meld 10 0 12 0")
    assert stored().totals == (22, -50, 22, -50)
    assert [(deal.partner, deal.trump) for deal in stored().deals] == [(None, None), (3, pn.Suit.HEARTS)]


def test_a_win_by_the_bidder_with_fewer_points_is_explained(score):
    shown = score("--rules cutthroat --bidder 0 --bid 20 --meld 85 120 0 --tricks 15 5 5").out
    assert "Seat 0 wins with 100, since the bidding side goes out first." in shown


def test_prompts_ask_again_after_each_slip(score):
    answers = ["Zed", "zoe\u0308", "Zoë", "ann", "39", "55", "x", "", "maybe", "n"]
    answers += ["1 2", "25 4 6 0 10", "1 1 1 1 1", "20 5 10 5 10"]
    shown = score(f"{NAMES} --add", "\n".join(answers)).out
    for cause in (
        "got 'Zed'",
        "own partner",
        "from 40 to 500",
        "yes or no",
        "each of 5 seats",
        "add up to 50",
    ):
        assert cause in shown
    assert stored().totals == (65, 30, 30, 30, 65)


def test_prompts_ask_only_for_what_is_missing_and_keep_out_of_the_json(score):
    shown = score(
        "--add --json --bidder 0 --partner 2 --bid 55 --trump S --tricks 20 5 10 5 10", "25 4 6 0 10"
    )
    assert json.loads(shown.out)["totals"] == [61, 34, 61, 34, 34]
    assert shown.err.splitlines()[1:] == ["Meld (seats 0 to 4): 25 4 6 0 10"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (f"{DEAL} --tricks 20 5 10 5 11", "add up to 51"),
        (f"{DEAL} --bidder 5", "a seat from 0 to 4, got '5'"),
        (f"{DEAL} --bid 5.5", "whole number for the bid"),
        (f"{DEAL} --meld 1 2 3 4 -5", "whole number for meld"),
        (f"{DEAL} --meld 1,500 0 0 0", "one figure or two"),
        ("--bidder 0 --bid 55 --conceded", "--meld is missing"),
        (f"{DEAL} --conceded", "conceded deal has no trick points"),
        (f"{DEAL} --undo", "cannot be combined"),
        (f"{DEAL} --rules double-deck", "keeps its own rules"),
        ("--set target=100", "differ in target"),
        ("--names A B C D E", "players are Ann, Bob"),
        ("--bidder 0 --bid 55", "--meld is missing"),
        ("--bid 55", "--bidder is missing"),
        ("--bidder none", "needs a bidder"),
        ("--add", "nothing was added"),
        ("--adjust -30 0", "each of 5 seats"),
        (f"{DEAL} --adjust 1 2 3 4 5", "cannot be combined"),
        ("--adjust -1,500 0 0 0", "could be one figure or two"),
        ("--adjust -30,x", "expected a whole number, such as -30, got 'x'"),
        ("--note renege", "goes with --adjust"),
    ],
)
def test_a_refusal_leaves_the_file_untouched(score, flags, cause):
    score(f"{NAMES} {DEAL}")
    before = SHEET.read_bytes()
    assert cause in score(flags, status=2).err
    assert SHEET.read_bytes() == before
    assert set(Path().iterdir()) - {Path(".pinochle.lock")} == {SHEET}


@pytest.mark.parametrize("flags", ["--undo", "--bidder 9", "--names Ann Bob"])
def test_a_refusal_starts_no_sheet(score, flags):
    score(flags, status=2)
    assert not SHEET.exists()


@pytest.mark.parametrize(
    "content", ["", '{"format": "pinochle-sc', '{"name": "x"}', pn.Deal(seed=1).to_json()]
)
def test_a_file_that_is_not_a_sheet_is_never_replaced(score, content):
    SHEET.write_text(content)
    assert "score sheet" in score(DEAL, status=2).err
    assert SHEET.read_text() == content


def test_looking_does_not_rewrite_a_sheet_and_its_rules_may_be_repeated(score):
    saved = pn.ScoreSheet(rules="cutthroat").to_json().replace("\n", "\r\n").encode("utf-16")
    SHEET.write_bytes(saved)
    assert "cutthroat rules" in score("--rules cutthroat --set target=100").out
    assert SHEET.read_bytes() == saved


def test_names_can_come_later_and_stay_text(score):
    score(DEAL)
    shown = score("--names '[red]A' '\x1b[2J' :smile: 0 E").out
    assert "[red]A + :smile:" in shown
    assert "\x1b" not in shown
    assert "could be two players" in score(DEAL, status=2).err


def test_a_deal_added_elsewhere_during_the_prompts_is_not_lost(score, monkeypatch):
    def answer(prompt):
        assert main(["score", str(SHEET), *DEAL.split()]) == 0
        return "S"

    score()
    monkeypatch.setattr("builtins.input", answer)
    assert "changed in the meantime" in score(f"{DEAL} --add", status=2).err
    assert len(stored().deals) == 1


def test_trump_has_the_short_flag_of_the_other_commands(score):
    score(f"{DEAL} -t H")
    assert stored().deals[0].trump == pn.Suit.HEARTS


TEAMS = "--rules double-deck --names Us Them"


@pytest.mark.parametrize("tricks", ["28", "28 22", "? 22", "20 22 8 0", "20 rest 8 0"])
def test_teams_have_a_name_and_a_figure_each(score, tricks):
    shown = " ".join(score(f"{TEAMS} --bidder us --bid 55 --meld 30 16 --tricks {tricks}").out.split())
    assert "1 Us 55 made 30 + 28 58 16 + 22 22 Total 58 22" in shown
    assert (stored().names, stored().totals) == (("Us", "Them"), (58, 22, 58, 22))


def test_lost_meld_stays_explained_as_the_sheet_grows(score):
    score("--rules double-deck --names A B C D --bidder C --bid 55 --meld 30 16 --tricks 28")
    shown = score("--bidder B --bid 50 --meld 20 30 --tricks 25").out
    assert "A + C" in shown
    assert "Deal 1: B and D scored 22 in tricks; 16 meld did not count" in shown
    assert "Deal 1: A and C" not in shown
    assert "Deal 2: B and D made the bid of 50" in shown


def test_partners_who_score_apart_keep_a_column_each(score):
    flags = "--rules double-deck --set defenders_share_meld=false --bidder 0 --bid 50"
    assert "Total 58 42 58 24" in " ".join(score(f"{flags} --meld 30 20 0 2 --tricks 28").out.split())


@pytest.mark.parametrize(
    ("flags", "answers", "totals"),
    [
        (f"{TEAMS} --set moon=500", "Us|70|S||y|40 22|50|20", (500, 0)),
        (f"{TEAMS} --set moon=500", "Us|70|S||y|40 22|50|19", (-500, 0)),
        (f"{TEAMS} --set moon=500", "Us|70|S||y|40 22|30", (-500, 42)),
        (f"{TEAMS} --set moon=500", "Us|70|S|y|40 22", (-70, 22)),
        (f"{TEAMS} --set stuck_bid=40", "Them|45|40|||20 20|30", (50, 40)),
        (
            "--rules single-deck --set min_trick_points=0 --set meld_needs_trick=true",
            "0|25|||9 8|25|11",
            (34, 8),
        ),
        ("--rules cutthroat --set misdeal_nines=5", "misdeal", (0, 0, 0)),
        ("--rules triple-deck --set teams=3", "1|80|||30 60 20|10 40", (0, 100, 45)),
        ("--rules cutthroat --set partner=called-left", "0|2|20|||4 2 6|10 5 10", (30, 7, 30)),
        ("--rules two-handed", "190|190 80|251|137", (330, 190)),
    ],
)
def test_house_rules_are_asked_for_and_can_be_added_again_by_flags(score, flags, answers, totals):
    score(f"{flags} --add", answers.replace("|", "\n"))
    before = stored()
    assert before.totals[: len(totals)] == totals
    score(score("--undo").err.partition("took back")[2])
    assert stored().to_json() == before.to_json()


def test_two_handed_has_no_contract(score):
    assert "no bidder" in score("--rules two-handed --bidder 0 --meld 0 0 --tricks 9", status=2).err
    assert "Bidder" not in score("--rules two-handed --meld 190 80 --tricks 137").out


@pytest.mark.parametrize("team", ["Bob & Di", "Bob and Di", "Bob/Di", "Bob+Di"])
def test_a_team_answers_to_each_name_in_it(score, team):
    score(f"--rules double-deck --names 'Ann & Cy' '{team}' --bidder di --bid 55 --meld 22 30 --tricks 22")
    assert stored().totals[:2] == (44, 58)
    assert "got 'Ed'" in score("--bidder Ed --bid 55", status=2).err


def test_a_name_in_two_teams_is_refused(score):
    flags = "--rules double-deck --names 'Ann & Cy' 'Bob & Cy' --bidder Cy --bid 55 --meld 22 30 --tricks 22"
    assert "could be two players" in score(flags, status=2).err


def test_partners_figures_may_be_written_as_a_sum(score):
    score(f"{TEAMS} --bidder Us --bid 55 --meld 10+20 8 + 14 --tricks 20+8")
    assert stored().totals[:2] == (58, 44)
    assert "got '10+'" in score("--bidder Us --bid 55 --meld 10+ 20", status=2).err


def test_messages_give_a_teams_figures_as_they_were_typed(score):
    deal = f"{TEAMS} --bidder Us --bid 55 --meld 30 22 --tricks 28"
    assert "[28, 24] add up to 52" in score(f"{deal} 24", status=2).err
    score(deal)
    assert "took back --bidder Us --bid 55 --meld 30 22 --tricks 28 22\n" in score("--undo").err


PLAYED = "--bidder 0 --partner 2 --bid 55 --trump S --meld 25 4 6 0 10 --tricks 20 5 10 5 10"
CONCEDED = "--bidder 0 --partner 2 --bid 55 --trump S --meld 25 4 6 0 10 --conceded"
COUNTED = f"{PLAYED} --tricks-won 6 2 3 1 3"
SHOT = "--bidder 0 --bid 55 --meld 25 4 6 0 10 --tricks 50 0 --moon"


@pytest.mark.parametrize(
    ("wrong", "fix", "right"),
    [
        (COUNTED, "--meld 5 4 6 0 10", COUNTED.replace("--meld 25", "--meld 5")),
        (PLAYED, "--bidder Bob --partner none", PLAYED.replace("0 --partner 2", "1")),
        (COUNTED, "--conceded", CONCEDED),
        (CONCEDED, "--tricks 20 5 10 5 10", PLAYED),
        (CONCEDED, "--bid 60", CONCEDED.replace("55", "60")),
        (SHOT, "--bid 60", SHOT.replace("55", "60")),
        (COUNTED, "--bidder none", "--bidder none"),
        ("--bidder none", PLAYED, PLAYED),
    ],
)
def test_a_fixed_deal_is_as_if_it_had_been_entered_rightly(score, wrong, fix, right):
    def enter(middle):
        for deal in (f"{NAMES} --set moon=60 --set target=900 --set all_pass=redeal {DEAL}", middle, DEAL):
            score(deal)

    enter(right)
    expected = stored()
    SHEET.unlink()
    enter(wrong)
    named = wrong.replace("--bidder 0", "--bidder Ann").replace("--partner 2", "--partner Cy")
    assert f"deal 2 was {named.split(' --tricks-won')[0]}" in score(f"--fix 2 {fix}").err
    assert stored() == expected


def test_fixing_a_teams_figures(score):
    score("--rules double-deck --names Us Them --bidder Us --bid 55 --meld 30 22 --tricks 28")
    score("--fix 1 --bidder Them --tricks 15")
    assert stored().totals[:2] == (0, 57)


def test_fixing_a_two_handed_deal(score):
    score("--rules two-handed --meld 190 80 --tricks 137")
    score("--fix 1 --meld 90 80")
    assert stored().totals == (230, 190)


def test_a_fix_with_prompts_keeps_nothing(score):
    score(f"{NAMES} {PLAYED}")
    score("--fix 1 --add --bid 60", typed="Bob\n\n\ny\n1 2 3 4 5\n")
    [deal] = stored().deals
    assert (deal.bidder, deal.partner, deal.trump, deal.bid, deal.conceded) == (1, None, None, 60, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--fix 3 --bid 50", "cannot fix deal 3: the sheet has deals 1 to 2"),
        ("--fix 0 --bid 50", "cannot fix deal 0"),
        ("--fix 1", "needs the flags that change"),
        ("--fix 1 --undo", "cannot be combined"),
        ("--fix 1 --tricks 1 1 1 1 1", "must add up to 50"),
        ("--fix 1 --meld 250 4 6 0 10", "the game ends at deal 1"),
    ],
)
def test_a_refused_fix_changes_nothing(score, flags, message):
    score(DEAL)
    score(DEAL)
    before = SHEET.read_bytes()
    assert message in score(flags, status=2).err
    assert SHEET.read_bytes() == before


def test_a_deal_can_be_fixed_once_the_game_is_over(score):
    score(DEAL.replace("--meld 25", "--meld 250"))
    assert stored().winners
    score("--fix 1 --meld 25 4 6 0 10")
    assert stored().totals == (61, 34, 61, 34, 34)


def test_a_fix_that_cannot_be_saved_gives_the_command_that_makes_it(score, monkeypatch):
    score(DEAL)
    score(DEAL)

    def answer_late(prompt):
        SHEET.write_text(SHEET.read_text() + "\n")
        return ""

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", answer_late)
        refusal = score(f"--fix 1 --add {DEAL.replace('55', '70')}", status=2).err
    assert "was not fixed" in refusal
    score(refusal.rpartition("sheet.json")[2], typed="\n")
    assert [deal.bid for deal in stored().deals] == [70, 55]


def test_an_adjustment_is_shown_and_can_be_undone_and_made_again(score):
    score(f"{TEAMS} --bidder Us --bid 55 --meld 30 22 --tricks 28")
    shown = " ".join(score("--adjust -30 +5 --note 'a renege'").out.split())
    assert "adjusted -30 +5 Total 28 49 Adjustment: Us lost 30; Them gained 5 (a renege)." in shown
    before = stored()
    score(score("--undo").err.partition("took back")[2])
    assert stored() == before
    assert "deals 1 to 1" in score("--fix 2 --bid 60", status=2).err
    score("--fix 1 --bid 60")
    assert stored().totals[:2] == (-90, 49)


@pytest.mark.parametrize("figures", ["-30 0", "-30,0", "-30, 0", "'-30 0'", "\N{MINUS SIGN}30,+0"])
def test_an_adjustment_may_have_commas(score, figures):
    score(f"{TEAMS} --adjust {figures}")
    assert stored().totals[:2] == (-30, 0)


def test_the_prompts_ask_for_two_piles_where_partners_change(score):
    shown = score(f"{NAMES} --add", "Di\nBob\n50\n\n\n2 10 4 15 0\n31 19").out
    assert "Trick points (Di + Bob, then the defenders; 50 in all" in shown
    assert stored().totals == (25, 56, 25, 56, 25)
    assert score("--undo").err.endswith("--tricks 31 19\n")
