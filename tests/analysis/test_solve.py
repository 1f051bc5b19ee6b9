"""`solve` against plain minimax on the reference's rules."""

import functools
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import reference
from generators import PRESETS, finished_deal, random_deal, random_rules, referee_of, texts

import pinochle as pn


def ending(rng, rules, cards):
    """A deal played at random until so many cards are left, or as many as it has."""
    rules = rules.replace(trump_needs_marriage=False)  # A hand of one card could never name trump.
    deal = finished_deal(rng, rules)
    while deal.actions[-1].card is None:
        deal = finished_deal(rng, rules)
    for _ in range(min(cards, sum(str(action).startswith("play") for action in deal.actions))):
        deal.undo()
    return deal


def movers_side(deal):
    sides = reference.sides(deal.bidder, deal.partner, deal.rules.to_dict())
    return next(side for side in sides if deal.turn in side)


def minimax(deal):
    """Every card is tried. Only positions that are identical share their work."""
    options, trump, players = deal.rules.to_dict(), str(deal.trump), deal.rules.players
    side = movers_side(deal)

    def values(hands, trick, seat):
        return {
            card: after(hands, trick, seat, card)
            for card in reference.legal_cards(hands[seat], trick, trump, options)
        }

    @functools.cache
    def best(hands, trick, seat):
        return (max if seat in side else min)(values(hands, trick, seat).values())

    def after(hands, trick, seat, card):
        place = hands[seat].index(card)
        hands = (*hands[:seat], hands[seat][:place] + hands[seat][place + 1 :], *hands[seat + 1 :])
        trick = (*trick, card)
        if len(trick) < players:
            return best(hands, trick, (seat + 1) % players)
        winner = (seat + 1 + reference.trick_winner(trick, trump)) % players
        points = reference.trick_points(trick, options) + (0 if hands[0] else options["last_trick"])
        return points * (winner in side) + (best(hands, (), winner) if hands[0] else 0)

    found = values(tuple(tuple(texts(hand)) for hand in deal.hands), tuple(texts(deal.trick)), deal.turn)
    legal = referee_of(deal).legal_actions()  # The first lead may have to be a trump.
    return {card: value for card, value in found.items() if f"play {card}" in legal}


def small_ending(rng, rules):
    most = {3: 15, 4: 16, 5: 16}.get(rules.players, 17)
    return ending(rng, rules, rng.choice([rng.randint(1, most), rng.randint(most - 4, most)]))


@pytest.mark.parametrize("preset", PRESETS)
def test_equals_minimax_in_each_preset(rng, preset):
    for _ in range(15):
        deal = small_ending(rng, pn.Rules.named(preset))
        assert pn.solve(deal).to_dict() == minimax(deal), deal.to_dict()


def test_equals_minimax_under_random_options(rng):
    for _ in range(150):
        deal = small_ending(rng, random_rules(rng))
        assert pn.solve(deal).to_dict() == minimax(deal), deal.to_dict()


def test_equals_minimax_with_large_points_in_any_order(rng):
    for _ in range(60):
        points = {rank: rng.choice([0, 1, 10**6, rng.randrange(10**6)]) for rank in "TKQJ"} | {"A": 999_999}
        deal = small_ending(rng, random_rules(rng, card_points=points, last_trick=rng.choice([0, 10**6])))
        assert pn.solve(deal).to_dict() == minimax(deal), deal.to_dict()


@pytest.mark.parametrize(("preset", "cards"), [("single-deck", 40), ("double-deck", 32), ("five-player", 25)])
def test_best_play_takes_the_points_that_were_promised(rng, preset, cards):
    """Too deep for minimax, but each position must agree with the next."""
    for _ in range(5):
        deal = ending(rng, pn.Rules.named(preset), cards)
        side, first = movers_side(deal), len(deal.tricks)
        promised = max(pn.solve(deal).values())
        while not deal.is_over:
            values = pn.solve(deal)
            deal.apply(f"play {max(values, key=values.get)}")
        tricks = deal.tricks[first:]
        taken = sum(pn.trick_points(trick.cards, rules=preset) for trick in tricks if trick.winner in side)
        assert taken + deal.rules.last_trick * (tricks[-1].winner in side) == promised


def test_the_result_is_a_frozen_mapping_that_reads_text(rng):
    deal = ending(rng, pn.Rules.named("single-deck"), 16)
    before, values = deal.copy(), pn.solve(deal)
    assert deal == before
    assert list(values) == [action.card for action in deal.legal_actions()]
    assert values == dict(values) == pickle.loads(pickle.dumps(values))
    assert all(values[str(card).lower()] == points for card, points in values.items())
    assert not any(key in values for key in ("no card", "", 3, None))
    with pytest.raises(TypeError):
        values["AS"] = 1


def test_the_node_limit_is_reported(rng):
    deal = ending(rng, pn.Rules.named("five-player"), 75)
    with pytest.raises(pn.PinochleError, match=r"15 tricks within the node limit \(max_nodes=1,000\)"):
        pn.solve(deal, max_nodes=1000)


def test_a_limit_never_gives_a_wrong_value(rng):
    deal = ending(rng, pn.Rules.named("single-deck"), 16)
    values, solved = pn.solve(deal), []
    for limit in range(1, 5000, 3):
        try:
            solved.append(pn.solve(deal, max_nodes=limit))
        except pn.PinochleError:
            assert not solved
    assert solved
    assert all(found == values for found in solved)


def test_threads_share_nothing(rng):
    deals = [ending(rng, pn.Rules.named("single-deck"), 28) for _ in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pn.solve, deals)) == list(map(pn.solve, deals))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_the_search(rng):
    deal = ending(rng, pn.Rules.named("five-player"), 75)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            pn.solve(deal, max_nodes=10**9)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize("phase", ["auction", "trump", "bury", "over"])
def test_only_the_play_can_be_solved(rng, phase):
    with pytest.raises(pn.PinochleError, match=f"in the phase '{phase}'"):
        pn.solve(random_deal(rng, pn.Rules.named("cutthroat"), phase))


def test_bad_arguments(rng):
    deal = ending(rng, pn.Rules.named("cutthroat"), 6)
    with pytest.raises(TypeError, match="does not show the other hands"):
        pn.solve(deal.view(0))
    with pytest.raises(TypeError, match="max_nodes"):
        pn.solve(deal, max_nodes=1.5)
    with pytest.raises(pn.PinochleError, match="max_nodes"):
        pn.solve(deal, max_nodes=0)
