"""Random play in the library and in the reference side by side, compared after every action."""

import reference
from generators import random_action, referee_of, texts

import pinochle as pn


def assert_agrees(deal, referee):
    """All that a deal shows is what the reference has."""
    legal, expected = texts(deal.legal_actions()), referee.legal_actions()
    assert sorted(legal) == sorted(expected) if deal.phase == "meld" else legal == expected
    for name in ("phase", "turn", "bid", "bidder", "partner"):
        assert getattr(deal, name) == getattr(referee, name), name
    assert (deal.trump and str(deal.trump), list(deal.bids)) == (referee.trump, referee.bids)
    assert list(map(list, deal.sides)) == referee.sides
    assert list(map(texts, deal.hands)) == list(map(reference.in_order, referee.hands))
    assert [meld.total for meld in deal.melds] == referee.meld
    assert (texts(deal.trick), len(deal.tricks)) == (referee.trick, len(referee.tricks))
    for trick in deal.tricks[-1:]:
        assert (trick.leader, texts(trick.cards), trick.winner, trick.points) == referee.tricks[-1]
    if deal.rules.stock:
        assert (texts(deal.stock), deal.stock_size) == (referee.stock, len(referee.stock))
        assert (deal.turned and str(deal.turned)) == referee.turned
        assert list(map(texts, deal.tabled)) == referee.tabled
    else:
        assert [texts(meld.cards) for meld in deal.melds] == referee.shown
    if deal.is_over:
        assert_scored_alike(deal.score, referee)


def assert_scored_alike(score, referee):
    assert (list(score.points), list(score.trick_points)) == (referee.points, referee.trick_points)
    assert (score.conceded, score.moon) == (referee.conceded, referee.moon)
    assert list(score.bidding_side) == referee.bidding_side
    if referee.bidder is not None:
        assert score.made == referee.made
    if referee.tricks:
        assert list(score.tricks_won) == referee.tricks_won
        assert sum(score.trick_points) == reference.total_trick_points(referee.options)


def played_alike(rng, rules):
    """Yields a new deal and its referee at the start and after each action, once they are seen to agree."""
    deal = pn.Deal(seed=rng.getrandbits(64), dealer=rng.randrange(rules.players), rules=rules)
    referee = referee_of(deal)
    while True:
        assert_agrees(deal, referee)
        yield deal, referee
        if deal.is_over:
            return
        action = random_action(rng, referee.legal_actions())
        deal.apply(action)
        referee.apply(action)


def finished_alike(rng, rules):
    """A finished deal and its referee, which agreed all the way."""
    *_, last = played_alike(rng, rules)
    return last


def game_played_alike(rng, rules, most_deals):
    """A sheet whose winners were the reference's after every deal. The game may be unfinished."""
    sheet, results = pn.ScoreSheet(rules=rules), []
    while not sheet.winners and len(results) < most_deals:
        deal, referee = finished_alike(rng, rules)
        sheet.add(deal.score)
        results.append((referee.points, referee.bidding_side, referee.made, referee.moon))
        assert list(sheet.winners) == reference.winners(results, referee.options), rules
    return sheet


def assert_all_occurred(counts, events, least=3):
    """So that agreement under random play says something about each of these."""
    assert {event: counts[event] for event in events if counts[event] < least} == {}
