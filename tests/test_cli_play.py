"""`pinochle play`."""

import io
import json
from functools import partial
from pathlib import Path

import pytest
from generators import PRESETS, finished_deal, random_deal, random_rules
from rich.console import Console

import pinochle as pn
from pinochle._cli import main
from pinochle._cli.play import session
from pinochle._cli.play.match import Match
from pinochle._cli.play.moves import read_move
from pinochle._cli.play.screen import show_turn
from pinochle._cli.play.story import Story
from pinochle.players import RulePlayer

SAMPLE = Path(__file__).parent / "samples" / "saved-game-v1.json"
# The person speaks first, and the only bid there is wins the auction.
SURE_BID = "--seat 1 --set max_bid=40 --seed 1"


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    """Runs the command. An answer is a line, an exception to raise, or a function from the view to a line."""
    monkeypatch.chdir(tmp_path)
    views = []
    ask = session.question
    monkeypatch.setattr(session, "question", lambda view: views.append(view) or ask(view))

    def run(flags, answers=(), status=0):
        answers = iter(answers)

        def answer(prompt):
            print(prompt, end="")
            line = next(answers, EOFError())
            if isinstance(line, BaseException):
                raise line
            return line(views[-1]) if callable(line) else line

        monkeypatch.setattr("builtins.input", answer)
        assert main(["play", "--opponents", "rule", *flags.split()]) == status
        return capsys.readouterr()

    run.views = views
    return run


def load(path):
    return Match.from_json(Path(path).read_text())


def sensibly(view):
    """The rule player's choice, in the shortest form."""
    return str(RulePlayer().act(view)).split()[-1].lower()


def drawn(view):
    out = Console(file=io.StringIO(), width=80, markup=False)
    sheet = pn.ScoreSheet(rules=view.rules, names=list("ABCDEFGH"[: view.rules.players]))
    for event in Story(view, sheet.names):
        out.print(event)
    if not view.is_over:
        show_turn(out, view, sheet)
    return out.file.getvalue()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_is_the_one_that_the_library_plays(play, preset):
    rules = pn.Rules.named(preset).replace(target=pn.Rules.named(preset).target // 10)
    shown = play(f"--rules {preset} --set target={rules.target} --seed 4 --seat 2 --json", [sensibly] * 999)
    game = pn.play_game(rules=rules, seed=4)
    printed = json.loads(shown.out)
    assert (printed["totals"], printed["winners"]) == (list(game.totals), list(game.winners))
    assert f"with {game.totals[game.winners[0]]}" in shown.err
    assert not list(Path().iterdir())


def test_slips_are_explained_and_asked_again(play):
    slips = {"": "Type your choice", "41": "highest bid is 40", "AS": "number to bid", "hlep": "mean 'help'"}
    slips |= {"play AS": "auction is not over", "undo": "nothing to take back", "quit now": "nothing after"}
    slips |= {"[/b]\x1b": "'[/b]\\x1b'", "9" * 5000: "at most 8 digits", "help": "[brackets]"}
    shown = play(SURE_BID, slips).out
    assert [cause for cause in slips.values() if cause not in shown] == []
    assert len(set(play.views)) == 1
    assert not list(Path().iterdir())


def test_several_cards_are_buried_all_or_none_and_taken_back_together(play):
    def first(count):
        return lambda view: " ".join(map(str, list(view.hand)[:count]))

    shown = play(SURE_BID, ["40", "♠", first(6), "9S", first(2), first(3), "undo", "undo"]).out
    assert "That is 6 cards, and you have 5 to bury" in shown
    assert "You hold no 9S" in shown
    assert [len(view.buried) for view in play.views] == [0, 0, 0, 0, 0, 2, 5, 0, 0]
    assert play.views[-2] == play.views[2]
    assert play.views[-1] == play.views[1]


def test_melded_cards_are_buried_last_in_whatever_order_they_are_typed():
    rules = pn.Rules(players=3, copies=1, widow=14, bury="unmelded", max_bid=40)
    match = Match(rules, 0, 1, "rule")
    for action in ("bid 40", "trump S"):
        match.act([pn.Action(action)])
        match.let_others_act()
    melded = match.view.melds[1].cards
    assert len(melded) > 2
    match.act(read_move(str(match.view.hand - list(melded)[-2:]), match.view))
    assert match.view.phase == "play"


def test_undo_reaches_back_into_the_last_deal(play):
    shown = play(SURE_BID, ["40", "S", "concede", "undo"]).out
    assert "You concede." in shown
    assert "Took back: concede." in shown
    assert play.views[3].dealer == 1
    assert play.views[4] == play.views[2]


@pytest.mark.parametrize(("ending", "status"), [("quit", 0), (EOFError(), 0), (KeyboardInterrupt(), 130)])
def test_leaving_in_any_way_loses_nothing(play, ending, status):
    Path("pinochle-game.json").write_text("mine")
    assert "pinochle play pinochle-game-2.json" in play(SURE_BID, ["40", "H", ending], status).out
    assert "You name ♥ hearts" in play("pinochle-game-2.json").out
    assert play.views[-1] == play.views[-2]
    assert Path("pinochle-game.json").read_text() == "mine"


def test_resuming_and_taking_back_do_not_change_the_game(play):
    flags = "--rules cutthroat --seed 8 --opponents random"
    play(f"whole.json {flags}", [sensibly] * 16)
    play(f"parts.json {flags}", [sensibly] * 9 + ["undo", sensibly])
    play("parts.json --opponents random", [sensibly] * 7)
    assert Path("parts.json").read_text() == Path("whole.json").read_text()


def test_a_file_follows_the_game_at_every_turn_and_save_names_it(play):
    def check(name, line):
        def answer(view):
            assert load(name).view == view
            return line

        return answer

    Path("other").write_text("mine")
    answers = ["save no/such/folder", "save my game.json", "S", check("my game.json", "quit")]
    shown = play(SURE_BID, ["40", check("pinochle-game.json", "save other"), *answers]).out
    assert sorted(map(str, Path().iterdir())) == ["my game.json", "other"]
    assert "exists already" in shown
    assert "Cannot write" in shown
    assert "pinochle play 'my game.json'" in shown.replace('"', "'")
    assert Path("other").read_text() == "mine"


def test_a_file_that_was_removed_can_be_saved_again_by_its_name(play):
    def remove(view):
        Path("pinochle-game.json").unlink()
        return "save pinochle-game.json"

    def check(view):
        assert load("pinochle-game.json").view == view
        return "quit"

    play(SURE_BID, ["40", remove, check])


def test_a_game_whose_folder_has_gone_is_saved_elsewhere(play, monkeypatch, tmp_path):
    def remove(view):
        Path("gone/game.json").unlink()
        Path("gone").rmdir()
        return "40"

    Path("gone").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "is kept in" in play(f"gone/game.json {SURE_BID}", [remove]).err
    assert load("pinochle-game.json").view.bidder == 1


def test_version_1_of_a_saved_game_still_loads():
    match = load(str(SAMPLE))
    assert match.sheet.totals == (15, 60, 5)
    assert match.view.hand == pn.Hand("KS KS JS TH KH JH AD TD KD 9D TC TC QC JC")
    assert json.loads(match.to_json())["deals"] == json.loads(SAMPLE.read_text())["deals"]


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({"seed": "1"}, "", "of deal 1 of the saved game"),
        ({"seed": "-1"}, "", "seed must be 1 to 20 digits"),
        ({"seat": 3}, "", "seat must be from 0 to 2"),
        ({"opponents": "rules"}, "", "did you mean 'rule'"),
        ({"deals": [[], []]}, "", "follows an unfinished deal"),
        ({"deals": [[1]]}, "", "deals[0][0] must be text"),
        ({"rules": pn.Rules.named("cutthroat").replace(target=50).to_dict()}, "", "follows a win"),
        ({"format": "pinochle-score-sheet"}, "", "'pinochle score'"),
        ({}, "--rules five-player", "keeps its own rules"),
        ({}, "--seed 1", "keeps its own seed"),
    ],
)
def test_a_game_that_cannot_be_resumed_is_left_as_it_is(play, change, flags, cause):
    text = json.dumps(json.loads(SAMPLE.read_text()) | change)
    Path("game.json").write_text(text)
    assert cause in play(f"game.json {flags}", status=2).err
    assert Path("game.json").read_text() == text


