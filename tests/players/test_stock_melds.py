"""Which meld the computer players make while there is a stock."""

import pytest
from generators import random_action, random_stock_rules

import pinochle as pn
from pinochle.players import LearnedPlayer, RulePlayer

HAND = "QS QS JD JD AS AH TH 9C 9C JS TD 9D"
TABLE = {"seat": 0, "dealer": 1, "rules": "two-handed", "turned": "JH"}
FIRST_SINGLE = ["play AS", "play 9S", "meld QS JD", "draw"]


def outcome(deal, meld):
    """The cards that are on the table after the meld, and the seat's points."""
    after = deal.copy()
    after.apply(meld)
    return after.tabled[deal.turn], after.melds[deal.turn].total


def test_no_meld_is_chosen_that_another_beats_with_the_same_cards(rng):
    rivals = 0
    for rules in [pn.Rules.named("two-handed")] * 20 + [random_stock_rules(rng) for _ in range(40)]:
        deal = pn.Deal(seed=rng.getrandbits(64), rules=rules)
        while deal.stock_size:
            melds = [action for action in deal.legal_actions() if action.cards]
            if len(melds) > 1 and pn.Action("dix") not in deal.legal_actions():
                outcomes = {meld: outcome(deal, meld) for meld in melds}
                for player in RulePlayer(), LearnedPlayer():
                    cards, points = outcomes[player.act(deal.view(deal.turn))]
                    alike = [more for same, more in outcomes.values() if same == cards]
                    assert points == max(alike)
                    rivals += min(alike) < points
            deal.apply(random_action(rng, deal.legal_actions()))
    assert rivals > 20


@pytest.mark.parametrize("player", [RulePlayer(), LearnedPlayer()])
def test_the_double_follows_the_first_pinochle(player):
    assert str(player.act(pn.View.from_table(HAND, FIRST_SINGLE[:2], **TABLE))) == "meld QS JD"
    view = pn.View.from_table(HAND, [*FIRST_SINGLE, "play AH", "play 9S"], drawn="KC", **TABLE)
    assert str(player.act(view)) == "meld QS QS JD JD"


def test_advice_takes_the_double_too():
    view = pn.View.from_table(HAND, [*FIRST_SINGLE, "play AH", "play 9S"], drawn="KC", **TABLE)
    double = pn.Action("meld QS QS JD JD")
    for seed in range(12):
        assert pn.hint(view, effort=300, seed=seed, threads=1).actions == (double,)
    assert pn.players.SearchPlayer(effort=300, seed=1).act(view) == double


def test_the_cards_of_the_double_are_kept_for_it():
    hand = "QS QS JD JD AS AH TH KH AC TC TD TS"
    view = pn.View.from_table(hand, FIRST_SINGLE, drawn="AD", **TABLE)
    assert RulePlayer().act(view).card not in pn.Hand("QS JD")


@pytest.mark.parametrize("rest", ["9H 9C JC QC AD 9D KH", "QS JD JD 9C JC 9D KH"])
def test_a_run_outside_trump_is_no_meld_to_hurry_for(rest):
    """With little to meld the rule player leads low, and does not cash an ace."""
    rules = pn.Rules.named("two-handed").replace(melds={"pinochle": [1, 3]})
    view = pn.View.from_table(f"AS TS KS QS JS {rest}", **TABLE | {"rules": rules})
    assert RulePlayer().act(view).card.rank is not pn.Rank.ACE


def test_the_dix_is_said_to_be_exchanged():
    hand = HAND.replace("QS QS", "9H KC")
    view = pn.View.from_table(hand, FIRST_SINGLE[:2], **TABLE | {"turned": "AH"})
    assert "exchange the dix" in pn.hint(view, effort=500, seed=1, threads=1).text
    with pytest.raises(pn.IllegalActionError, match=r"cannot meld 9H: .*'dix'"):
        pn.View.from_table(hand, [*FIRST_SINGLE[:2], "meld 9H"], **TABLE)
