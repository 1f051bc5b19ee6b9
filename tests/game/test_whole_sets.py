"""All the cards to give or bury, in one action."""

import pytest
from generators import random_deal, random_rules

import pinochle as pn

HANDS = ["AS KS QS JH", "JS KH QH AD", "TS AH KD JC", "TH QD AC KC"]
SMALL = pn.Rules(players=4, copies=1, widow=4, min_bid=5)


def at_the_bury(**options):
    deal = pn.Deal.from_hands(HANDS, "TD JD TC QC", 3, rules=SMALL.replace(**options))
    for action in ("bid 5", "pass", "pass", "pass", "trump S"):
        deal.apply(action)
    return deal


def test_a_set_is_its_single_actions_or_nothing(rng):
    outcomes = set()
    for _ in range(30):
        rules = random_rules(rng, trump_needs_marriage=False, all_pass="dealer")
        deal = random_deal(rng, rules)
        for _ in range(20):
            deal = deal if deal.cards_due > 1 else random_deal(rng, rules)
        if deal.cards_due < 2:
            continue
        verb, before = deal.legal_actions()[0].kind, deal.copy()
        cards = rng.sample(list(deal.hands[deal.turn]), deal.cards_due)
        cards[-1] = rng.choice([cards[-1], cards[0]])
        try:
            deal.apply(f"{verb} {' '.join(map(str, cards))}")
        except pn.IllegalActionError:
            assert deal == before
            assert pn.Hand(cards) not in deal.hands[deal.turn] or rules.bury == "unmelded"
            outcomes.add("refused")
            continue
        taken = deal.actions[len(before.actions) :]
        assert pn.Hand([action.card for action in taken]) == pn.Hand(cards)
        for action in taken:
            before.apply(action)
        assert before == deal
        outcomes.add(verb)
    assert outcomes == {"refused", "give", "bury"}


def test_a_melded_card_is_buried_last_wherever_it_is_written():
    hands = ["KS QS KH QH", "JS AS JH AD", "TS AH KD JC", "TH QD AC KC"]
    deal = pn.Deal.from_hands(hands, "TD JD TC QC", 3, rules=SMALL.replace(bury="unmelded"))
    for action in ("bid 5", "pass", "pass", "pass", "trump S", "Bury: K♥, 10♦, 10♣, Q♣"):
        deal.apply(action)
    assert list(map(str, deal.actions[-4:])) == ["bury TD", "bury TC", "bury QC", "bury KH"]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("bury TD TC QC", "cannot bury TD TC QC: that is 3 cards, and you have 4 to bury"),
        ("bury TD TC QC AS JH", "that is 5 cards"),
        ("bury TD TC QC QC", "you hold only 1 QC"),
        ("bury TD TC QC AH", "you hold no AH"),
        ("bury TD TC QC KS", "only when no other is left"),
        ("give TD TC QC AS", "the bidder must bury now"),
        ("bury TD TC QC 8C", "8C"),
        ("play TD TC", "expected one card"),
    ],
)
def test_a_refused_set_changes_nothing(action, message):
    deal = at_the_bury(bury="unmelded")
    with pytest.raises(pn.PinochleError, match=message):
        deal.apply(action)
    assert deal == at_the_bury(bury="unmelded")


def test_a_match_takes_a_set_only_from_the_seat_on_turn():
    match = pn.Match([None] * 5, seed=1)
    for action in ("bid 45", *["pass"] * 4, "trump S"):
        match.apply(action)
    bury = f"bury {pn.Hand(list(match.view(1).hand)[:5])}"
    with pytest.raises(pn.IllegalActionError, match=f"cannot {bury}: it is the turn of seat 1"):
        match.apply(bury, seat=2)
    steps = match.steps
    match.apply(bury, seat=1)
    assert (match.steps, match.view(1).phase) == (steps + 5, "play")
    assert pn.Match.from_json(match.to_json()) == match


def test_a_table_takes_a_whole_set_that_went_face_down():
    deal = pn.Deal(seed=1)
    for action in ["bid 45", *["pass"] * 4, "trump S", f"bury {deal.widow}"]:
        deal.apply(action)
    view = deal.view(0)
    actions = [*view.actions[:-5], "bury ? ? ? ? ?"]
    assert pn.View.from_table(view.hand, actions, partner=view.partner, melds=view.melds) == view