def test_a_hint_shows_the_advice_and_changes_nothing(play, monkeypatch):
    quick_advice = partial(pn.advise, effort=400)
    monkeypatch.setattr(session, "advise", quick_advice)
    shown = play(SURE_BID, ["40", "hint"]).out
    best = quick_advice(play.views[-1], seed=1)[0]
    assert f"{best.action} {best.value.mean:+.1f}" in " ".join(shown.split())
    assert play.views[-1] == play.views[-2]


def test_a_hint_in_the_auction_always_shows_what_passing_is_worth(play, monkeypatch):
    def passing_last(view, seed):
        return sorted(pn.advise(view, effort=400, seed=seed), key=lambda advice: advice.action.kind == "pass")

    monkeypatch.setattr(session, "advise", passing_last)
    rows = (
        play("--seat 1 --seed 1 --set max_bid=50", ["hint"])
        .out.partition("Best choices")[2]
        .splitlines()[2:8]
    )
    assert [row.split()[0] for row in rows] == ["bid"] * 5 + ["pass"]


def test_the_opponents_search_unless_others_are_asked_for(monkeypatch, tmp_path):
    path = str(tmp_path / "game.json")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", path, "--rules", "cutthroat", "--seed", "1"]) == 0
    match = load(path)
    assert (match.opponents, len(match.view.actions)) == ("search", 2)


def test_just_the_legal_cards_are_in_brackets(rng):
    for preset in PRESETS * 2:
        deal = random_deal(rng, pn.Rules.named(preset), "play")
        view, marked, inside = deal.view(deal.turn), set(), False
        for word in drawn(view).split("Your hand")[1].replace("[", "[ ").replace("]", " ]").split():
            if word in "♠♥♦♣":
                suit = word
            elif word in "[]":
                inside = word == "["
            elif inside:
                marked.add(pn.Card(word + suit))
        assert marked == {action.card for action in view.legal_actions() if action.card}


def test_the_end_of_a_deal_explains_a_minimum_that_was_missed():
    deal = pn.Deal(seed=1, rules=pn.Rules(min_trick_points=50, min_bid=1))
    while not deal.is_over:
        deal.apply(deal.legal_actions()[0])
    told = " ".join(drawn(deal.view(0)).split())
    assert "The bid of 1 is set, for lack of 50 in tricks." in told
    assert told.endswith("in tricks where it takes 50.")


def test_the_story_only_grows_under_any_rules(rng):
    for _ in range(30):
        rules = random_rules(rng)
        deal, seat = finished_deal(rng, rules), rng.randrange(rules.players)
        assert drawn(deal.view(seat)).count("Trick ") == len(deal.tricks)
        later = None
        while deal.actions:
            if len(deal.tricks) < 2:
                story = Story(deal.view(seat), "ABCDEFGH"[: rules.players])
                story = [str(event) if not hasattr(event, "rows") else "meld" for event in story]
                assert later is None or later[: len(story)] == story
                later = story
            deal.undo()
