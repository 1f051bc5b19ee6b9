"""`Match`: a game a step at a time, its events and its record."""

import copy
import json
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
from generators import random_action, random_rules, random_stock_rules

import pinochle as pn
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer, SearchPlayer

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = (SAMPLES / "saved-game-v2.json").read_text()
CUTTHROAT = pn.Rules.named("cutthroat")


class Passer:
    def act(self, view):
        return view.legal_actions()[0]


def people(rules=CUTTHROAT, **arguments):
    return pn.Match([None] * rules.players, rules=rules, **arguments)


def play_at_random(rng, match):
    """To the end of the deal, yielding before each action."""
    while match.turn is not None:
        yield match
        match.apply(random_action(rng, match.view(match.turn).legal_actions()))


def any_rules(rng, count):
    return [(random_stock_rules if each % 4 == 0 else random_rules)(rng) for each in range(count)]


def state(match):
    return match.to_json(), match.sheet, match.steps, match.events(0), match.view(0)


@pytest.mark.parametrize("preset", pn.Rules.presets())
def test_saved_and_loaded_after_every_move_it_ends_as_play_game_does(preset):
    rules = pn.Rules.named(preset).replace(game_deals=2)
    computers = [RandomPlayer(), LearnedPlayer(slip=0.5), RandomPlayer(seed=3), LearnedPlayer(seed=2, slip=1)]
    computers = (computers * 2)[-rules.players + 1 :]
    match = pn.Match([None, *computers], rules=rules, seed=9)
    while not match.is_over:
        if not match.step():
            match.apply(RulePlayer().act(match.view(0)), seat=0)
        match = pn.Match.from_json(match.to_json())
    game = pn.play_game([RulePlayer(), *computers], rules=rules, seed=9)
    assert (match.deals, match.sheet.totals, match.sheet.winners) == (game.deals, game.totals, game.winners)


def test_the_computer_players_act_as_in_any_other_run():
    players = [RandomPlayer(), LearnedPlayer(slip=0.5), RulePlayer()]
    match = pn.Match(players, rules=CUTTHROAT.replace(game_deals=4), seed=2)
    match.advance()
    rows = pn.batch.play(4, players=players, rules=CUTTHROAT, seed=2)
    assert [list(score.points) for score in match.sheet.deals] == rows["points"].tolist()


def test_every_view_carries_the_totals_before_its_deal():
    seen = {}

    class Watcher(RulePlayer):
        def act(self, view):
            seen[view.dealer] = view.totals
            return super().act(view)

    match = pn.Match(Watcher(), rules=CUTTHROAT.replace(game_deals=2), seed=1)
    match.advance()
    first = match.sheet.deals[0].points
    assert seen == {0: (0, 0, 0), 1: first}
    assert match.view(None).totals == pn.Match.from_json(match.to_json(), players=Watcher()).view(1).totals
    assert match.view(None).totals == first != match.sheet.totals


def test_a_finished_deal_stays_until_the_match_goes_on(rng):
    match = people(CUTTHROAT.replace(game_deals=2), seed=1)
    list(play_at_random(rng, match))
    assert (match.turn, match.is_over, match.sheet.deals) == (None, False, (match.deal.score,))
    with pytest.raises(pn.IllegalActionError, match=r"the deal is over, and advance\(\)"):
        match.apply("pass")
    match.advance()
    assert (match.turn, len(match.deals), match.deal.dealer) == (2, 2, 1)
    list(play_at_random(rng, match))
    assert (match.is_over, match.step()) == (True, False)
    with pytest.raises(pn.IllegalActionError, match="the game is over"):
        match.apply("pass")


@pytest.mark.parametrize(
    ("action", "seat", "error", "cause"),
    [
        ("pass", 0, pn.IllegalActionError, "turn of seat 1, not seat 0"),
        ("pass", 2, pn.IllegalActionError, "turn of seat 1, not seat 2"),
        ("bid 19", 1, pn.IllegalActionError, "least bid is 20"),
        ("double", 1, pn.NotationError, "'double'"),
        ("pass", 3, pn.PinochleError, "seat must be from 0 to 2"),
        ("pass", True, TypeError, "whole number"),
        (None, 1, TypeError, "expected an Action"),
    ],
)
def test_a_refused_move_changes_nothing(action, seat, error, cause):
    match = pn.Match([None, None, RulePlayer()], rules=CUTTHROAT, seed=1)
    before = state(match)
    with pytest.raises(error, match=cause):
        match.apply(action, seat)
    assert state(match) == before


@pytest.mark.parametrize("seat", [None, 1])
def test_nobody_can_move_for_a_computer_player(seat):
    with pytest.raises(pn.IllegalActionError, match="seat 1 is a computer player"):
        pn.Match([None, RulePlayer(), None], rules=CUTTHROAT).apply("pass", seat)


