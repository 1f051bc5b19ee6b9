"""`view.sample`: every sample agrees with the view, and samples come in the right proportions."""

import json
import math
import statistics

import pytest
from generators import PRESETS, finished_deal, random_rules, referee_of
from layouts import chi_square, ending

import pinochle as pn


def views_along(rng, deal, share):
    while deal.actions:
        if rng.random() < share or deal.phase not in ("auction", "play"):
            yield deal.view(rng.randrange(deal.rules.players))
        deal.undo()


def test_a_sample_gives_the_same_view_under_any_rules(rng):
    for rules in [*map(pn.Rules.named, PRESETS * 4), *(random_rules(rng) for _ in range(70))]:
        for view in views_along(rng, finished_deal(rng, rules), 0.15):
            sample = view.sample(seed=rng.getrandbits(64))
            assert sample.view(view.seat).to_dict() == view.to_dict()


@pytest.mark.parametrize(
    "melds",
    [
        {"jacks": (0, 0, 0, 0)},  # A roundhouse is listed with its jacks, which are not laid down.
        {"marriage": (2, 4, 0, 0), "aces": (2, 0, 0, 0), "kings": (2, 2, 0, 0), "queens": (2, 2, 0, 0)},
    ],
)
def test_a_sample_lists_the_same_melds_where_some_are_worthless(melds):
    rules = pn.Rules(players=3, widow=2, melds=melds)
    for seed in range(150):
        deal = pn.Deal(seed=seed, rules=rules)
        for action in [*["pass"] * 3, "trump S"]:
            deal.apply(action)
        assert deal.view(1).sample(seed=seed).melds == deal.melds


def test_the_reference_cannot_tell_a_sample_from_the_deal(rng):
    for _ in range(60):
        deal = finished_deal(rng, random_rules(rng))
        for _ in range(rng.randrange(len(deal.actions))):
            deal.undo()
        seat = rng.randrange(deal.rules.players)
        sample = pn.Deal.from_json(deal.view(seat).sample(seed=1).to_json())
        assert referee_of(sample).known_to(seat) == referee_of(deal).known_to(seat)


def test_a_seed_repeats_a_sample_and_another_changes_it():
    view = pn.Deal(seed=1).view(2)
    assert view.sample(seed=5) == view.sample(seed=5) != view.sample(seed=6)


def test_a_bidder_with_no_partner_is_given_every_trump():
    """The rarest evidence there is: dealing at random and rejecting would never find it."""
    spades = ["AS", "TS", "KS", "QS", "JS"] * 4
    others = [rank + suit for rank in "ATKQJ" for suit in "HDC"] * 4
    deal = pn.Deal.from_hands([spades[:15], *(others[seat::4] for seat in range(4))], spades[15:], dealer=0)
    for action in [*["pass"] * 5, "trump S"]:
        deal.apply(action)
    assert deal.partner is None
    for seed in range(5):
        assert deal.view(3).sample(seed=seed).hands[0] == pn.Hand(spades)


@pytest.mark.parametrize(
    ("rules", "cards_left"),
    [
        (pn.Rules.named("single-deck").replace(passing=0), 8),
        (pn.Rules.named("double-deck"), 8),
        (pn.Rules.named("cutthroat"), 6),
        (pn.Rules.named("five-player"), 5),
        (pn.Rules.named("double-deck").replace(follow="suit-or-trump", must_head="trump"), 11),
    ],
    ids=["single-deck", "double-deck", "cutthroat", "five-player", "overtrump-when-void"],
)
def test_samples_come_as_often_as_counting_says(rules, cards_left):
    statistic = freedom = 0
    for deal in filter(None, (ending(seed, rules, cards_left) for seed in range(6))):
        more, degrees, _ = chi_square(deal, deal.turn, 1200)
        statistic, freedom = statistic + more, freedom + degrees
    assert freedom > 5
    assert statistic < freedom + 4 * math.sqrt(2 * freedom)


