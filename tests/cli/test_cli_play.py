"""`pinochle play`."""

import io
import json
import re
from functools import partial
from pathlib import Path

import pytest
from generators import PRESETS, random_action, random_deal, random_rules, random_stock_rules
from rich.console import Console

import pinochle as pn
from pinochle._cli import main
from pinochle._cli.play import session
from pinochle._cli.play.screen import question, show_turn
from pinochle._cli.play.seat import act, new_match, play_on
from pinochle._cli.play.story import story
from pinochle.players import RulePlayer

SAMPLE = Path(__file__).parents[1] / "samples" / "saved-game-v1.json"
# The person speaks first, and the only bid there is wins the auction.
SURE_BID = "--seat 1 --set max_bid=40 --seed 1"


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    """Runs the command. An answer is a line, an exception to raise, or a function from the view to a line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())  # The answers are text, in no system's encoding.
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
    return pn.Match.from_json(Path(path).read_text())


def sensibly(view):
    """The rule player's choice, in the shortest form."""
    return str(RulePlayer().act(view)).split(None, 1)[-1].lower()


def drawn(view, events=()):
    out, names = Console(file=io.StringIO(), width=80, markup=False), "ABCDEFGH"[: view.rules.players]
    for part in story(events, view, names):
        out.print(part)
    if not view.is_over:
        show_turn(out, view, names)
    return out.file.getvalue()