def test_what_it_hands_out_cannot_change_it(rng):
    match = people(seed=1)
    list(play_at_random(rng, match))
    before = state(match)
    for other in (match.copy(), copy.copy(match), copy.deepcopy(match), pickle.loads(pickle.dumps(match))):
        assert other == match
        other.undo()
        assert other != match
    match.deal.undo(), match.deals[0].undo(), match.sheet.undo()
    assert state(match) == before


def test_undo_goes_back_through_deals_and_a_win_and_the_game_then_repeats():
    players = [RandomPlayer(), None, LearnedPlayer(slip=0.5)]
    match, history = pn.Match(players, rules=CUTTHROAT.replace(game_deals=2), seed=5), []
    match.advance()
    while not match.is_over:
        history.append((state(match), action := RulePlayer().act(match.view(1))))
        match.apply(action)
        match.advance()
    end = state(match)
    for before, action in reversed(history):
        assert (match.undo(), state(match)) == (action, before)
    with pytest.raises(pn.IllegalActionError, match="nothing to take back"):
        match.undo()
    for _, action in history:
        match.apply(action)
        match.advance()
    assert state(match) == end


def test_an_endless_game_is_stopped_and_can_go_on():
    match = pn.Match(Passer(), rules=CUTTHROAT.replace(all_pass="redeal"))
    for deals in (3, 6):
        with pytest.raises(pn.PinochleError, match="max_deals=3"):
            match.advance(max_deals=3)
        assert len(match.deals) == deals


def test_bad_arguments():
    with pytest.raises(pn.PinochleError, match="need 5 players, got 2"):
        pn.Match([None, None])
    with pytest.raises(TypeError, match=r"seat 1 of players .* write RulePlayer\(\)"):
        pn.Match([None, RulePlayer, None], rules=CUTTHROAT)
    for names in (["Us", "Them"], ["Us"]):
        with pytest.raises(pn.RulesError, match=r"need 4 names, got \['Us'"):
            pn.Match([None] * 4, rules="double-deck", names=names)
    with pytest.raises(pn.PinochleError, match="since must be from 0"):
        people().events(0, since=-1)


def test_a_client_that_catches_up_at_each_step_misses_nothing_and_hears_nothing_twice(rng):
    kinds = set()
    for rules in any_rules(rng, 40):
        match, seat = people(rules.replace(game_deals=1), seed=1), rng.choice([None, 0, 1])
        heard, seen = [], 0
        for _ in play_at_random(rng, match):
            if rng.random() < (1 if match.steps < 12 else 0.05):
                heard, seen = [*heard, *match.events(seat, since=seen)], match.steps
        heard += match.events(seat, since=seen)
        assert (tuple(heard), match.events(seat, since=match.steps)) == (match.events(seat), ())
        view = match.view(seat)
        assert tuple(event.action for event in heard if event.action) == view.actions
        tricks = [(event.cards, event.seat, event.points) for event in heard if event.kind == "trick"]
        assert tricks == [(trick.cards, trick.winner, trick.points) for trick in view.tricks]
        for each, meld in enumerate(view.melds):
            made = [event for event in heard if event.kind in ("shown", "meld", "dix") and event.seat == each]
            assert sum(event.points for event in made) == meld.total
        kinds |= {event.kind for event in heard}
    assert kinds >= {"contract", "widow", "partner", "given", "buried", "call", "dix", "concede", "win"}


def test_events_and_views_rest_on_no_card_that_the_seat_did_not_see(rng, monkeypatch):
    compared = 0
    for rules in [pn.Rules.named("two-handed")] * 3 + any_rules(rng, 20):
        match, seat = people(rules, seed=rng.randrange(2**63, 2**64)), rng.randrange(rules.players)
        list(zip(range(rng.randrange(40)), play_at_random(rng, match), strict=False))
        sent = [match.view(seat).to_dict(), [event.to_dict() for event in match.events(seat)]]
        assert str(match.seed) not in json.dumps(sent) + repr(match)
        other = match.view(seat).sample(seed=1)
        compared += other != match.deal
        onlooker = match.events(None)
        monkeypatch.setattr(match, "_deals", [other])
        assert [match.view(seat).to_dict(), [event.to_dict() for event in match.events(seat)]] == sent
        assert match.events(None) == onlooker
    assert compared > 15


def test_an_onlooker_is_told_of_no_card_until_it_is_shown(rng):
    match = people(pn.Rules.named("single-deck").replace(widow=4), seed=1)
    while match.deal.phase != "play":
        match.apply(match.deal.legal_actions()[0])
    events = match.events(None)
    assert Counter(event.kind for event in events)["given"] == 2
    assert {event.kind for event in events if event.cards or re.search("[AKQJ09][♠♥♦♣]", event.text)} == {
        "shown"
    }


