"""Every way that the unseen cards of a small ending can lie, with its exact chance, by trying them all."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import factorial, prod

import pinochle as pn


def layout_of(deal):
    return (*deal.hands, deal.buried)


def ending(seed, rules, cards_left):
    """A deal of random play, stopped with so many cards unplayed. None if it ended sooner."""
    deal, player = pn.Deal(seed=seed, rules=rules), pn.players.RandomPlayer(seed=seed)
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


def chi_square(deal, seat, samples):
    """The statistic, its degrees of freedom, and the largest error in the chance of a card's place."""
    exact = exact_layouts(deal, seat)
    view = deal.view(seat)
    seen = Counter(layout_of(view.sample(seed=seed)) for seed in range(samples))
    assert set(seen) <= set(exact)
    statistic = sum(
        (seen[layout] - samples * chance) ** 2 / (samples * chance) for layout, chance in exact.items()
    )
    errors = Counter()
    for layout, chance in exact.items():
        for place, pile in enumerate(layout):
            for card in set(pile):
                errors[place, card] += seen[layout] / samples - float(chance)
    return float(statistic), len(exact) - 1, max(map(abs, errors.values()))
