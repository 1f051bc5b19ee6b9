"""What a game server does for each request."""

import json

import pytest
from timing import SHUFFLE

import pinochle as pn
from pinochle.players import RulePlayer


def match_in_deal(number, rules):
    """With the person on turn late in the deal, when a view is at its longest."""
    rules = pn.Rules.named(rules).replace(game_deals=100)
    match = pn.Match([None, *[RulePlayer()] * (rules.players - 1)], rules=rules, seed=1)
    match.advance()
    while len(match.sheet.deals) < number - 1 or match.deal.phase != "play" or len(match.view(0).hand) > 2:
        match.apply(RulePlayer().act(match.view(0)))
        match.advance()
    match.to_json()
    return match


@pytest.mark.parametrize("rules", ["five-player", "triple-deck", "two-handed"])
@pytest.mark.parametrize("deal", [1, 20])
def test_move_advance_view_and_save(versus, deal, rules):
    """The time includes a copy of the match, so that each round makes the same move."""
    start = match_in_deal(deal, rules)
    action = str(start.view(0).legal_actions()[0])

    def request():
        match = start.copy()
        match.apply(action, seat=0)
        match.advance()
        return json.dumps(match.view(0).to_dict()), match.to_json()

    versus(request, SHUFFLE, at_most=1000)