def test_with_a_stock_the_events_add_up_to_the_hand(rng):
    for seed in range(12):
        match, hand = people(pn.Rules.named("two-handed"), seed=seed), pn.Hand()
        list(zip(range(rng.randrange(30, 70)), play_at_random(rng, match), strict=False))
        for event in match.events(0):
            if event.kind == "deal" or (event.kind, event.seat) == ("draw", 0):
                hand += event.cards
            elif (event.kind, event.seat) == ("play", 0):
                hand -= event.cards
            elif swap := re.match(r"You swap the dix for (\S+),", event.text):
                hand = hand - event.cards + swap[1]
        assert hand == match.view(0).hand
        assert pn.View.from_dict(match.view(1).to_dict()) == match.view(1)


def test_the_text_speaks_to_the_viewer():
    match = people(names=["Ann", "Bob", "<b>"], seed=1)
    for action in ("pass", "pass", "pass"):
        match.apply(action)
    assert [str(event) for event in match.events(1)[:5]] == [
        *("Deal 1. Ann deals.", "You pass.", "<b> passes.", "Ann passes."),
        "Ann takes the bid at 20, as the dealer must.",
    ]


def test_you_is_only_ever_the_viewer_and_comes_first():
    match = people(pn.Rules.named("single-deck"), names=["You", "Bob", "Cy", "Di"], seed=1)
    while match.turn is not None:
        match.apply(match.deal.legal_actions()[0])
    texts = [event.text for event in match.events(2)]
    assert (texts[0], match.events(0)[0].text) == ("Deal 1. Seat 0 deals.", "Deal 1. You deal.")
    assert texts[-1].startswith("You and Seat 0 ")


def test_a_record_keeps_each_players_arguments():
    learned = LearnedPlayer(slip=0.25, signals=False, quick=True)
    players = [None, RulePlayer(), RandomPlayer(seed=2**64 - 1), learned]
    players.append(SearchPlayer(seed=0, effort=77, signals=True))
    again = pn.Match.from_json(pn.Match(players).to_json())
    assert list(map(repr, again.players)) == list(map(repr, players))


@pytest.mark.parametrize("own", [Passer(), type("Child", (RulePlayer,), {})()])
def test_a_player_of_ones_own_must_be_supplied_again(own):
    text = pn.Match([None, own, RulePlayer()], rules=CUTTHROAT).to_json()
    with pytest.raises(pn.PinochleError, match=r"seat 1 .* players="):
        pn.Match.from_json(text)
    assert pn.Match.from_json(text, players=own).players == (None, own, own)
    assert pn.Match.from_json(text, players=[own, None, own]).players == (own, None, own)


def test_a_file_of_weights_is_not_named_in_a_record():
    weights = Path(pn.__file__).parent / "_players" / "learned.weights"
    record = json.loads(pn.Match([None, LearnedPlayer(weights=weights)], rules="two-handed").to_json())
    assert record["players"] == [{"kind": "person"}, {"kind": "own"}]


def test_version_1_of_a_saved_game_still_loads():
    text = (SAMPLES / "saved-game-v1.json").read_text()
    match = pn.Match.from_json(text)
    assert (match.sheet.totals, match.names) == ((15, 60, 5), ("Ann", "You", "Bob"))
    assert repr(match.players) == "(RulePlayer(), None, RulePlayer())"
    assert match.view(1).hand == pn.Hand("KS KS JS TH KH JH AD TD KD 9D TC TC QC JC")
    assert json.loads(match.to_json())["deals"] == json.loads(text)["deals"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": "1"}, "of deal 1 of the saved game"),
        ({"seed": str(2**64)}, "seed must be from 0"),
        ({"seat": 1}, "unknown key 'seat'"),
        ({"names": ["Ann"]}, "need 2 names"),
        ({"players": [{"kind": "person"}]}, "need 2 players, got 1"),
        ({"players": [{"kind": "person"}, {"kind": "os.system"}]}, r"players\[1\].*unknown kind"),
        ({"players": [{"kind": "person"}, {"kind": []}]}, "unknown kind"),
        ({"players": [{"kind": "person"}, {"kind": "rule"}]}, "'seed' is missing"),
        ({"players": [{"kind": "person", "seed": None}] * 2}, "unknown key 'seed'"),
        ({"players": [{"kind": "search", "seed": None, "effort": 0, "signals": None}] * 2}, "effort must be"),
        ({"deals": [[], []]}, "follows an unfinished deal"),
    ],
)
def test_damage_to_a_record_is_named(change, cause):
    with pytest.raises(pn.PinochleError, match=cause):
        pn.Match.from_json(json.dumps(json.loads(SAVED) | change))
