"""Every way that the unseen cards of a small ending can lie, with its exact chance, by trying them all."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import factorial, prod

import pinochle as pn
from pinochle._game.inference import infer
from pinochle._players.models import learned_model


def layout_of(deal):
    return (*deal.hands, deal.buried)


def ending(seed, rules, cards_left, player=None):
    """A deal, by default of random play, stopped with so many cards unplayed. None if it ended sooner."""
    deal, player = pn.Deal(seed=seed, rules=rules), player or pn.players.RandomPlayer(seed=seed)
    while not deal.is_over and (deal.phase != "play" or sum(map(len, deal.hands)) > cards_left):
        deal.apply(player.act(deal.view(deal.turn)))
    return None if deal.is_over else deal


def splits(cards, sizes):
    if not sizes:
        yield ()
        return
    for first in map(pn.Hand, set(combinations(map(str, cards), sizes[0]))):
        for rest in splits(cards - first, sizes[1:]):
            yield (first, *rest)


def replayed(deal, dealt, buried, seen_widow):
    """The deal's actions on other cards, or None if one is illegal."""
    whole = dealt[deal.bidder] + buried
    widow = seen_widow or buried
    if widow not in whole:
        return None
    hands = [whole - widow if seat == deal.bidder else hand for seat, hand in enumerate(dealt)]
    other = pn.Deal.from_hands(hands, widow, deal.dealer, rules=deal.rules)
    for action in deal.actions:
        if action.kind == "bury":
            options = [choice for choice in other.legal_actions() if choice.card and choice.card in buried]
            if not options:
                return None
            action = action if action in options else options[0]
            buried -= action.card
        if action not in other.legal_actions():
            return None
        other.apply(action)
    return other


def orders(hand):
    return prod(map(factorial, Counter(hand).values()))


def exact_layouts(deal, seat):
    """{layout: chance}, if every deal of the physical cards is as likely and any cards may be buried."""
    view, piles = deal.view(seat), layout_of(deal)
    played = [dealt + (deal.widow if place == deal.bidder else "") for place, dealt in enumerate(deal.dealt)]
    played[deal.bidder] -= deal.buried
    played = [cards - hand for cards, hand in zip(played, deal.hands, strict=True)]
    seen = {seat, len(piles) - 1} if seat == deal.bidder else {seat}
    hidden = [place for place in range(len(piles)) if place not in seen]
    unseen = pn.Hand([card for place in hidden for card in piles[place]])
    weights = {}
    for split in splits(unseen, [len(piles[place]) for place in hidden]):
        *hands, buried = [
            split[hidden.index(place)] if place in hidden else pile for place, pile in enumerate(piles)
        ]
        kept = [hand + cards for hand, cards in zip(hands, played, strict=True)]
        other = replayed(deal, kept, buried, view.widow)
        if other and other.view(seat) == view:
            shown = deal.widow if deal.rules.widow_shown else pn.Hand()
            whole = kept[deal.bidder] + buried
            weight = Fraction(orders(whole), orders(whole - shown) * orders(buried) * prod(map(orders, kept)))
            weights[layout_of(other)] = weight
    total = sum(weights.values())
    return {layout: weight / total for layout, weight in weights.items()}


def by_view_sample(view, exact, samples):
    """Each draw's layout and how often it is repeated; and the chances that the layouts should have."""
    return [(layout_of(view.sample(seed=seed)), 1) for seed in range(samples)], exact


def by_advice(view, exact, samples):
    """The same for advice, review and the search, whose chances allow for the moves heard."""
    inference = infer(view, judge=learned_model())
    drawn = inference.repeated(1, 0, round(samples * inference.candidates_a_sample))
    repeats = Counter((number, tuple(piles)) for number, piles in drawn)
    odds = {layout: chance * inference.plausibility(layout) for layout, chance in exact.items()}
    total = sum(odds.values())
    draws = [(layout, times) for (_, layout), times in repeats.items()]
    return draws, {layout: each / total for layout, each in odds.items()}


def chi_square(deal, seat, samples, caller=by_view_sample):
    """The statistic, its degrees of freedom, and the largest error in the chance of a card's place."""
    draws, exact = caller(deal.view(seat), exact_layouts(deal, seat), samples)
    assert {layout for layout, _ in draws} <= set(exact)
    samples, errors = sum(times for _, times in draws), Counter()
    # Layouts that are too rare to judge singly share a cell.
    cell_of = {layout: layout if samples * chance >= 10 else None for layout, chance in exact.items()}
    expected, seen, squares = Counter(), Counter(), Counter()
    for layout, times in draws:
        seen[cell_of[layout]] += times
        squares[cell_of[layout]] += times * times
    found = Counter(layout for layout, times in draws for _ in range(times))
    for layout, chance in exact.items():
        expected[cell_of[layout]] += samples * float(chance)
        for place, pile in enumerate(layout):
            for card in set(pile):
                errors[place, card] += found[layout] / samples - float(chance)
    # Repeats widen a cell's spread, by their mean number.
    statistic = sum(
        (seen[cell] - due) ** 2 / (due * max(squares[cell], 1) / max(seen[cell], 1))
        for cell, due in expected.items()
    )
    return statistic, len(expected) - 1, max(map(abs, errors.values()))
