"""A hand's strength in the light of the auction and of known meld."""

import statistics

import pytest
from generators import deals_with, exchange_unseen

import pinochle as pn
from pinochle.players import LearnedPlayer, RulePlayer

DOUBLE = pn.Rules.named("double-deck")
HAND = "AS AS TS TS KS QS JS JS AH TH KH QH JH AD TD KD AC TC KC JC"


def after(*actions):
    """The dealer's view."""
    return pn.View.from_table(HAND, actions, seat=3, dealer=3, rules=DOUBLE)


def spades(question, samples=600, seed=1, **options):
    return pn.hand_strength(question, samples, seed=seed, rules=DOUBLE, **options)["S"]


def test_a_partner_who_passed_has_less_than_one_who_bid():
    passed, bid = (spades(after("pass", call, "pass")) for call in ("pass", "bid 50"))
    assert passed.total.mean + 2 < bid.total.mean
    assert passed.total.mean + 5 < spades(HAND).total.mean


def test_a_meld_bid_is_read_only_by_players_who_make_them():
    view = after("pass", "bid 54", "pass")
    assert 40 <= spades(view).partner_meld.mean < 55
    assert spades(view, players=LearnedPlayer(signals=False)).partner_meld.mean < 40


def test_known_meld_is_held():
    assert spades(HAND, known_meld={2: 30}).partner_meld.mean >= 30 > spades(HAND).partner_meld.mean


def test_impossible_meld_is_refused():
    with pytest.raises(pn.RulesError, match="5000 for seat 2"):
        spades(HAND, known_meld={2: 5000})


def test_a_bid_that_no_player_would_make_still_gets_an_answer():
    heard, alone = spades(after("bid 300", "pass", "pass")), spades(HAND)
    assert abs(heard.total.mean - alone.total.mean) < 20
    assert heard.chance(305) < 0.01


def test_a_pass_that_no_player_would_make_says_little():
    rules = pn.Rules.named("single-deck").replace(passing=0, min_bid=1)
    hand = "AS TS KS QS JS 9S KH QH AD 9D JC 9C"
    view = pn.View.from_table(hand, ["bid 1", "pass", "pass", "pass"], dealer=3, rules=rules)
    heard, blind = (pn.hand_strength(each, 2000, rules=rules, seed=1)["S"] for each in (view, hand))
    assert heard.total.mean == pytest.approx(blind.total.mean, abs=1)


def test_the_error_bar_stays_honest():
    totals = [spades(after("bid 50", "pass", "bid 51"), 64, seed).total for seed in range(40)]
    spread = statistics.stdev(total.mean for total in totals)
    assert 0.7 < spread / statistics.mean(total.error for total in totals) < 1.4


def test_unseen_cards_change_no_estimate(rng):
    (deal,) = deals_with(DOUBLE, {3: HAND}, "bid 50", "pass", "bid 51", count=1)
    twin = exchange_unseen(rng, deal, 3)
    assert twin.hands != deal.hands
    assert spades(twin.view(3), 64) == spades(deal.view(3), 64)


def test_threads_change_no_estimate():
    view = after("bid 50", "pass", "bid 51")
    assert spades(view, 1100, threads=1) == spades(view, 1100, threads=2)


def test_the_limit_follows_the_hand():
    strong = pn.hand_strength(HAND, 1000, rules=DOUBLE, seed=1)
    assert strong.best.safe_bid() <= strong.limit < strong.best.safe_bid(0.1)
    no_marriage = "AS AS TS TS KS JS JS JS TH TH KH JH JH TD TD KD TC TC KC JC"
    assert pn.hand_strength(no_marriage, 100, rules=DOUBLE, seed=1).limit is None


def test_players_in_python_make_the_same_table():
    class RuleInPython(RulePlayer):
        def act(self, view):
            return super().act(view)

    assert spades(HAND, 20, players=RuleInPython()) == spades(HAND, 20, players=RulePlayer())
