"""The one valuation of the auction, behind hints, advice and a hand's strength."""

import pickle

import pytest
from generators import PRESETS, random_rules

import pinochle as pn
from pinochle._players.limits import climb
from pinochle._players.lookahead import Lookahead
from pinochle._players.models import learned_model
from pinochle._players.reading import Knowledge
from pinochle.players import LearnedPlayer

STRONG = "AATKQJ.KQ.AJJ.ATKJ"
DOUBLE_ACES = "AAKQJ.AATQJ.AAKJ.AATKJJ"


def after(hand, bids="", rules="five-player", **more):
    return pn.read_notes(more=[("hand", hand), ("bids", bids), *more.items()], rules=rules).view


def hint(view, seed=1, effort=5000):
    return pn.hint(view, effort=effort, seed=seed, threads=1)


def in_the_auction(rng, rules):
    deal = pn.Deal(seed=rng.getrandbits(32), rules=rules)
    for _ in range(rng.randrange(6)):
        deal.apply(LearnedPlayer().act(deal.view(deal.turn)))
        if deal.phase != "auction":
            deal.undo()
    return deal.view(deal.turn)


def test_hint_advise_and_strength_make_the_same_call(rng):
    for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(4))]:
        view, seed = in_the_auction(rng, rules), rng.getrandbits(32)
        ours, strength = hint(view, seed), pn.hand_strength(view, 100, seed=seed, threads=1)
        (call,) = ours.actions
        assert strength.hint() == ours
        assert pn.advise(view, effort=5000, seed=seed, threads=1)[0].action == call
        assert strength.advice().startswith("Pass") == (call.kind == "pass")
        assert strength.limit == ours.limit
        assert ours.limit >= call.bid if call.bid else ours.limit is None
        assert all((suit.limit or 0) <= (ours.limit or 0) for suit in strength.values())
        assert strength.recommended().limit == (ours.limit if strength.recommended().nameable else None)
        assert ("about as good" in ours.text) == ours.is_close


def test_they_agree_on_a_pass_too():
    view = after("QQJJJ.KKJJJ.QQ.QJJ", "44 60 75")
    strength = pn.hand_strength(view, 100, seed=1)
    assert strength.hint() == hint(view)
    assert (strength.hint().text, strength.advice()[:5], strength.limit) == ("pass", "Pass:", None)
    assert pn.advise(view, effort=5000, seed=1)[0].action == pn.Action("pass")


def test_the_least_effort_still_gives_a_call():
    view = after(STRONG, "44")
    assert hint(view, effort=1).actions[0] in view.legal_actions()


def test_by_default_a_hand_alone_gets_the_hint_of_the_first_to_speak():
    assert pn.hand_strength(STRONG, seed=3).hint() == pn.hint(after(STRONG), seed=3)


def test_a_limit_is_worked_out_on_first_use_and_in_a_copy_alike(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Lookahead, "run")
        strength = pn.hand_strength(STRONG, 100, seed=1, threads=2)
        copy = pickle.loads(pickle.dumps(strength))
    assert copy.limit == strength.limit == hint(after(STRONG)).limit > 60


def test_the_best_limit_is_worth_most_when_each_is_played_out():
    view, model = after(STRONG, "44 52 pass 60"), learned_model()
    look = Lookahead(Knowledge.of(view, model), model, 1)
    best = climb(look, view, [None], 15_000)[0].best()
    plans = [(pn.Action("bid 61"), pn.Action(f"bid {limit}")) for limit in (best, 61, best + 20)]
    at_best, timid, rash = look.try_out(plans, 9000)
    for other in timid, rash:
        assert at_best.lead_over(other).mean > 2 * at_best.lead_over(other).error


@pytest.mark.parametrize("bids", ["", "50"])
def test_double_aces_get_one_answer_and_it_is_no_pass(bids):
    hints = [hint(after(DOUBLE_ACES, bids, "double-deck"), seed, 50_000) for seed in range(2)]
    assert {each.actions[0].kind for each in hints} == {"bid"}
    assert max(each.limit for each in hints) - min(each.limit for each in hints) <= 15


@pytest.mark.parametrize("rules", ["five-player", "cutthroat"])
def test_double_aces_open_where_passing_would_do_as_well(rules):
    view = after("AAKQ.AAJJ.AAQ.AATK", "", rules)
    assert {hint(view, seed, 20_000).actions[0].kind for seed in range(4)} == {"bid"}


