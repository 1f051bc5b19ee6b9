"""What each field of an observation must hold, worked out from a seat's `View` alone."""

from collections import Counter

import numpy as np

import pinochle as pn

CARDS = [pn.Card(rank, suit) for suit in pn.Suit for rank in pn.Rank]
CODES = {card: code for code, card in enumerate(CARDS)}
PHASES = ["auction", "trump", "call", "passing", "bury", "play", "meld", "over"]
HIDDEN = 25


def counts(cards):
    held = Counter(cards)
    return [held[card] for card in CARDS]


def listed(cards, size):
    numbers = [HIDDEN if card is None else CODES[card] + 1 for card in cards]
    return numbers + [0] * (size - len(numbers))


def cards_of(view, kind):
    return [action.card for action in view.actions if action.kind == kind]


def expected_fields(view, tables):
    """All but those that have a test of their own: `voids`, `known`, `served` and `declarations`."""
    rules, seats = view.rules, view.rules.players
    order = [(view.seat + place) % seats for place in range(seats)]

    def flags(*chosen):
        return [seat in chosen for seat in order]

    now = {(view.leader + place) % seats: card for place, card in enumerate(view.trick)}
    played = {seat: [now[seat]] if seat in now else [] for seat in order}
    taken, won = Counter(), Counter()
    for trick in view.tricks:
        taken[trick.winner] += trick.points
        won[trick.winner] += 1
        for place, card in enumerate(trick.cards):
            played[(trick.leader + place) % seats].append(card)
    best = pn.trick_winner(view.trick, view.trump) if now else None
    deck = np.array([rules.copies * (rules.nines or card.rank != pn.Rank.NINE) for card in CARDS])
    fields = {
        "hand": counts(view.hand),
        "phase": [phase == view.phase for phase in PHASES],
        "trump": [suit == view.trump for suit in pn.Suit],
        "seat": [seat == view.seat for seat in range(seats)],
        "turn": flags(view.turn),
        "dealer": flags(view.dealer),
        "leader": flags(view.leader),
        "winning": flags((view.leader + best) % seats if now else None),
        "beating": [
            bool(now) and pn.trick_winner([view.trick[best], card], view.trump) == 1 for card in CARDS
        ],
        "trick": [counts([now.get(seat)]) for seat in order],
        "played": [counts(played[seat]) for seat in order],
        "unplayed": deck - counts(cards_of(view, "play")),
        "tricks_won": [won[seat] for seat in order],
        "trick_points": [(view.score.trick_points if view.is_over else taken)[seat] for seat in order],
        "meld": [view.melds[seat].total if view.melds else 0 for seat in order],
        "plays": listed(cards_of(view, "play"), rules.deck_size - rules.widow),
    }
    return fields | (
        stock_fields(view, order) if rules.stock else contract_fields(view, tables, order, flags)
    )


def contract_fields(view, tables, order, flags):
    rules, kinds = view.rules, {action.kind for action in view.actions}
    has_contract = view.phase != "auction" and view.bidder is not None and "misdeal" not in kinds
    sides = {seat: side for side in view.sides for seat in side}
    bids = [(seat, bid) for seat, bid in view.bids if bid]
    first_bid = tables.action_id("pass") + 1
    auction = np.zeros(tables.action_count - first_bid)
    for seat, bid in bids:
        auction[tables.action_id(f"bid {bid}") - first_bid] = (seat - view.dealer - 1) % rules.players + 1
    fields = {
        "passed": flags(*view.passed),
        "bidder": flags(view.bidder),
        "partner": flags(view.partner),
        "bidding_side": flags(*sides.get(view.bidder, [view.bidder])) if has_contract else flags(),
        "allies": flags(*sides.get(view.seat, [view.seat])),
        "moon": view.moon,
        "conceded": "concede" in kinds,
        "misdeal": "misdeal" in kinds,
        "bid": view.bid or 0,
        "last_bid": [dict(bids).get(seat, 0) for seat in order],
        "shown": [counts(view.melds[seat].cards if view.melds else []) for seat in order],
        "auction": auction,
    }
    if rules.partner.startswith("called"):
        fields["called"] = counts([view.called])
    if rules.widow:
        fields["widow"] = counts(view.widow)
    given = cards_of(view, "give")
    for name, cards, size in [
        ("buried", cards_of(view, "bury"), rules.widow),
        ("to_bidder", given[: rules.passing], rules.passing),
        ("to_partner", given[rules.passing :], rules.passing),
    ]:
        if size:
            fields |= {name: counts(cards), f"{name}_order": listed(cards, size)}
    return fields


def stock_fields(view, order):
    plain = view.to_dict()
    kinds = [action.kind for action in view.actions]
    since_trick = kinds[::-1][: kinds[::-1].index("play")] if view.phase == "meld" else []
    return {
        "stock_size": view.stock_size,
        "has_melded": "meld" in since_trick,
        "first_turned": CODES[pn.Card(plain["first_turned"])] + 1,
        "turned": counts([view.turned]),
        "tabled": [counts(view.tabled[seat]) for seat in order],
        "drawn": listed(map(pn.Card, plain["drawn"]), view.rules.stock // 2),
    }