@pytest.mark.parametrize("preset", [*PRESETS, "two-handed"])
def test_a_whole_game_is_the_one_that_the_library_plays(play, preset):
    rules = pn.Rules.named(preset).replace(target=pn.Rules.named(preset).target // 10)
    shown = play(f"--rules {preset} --set target={rules.target} --seed 4 --seat 1 --json", [sensibly] * 999)
    game = pn.play_game(pn.players.RulePlayer(), rules=rules, seed=4)
    printed = json.loads(shown.out)
    assert (printed["totals"], printed["winners"]) == (list(game.totals), list(game.winners))
    assert f"with {game.totals[game.winners[0]]}" in shown.err
    assert not list(Path().glob("*.json"))


def test_slips_are_explained_and_asked_again(play):
    slips = {"": "Type your choice", "41": "highest bid is 40", "AS": "number to bid", "hlep": "mean 'help'"}
    slips |= {"play AS": "auction is not over", "undo": "nothing to take back", "quit now": "nothing after"}
    slips |= {"[/b]\x1b": "'[/b]\\x1b'", "9" * 5000: "at most 8 digits", "help": "[brackets]"}
    shown = play(SURE_BID, slips).out
    assert [cause for cause in slips.values() if cause not in shown] == []
    assert len(set(play.views)) == 1
    assert not list(Path().glob("*.json"))


def test_several_cards_are_buried_all_or_none_and_taken_back_together(play):
    def first(count):
        return lambda view: " ".join(map(str, list(view.hand)[:count]))

    shown = play(SURE_BID, ["40", "♠", first(6), "9S", first(2), first(3), "undo", "undo"]).out
    assert "that is 6 cards, and you have 5 to bury" in shown
    assert "you hold no 9S" in shown
    assert [len(view.buried) for view in play.views] == [0, 0, 0, 0, 0, 2, 5, 0, 0]
    assert play.views[-2] == play.views[2]
    assert play.views[-1] == play.views[1]


def test_melded_cards_are_buried_last_in_whatever_order_they_are_typed():
    rules = pn.Rules(players=3, copies=1, widow=14, bury="unmelded", max_bid=40)
    match = new_match(rules, 0, 1, "rule")
    for action in ("bid 40", "trump S"):
        match.apply(action)
        play_on(match, 1)
    melded = match.view(1).melds[1].cards
    assert len(melded) > 2
    act(match, pn.read_move(str(match.view(1).hand - list(melded)[-2:]), match.view(1)))
    assert match.view(1).phase == "play"


def test_a_burial_with_one_illegal_card_is_refused_whole():
    match = new_match(pn.Rules(bury="unmelded", max_bid=40), 1, 1, "rule")
    for action in ("bid 40", "trump S"):
        match.apply(action)
        play_on(match, 1)
    before, melded = match.copy(), next(iter(match.view(1).melds[1].cards))
    actions = [
        match.deal.legal_actions()[0],
        *[pn.Action(f"bury {melded}")] * match.view(1).hand.count(melded),
    ]
    with pytest.raises(pn.IllegalActionError, match="melded card"):
        act(match, actions)
    assert match == before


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
            assert load(name).view(1) == view
            return line

        return answer

    Path("other").write_text("mine")
    answers = ["save no/such/folder", "save my game.json", "S", check("my game.json", "quit")]
    shown = play(SURE_BID, ["40", check("pinochle-game.json", "save other"), *answers]).out
    assert sorted(map(str, Path().glob("[!.]*"))) == ["my game.json", "other"]
    assert "exists already" in shown
    assert "Cannot write" in shown
    assert "pinochle play 'my game.json'" in shown.replace('"', "'")
    assert Path("other").read_text() == "mine"


def test_a_file_that_was_removed_can_be_saved_again_by_its_name(play):
    def remove(view):
        Path("pinochle-game.json").unlink()
        return "save pinochle-game.json"

    def check(view):
        assert load("pinochle-game.json").view(1) == view
        return "quit"

    play(SURE_BID, ["40", remove, check])


def test_a_game_whose_folder_has_gone_is_saved_elsewhere(play, monkeypatch, tmp_path):
    def remove(view):
        Path("gone/game.json").unlink()
        Path("gone/.pinochle.lock").unlink(missing_ok=True)
        Path("gone").rmdir()
        return "40"

    Path("gone").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "is kept in" in play(f"gone/game.json {SURE_BID}", [remove]).err
    assert load("pinochle-game.json").deal.bidder == 1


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


def test_a_hint_gives_a_whole_burial_and_changes_nothing(play, monkeypatch):
    monkeypatch.setattr(session, "hint", partial(pn.hint, effort=400))
    shown = play(SURE_BID, ["40", "S", "hint"]).out
    best = pn.hint(play.views[-1], effort=400, seed=1)
    cards = pn.read_cards(re.search(r"Bury ((?:\w+[♠♥♦♣] ?){5})", shown)[1])
    assert pn.Hand(cards) == pn.Hand([action.card for action in best.actions])
    assert "\nWhy: " in shown
    assert play.views[-1] == play.views[-2]


def test_advice_in_the_auction_always_shows_what_passing_is_worth(play, monkeypatch):
    def passing_last(view, seed):
        return sorted(pn.advise(view, effort=400, seed=seed), key=lambda advice: advice.action.kind == "pass")

    monkeypatch.setattr(session, "advise", passing_last)
    rows = (
        play("--seat 1 --seed 1 --set max_bid=50", ["advice"]).out.partition("Choice  ")[2].splitlines()[2:8]
    )
    assert [row.split()[0] for row in rows] == ["bid"] * 5 + ["pass"]


def test_the_opponents_search_unless_others_are_asked_for(monkeypatch, tmp_path):
    path = str(tmp_path / "game.json")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", path, "--rules", "cutthroat", "--seed", "1"]) == 0
    match = load(path)
    assert (type(match.players[1]), len(match.deal.actions)) == (pn.players.SearchPlayer, 2)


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


def test_the_end_of_a_deal_explains_a_minimum_that_was_missed(play):
    flags = f"{SURE_BID} --set min_trick_points=50 --set game_deals=1"
    shown = play(flags, ["40", "S", *[lambda view: str(view.legal_actions()[0])] * 20]).out
    assert re.search(r"went set and lost 40: \d+ in tricks is under the minimum of 50", shown)
    assert "game of 1 deal." in shown
    assert shown.count("after 1 deal.") == 1


def test_the_whole_auction_is_shown_and_the_rules_on_request(play):
    shown = play("--seat 0 --seed 1 --set max_bid=200", ["rules", "pass"]).out
    calls = [
        f"{['Ann', 'Bob', 'Cy', 'Di'][seat - 1]} {f'bids {bid}' if bid else 'passes'}."
        for seat, bid in play.views[0].bids
    ]
    assert " ".join(calls) + "\n" in shown
    assert " ".join(play.views[0].rules.describe().split()) in " ".join(shown.split())


def test_a_review_of_the_last_deal_is_on_offer(play, monkeypatch):
    monkeypatch.setattr(session, "at_terminal", lambda: True)
    monkeypatch.setattr(session, "review_deals", partial(session.review_deals, effort=300))
    shown = play("--seat 1 --seed 1 --rules cutthroat", ["300", "S", "concede", "review", "", "review"]).out
    assert "Enter for the next deal, or 'review'>" in shown
    assert shown.count("and chose to bid 300.") == 2


def test_two_handed_shows_the_stock_and_the_melds_and_draws_unasked(play):
    def choose(view):
        return "1" if view.phase == "meld" else sensibly(view)

    shown = play("g.json --rules two-handed --seed 3 --set game_deals=1", [choose] * 99).out
    assert "Trick 1 of 24: trump ♥ hearts, 24 in the stock, turned 10♥" in shown
    assert all(len(view.legal_actions()) > 1 for view in play.views if view.phase == "meld")
    melds = load("g.json").deal.melds[0].melds
    assert melds
    for meld in melds:
        assert re.search(rf"\n1 +{meld.title} .* {meld.points}\n", shown)


def test_undo_passes_over_a_draw_that_was_no_choice(play):
    play("--rules two-handed --seed 3", [sensibly] * 12 + ["undo"] * 12)
    assert pn.Action("draw") in play.views[12].actions
    assert play.views[13:] == play.views[11::-1]


@pytest.mark.parametrize(
    ("flags", "answers", "said"),
    [
        (
            "--set moon=300 --set widow=0",
            ["40", "S", "moon"],
            ["or moon, or concede>", "You declare the moon."],
        ),
        (
            "--set partner=called-left",
            ["40", "S", "9S", "ah"],
            ["Call a card>", "not in the deck", "You call A♥."],
        ),
        (
            "--rules cutthroat --set misdeal_nines=1",
            ["misdeal"],
            ["or pass, or misdeal>", "You claim a misdeal."],
        ),
        ("--rules triple-deck --set max_bid=75 --set teams=3", [], ["Di your partner"]),
    ],
)
def test_house_rules_are_asked_and_told(play, flags, answers, said):
    shown = " ".join(play(f"{SURE_BID} {flags}", answers).out.split())
    assert [words for words in said if words not in shown] == []


def test_under_any_rules_each_action_can_be_typed_and_each_deal_told(rng):
    for number in range(24):
        rules = (random_rules if number % 4 else random_stock_rules)(rng)
        match = pn.Match([None] * rules.players, rules=rules, seed=number)
        while match.turn is not None:
            view = match.view(match.turn)
            action = random_action(rng, view.legal_actions())
            assert pn.read_move(str(action), view) == (action,)
            if view.phase != "play" and rng.random() < 0.2:
                assert question(view)
                assert "Your hand" in drawn(view)
            match.apply(action)
        assert drawn(match.view(0), match.events(0)).count("Trick ") == len(match.deal.tricks)


def test_a_game_that_a_program_saved_needs_just_one_person(play):
    Path("one.json").write_text(pn.Match([RulePlayer(), None], rules="two-handed").to_json())
    assert "Seat 0 deals" in play("one.json").out
    Path("two.json").write_text(pn.Match([None, None], rules="two-handed").to_json())
    assert "seats one person" in play("two.json", status=2).err


def test_easy_opponents_are_learned_ones_that_slip(play):
    play("game.json --opponents easy")
    assert repr(load("game.json").players[1]) == "LearnedPlayer(slip=0.3)"


def test_the_review_is_offered_through_a_pipe_too(play):
    shown = play("--seat 1 --seed 1 --rules cutthroat", ["300", "S", "concede"]).out
    assert shown.count("Type 'review' to go over that deal.") == 1