def test_two_queens_and_their_king_change_hands_together():
    """One at a time, they would make a marriage that nobody showed."""
    deal = ending(1_000_074, pn.Rules.named("cutthroat"), 8)
    statistic, freedom, _ = chi_square(deal, deal.turn, 1500)
    assert freedom == 4
    assert statistic < 20


def fits_with_unseen_shuffled(rng, deal, seat):
    """The two-handed deal with the cards that the seat never saw dealt afresh, or None if that shows."""
    record, view = json.loads(deal.to_json()), deal.view(seat)
    stock, other = record["stock"].split(), record["hands"][1 - seat].split()
    own = {2 * number + (trick.winner != seat) for number, trick in enumerate(deal.tricks)}
    places = [place for place in range(len(stock) - 1) if place not in own]
    unseen = other + [stock[place] for place in places]
    rng.shuffle(unseen)
    for place in places:
        stock[place] = unseen.pop()
    hands = [deal.dealt[seat] if each == seat else unseen for each in range(2)]
    twin = pn.Deal.from_hands(hands, dealer=deal.dealer, stock=stock, rules=deal.rules)
    for action in deal.actions:
        if action not in twin.legal_actions():
            return None
        twin.apply(action)
    return twin if twin.view(seat) == view else None


def test_two_handed_samples_match_plain_rejection(rng):
    deal = pn.Deal(seed=0, rules="two-handed")
    while len(deal.tricks) < 3 or deal.phase != "play" or deal.trick:
        deal.apply(deal.legal_actions()[-1])
    played = {card for trick in deal.tricks for card in trick.cards}
    fair = filter(None, (fits_with_unseen_shuffled(rng, deal, 0) for _ in range(4000)))
    drawn = (deal.view(0).sample(seed=seed) for seed in range(1000))
    twins = [[sum(card in played for card in each.hands[1]) for each in deals] for deals in (fair, drawn)]
    error = math.sqrt(sum(statistics.variance(each) / len(each) for each in twins))
    assert error < 0.07
    assert abs(statistics.fmean(twins[0]) - statistics.fmean(twins[1])) < 3.5 * error


def test_the_twin_of_a_led_card_is_with_the_leader_as_often_as_counting_says():
    deal = pn.Deal(seed=0, rules="two-handed")
    leader = deal.turn
    card = next(each for each in deal.hands[leader] if each not in deal.hands[1 - leader] + deal.turned)
    deal.apply(f"play {card}")
    view = deal.view(1 - leader)
    held = sum(card in view.sample(seed=seed).hands[leader] for seed in range(1500))
    assert held / 1500 == pytest.approx(11 / 57, abs=0.035)


def test_a_misdeal_with_every_nine_is_sampled():
    rules = pn.Rules.named("single-deck").replace(misdeal_nines=8)
    rest = [rank + suit for rank in "ATKQJ" for suit in "SHDC"] * 2
    nines = ["9" + suit for suit in "SHDC"] * 2
    hands = [rest[4:16], nines + rest[:4], rest[16:28], rest[28:]]
    deal = pn.Deal.from_hands(hands, dealer=0, rules=rules)
    deal.apply("misdeal")
    assert pn.Hand(nines) in deal.view(0).sample(seed=1).hands[1]


def test_meld_that_was_shown_with_no_trump_is_sampled():
    rules = pn.Rules.named("single-deck").replace(trump_needs_marriage=True, no_marriage_meld=True)
    views = []
    for seed in range(20):
        deal = pn.Deal(seed=seed, rules=rules)
        for action in ("bid 30", "pass", "pass", "pass"):
            deal.apply(action)
        if deal.legal_actions() == (pn.Action("concede"),):
            deal.apply("concede")
            views.append(deal.view(0))
    assert {(view.trump, len(view.melds)) for view in views} == {(None, 4)}
    assert [view.sample(seed=1).view(0) for view in views] == views