def test_meld_is_shown_even_without_a_marriage():
    hand = "AKKJJ.AATQJJ.TKJJ.ATQJJ"
    assert hint(after(hand, "", "double-deck")).text == "bid 54, to show 40 meld"
    assert pn.hand_strength(hand, 100, rules="double-deck", seed=1).advice().startswith("Bid 54, to show 40")


def test_the_highest_meld_bid_shows_that_much_or_more():
    assert (
        "bid 59, to show 90 meld or more" in hint(after(DOUBLE_ACES, "", "double-deck"), effort=20_000).text
    )
    partner = pn.hand_strength(after("AKKJJ.AATQJJ.TKJJ.ATQJJ", "59 pass", "double-deck"), 100, seed=1)
    assert partner["S"].partner_meld.mean > 99


def test_a_reason_says_which_meld_bids_it_rests_on():
    assert hint(after(DOUBLE_ACES, "54 pass", "double-deck")).reason.endswith(", reading 54 as 40 meld")
    plain = pn.Rules.named("double-deck").replace(meld_bids=0)
    assert "meld" not in hint(after(DOUBLE_ACES, "54 pass", plain)).reason
    assert not pn.hand_strength(DOUBLE_ACES, 1, rules=plain).meld_bids
    assert pn.hand_strength(DOUBLE_ACES, 1, rules="double-deck").meld_bids


def test_a_fair_hand_bids_over_a_cheap_opening():
    ours = hint(after("AJ.AAK.AKQ.ATTTQQJ", "pass 40"), effort=60_000)
    assert ours.actions[0].kind == "bid"
    assert 48 < ours.limit < 70


def test_it_keeps_to_its_limit_against_minimum_raises():
    hand, bids = "AATQQJ.TTQJ.ATQQJ.ATKQJ", "50 51 pass pass 52 53"
    limit = hint(after(hand, bids, "double-deck"), effort=20_000).limit
    assert limit > 56
    raises = [bid for bid in (*range(54, 60), *range(60, 200, 5)) if bid <= limit + 10]
    raises = raises[: len(raises) // 2 * 2]
    assert hint(after(hand, f"{bids} {' '.join(map(str, raises))}", "double-deck")).actions[0].kind == "pass"


def test_a_close_call_names_both():
    hints = [hint(pn.Deal(seed=seed).view(1), effort=200) for seed in range(10)]
    for each in hints:
        assert each.is_close == ("pass" in each.text and "bid " in each.text)
    assert any(each.is_close for each in hints)


def test_dearer_sets_lower_the_limit():
    def limit(**options):
        return hint(after(STRONG, rules=pn.Rules(**options)), effort=20_000).limit

    assert limit(set_penalty=0) > limit() > limit(set_penalty=200, set_share=100)


def test_it_bids_on_to_stop_the_others_from_going_out():
    def ask(totals):
        view = after("AATKQJ.AKQJ.ATKJJ.ATQJJ", "65 pass pass", "double-deck", totals=totals)
        return hint(view, effort=20_000)

    assert (ask("0 0").limit or 0) < 80
    late = ask("440 490")
    assert late.limit >= 80
    assert "chance of winning the game" in late.reason


def test_a_hint_outside_the_auction_gives_the_figures_of_the_advice():
    by_chance = 0
    for seed in range(12):
        deal = pn.Deal(seed=seed, rules="single-deck")
        while not deal.is_over and (len(deal.tricks) < 2 if seed % 2 else deal.phase != "trump"):
            deal.apply(LearnedPlayer().act(deal.view(deal.turn)))
        if deal.is_over:
            continue
        view = deal.view(deal.turn)
        ours, (best, second, *_) = hint(view, effort=3000), pn.advise(view, effort=3000, seed=1)
        assert (ours.actions, ours.limit) == ((best.action,), None)
        name = second.action.suit.name.lower() if second.action.suit else str(second.action)
        assert (name in ours.text) == ours.is_close
        if "the contract" in ours.reason:
            by_chance += 1
            assert f"{best.chance if 'made' in ours.reason else 1 - best.chance:.0%} of deals" in ours.reason
    assert by_chance


def test_a_forced_move_says_so():
    deal = pn.play_game(pn.players.RulePlayer(), rules="double-deck", seed=1).deals[-1]
    deal.undo()
    ours = hint(deal.view(deal.turn))
    assert (ours.reason, ours.is_close) == ("there is no other choice", False)


def test_chances_cover_the_bids_worth_showing():
    strength = pn.hand_strength(after(STRONG, "44"), 300, seed=1)
    spades = strength.chances()[pn.Suit.SPADES]
    assert (next(iter(spades)), strength.bids) == (40, (40, 45))
    assert spades[70] == strength["S"].chance(70)
    assert spades[max(spades)] < 0.05
