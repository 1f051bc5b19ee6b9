"""Random rule sets, hands and deals. Each function draws from the `random.Random` that it is given."""

import random

import reference
from reference import RANKS, SUITS

import pinochle as pn

# Those with an auction.
PRESETS = ("five-player", "double-deck", "single-deck", "single-deck-classic", "cutthroat", "triple-deck")
MELD_NAMES = ("run", "royal_marriage", "marriage", "pinochle", "aces", "kings", "queens", "jacks", "dix")
CHOICES = {
    "widow_shown": (False, True),
    "trump_before_widow": (False, True),
    "auction": ("open", "one-round"),
    "all_pass": ("dealer", "redeal"),
    "trump_needs_marriage": (False, True),
    "run_marriage": ("used", "shared", "counted"),
    "roundhouse": ("AKQJ", "KQ", "ATKQJ"),
    "bury": ("any", "unmelded"),
    "follow": ("suit", "suit-or-trump"),
    "must_trump": (False, True),
    "must_head": ("never", "trump-lead", "trump", "always", "even-if-trumped"),
    "defenders_share_meld": (False, True),
    "bidder_goes_out": (False, True),
    "no_marriage_meld": (False, True),
    "meld_upgrade": ("full", "difference", "none"),
    "lead_trump": (False, True),
    "meld_needs_trick": (False, True),
    "moon_adds": (False, True),
    "must_bid_to_win": (False, True),
    "play_on_ties": (False, True),
}


def random_row(rng, length=6):
    """Values from single up: mostly rising, sometimes flat or worth nothing."""
    single, more = rng.randint(1, 20), sorted(rng.sample(range(21, 400), 5))
    plain = [single * count for count in range(1, 7)]
    odd_rows = [[0] * 6, [single] * 6, [0, *more], [single, *more[:1] * 5], plain]
    return (rng.choice(odd_rows) if rng.random() < 0.3 else [single, *more])[:length]


def random_table(rng):
    """The deck, the seats, and how cards move between them.

    One copy is common, since only in short deals does random play win every trick or none.
    """
    players, copies, nines = rng.randint(3, 8), rng.choice([1, 1, 1, 2, 2, 3, 4, 4, 5, 6]), rng.random() < 0.5
    cards = 4 * (5 + nines) * copies
    widow = cards % players + players * rng.randint(0, 1)
    hand_size = (cards - widow) // players
    teams = [teams for teams in range(2, players) if players % teams == 0]
    partners = ["first-ace", "left-neighbour", "none", "called-left", "called-right"]
    partner = "fixed" if teams and rng.random() < 0.6 else rng.choice(partners)
    return {
        "players": players,
        "copies": copies,
        "nines": nines,
        "stock": 0,
        "widow": widow,
        "partner": partner,
        "teams": rng.choice(teams) if partner == "fixed" else 2,
        "passing": rng.choice([0, rng.randint(1, min(4, hand_size))]),
        # A sixth of the cards are nines, so some hands have this many and some do not.
        "misdeal_nines": rng.choice([0, hand_size // 6 + 1]) if nines else 0,
    }


def random_bidding(rng):
    step = rng.choice([1, 1, 2, 5])
    min_bid = step * rng.randint(1, 12)
    later_steps = [[min_bid + rng.randint(1, 15), rng.choice([2, 5, 10])]] * rng.randint(0, 1)
    return {
        "min_bid": min_bid,
        "max_opening_bid": min_bid + rng.choice([0, 7, 20, 200]),
        "max_bid": min_bid + rng.choice([0, 3, 25, 60]),
        "bid_steps": [[0, step], *later_steps],
        "stuck_bid": rng.choice([0, rng.randint(1, min_bid)]),
        "meld_bids": rng.choice([0, min_bid, rng.randint(1, min_bid + 5)]),
    }


def random_options(rng):
    """A playable combination of every option, as a dict, for a game with an auction."""
    options = with_random_values(rng, random_table(rng))
    if options["copies"] == 1 and rng.random() < 0.6:
        options["trump_needs_marriage"] = False  # a short hand has none, and would only concede
    return options


def random_stock_options(rng):
    """The same for two players and a stock. Large hands are common, so that melds are built on others."""
    copies, nines = rng.choice([1, 2, 2, 2, 3, 4, 5, 6]), rng.random() < 0.75
    cards = 4 * (5 + nines) * copies
    stock = rng.choice([2, cards - 2, 2 * rng.randrange(1, cards // 2), *[cards // 2, cards // 6 * 2] * 3])
    table = {
        "players": 2,
        "copies": copies,
        "nines": nines,
        "stock": stock,
        "misdeal_nines": rng.randint(0, 2),
    }
    options = with_random_values(rng, table | {"widow": 0, "partner": "none", "teams": 2, "passing": 0})
    if nines and rng.random() < 0.1:
        options["run_cards"] = "KQ9"  # the dix is then a card of the run too
    return options


def with_random_values(rng, table):
    """The options of a table, and all the others at random."""
    options = table | random_bidding(rng)
    length = rng.randint(table["copies"], 6)
    options |= {name: rng.choice(values) for name, values in CHOICES.items()}
    options |= {
        "melds": {name: random_row(rng, length) for name in MELD_NAMES},
        "run_cards": rng.choice(["ATKQJ", "ATKQJ", "ATKQ", "AKQ", "TKQJ"]),
        "run_extra": rng.choice([0, 0, 2, 4]),
        "roundhouse_bonus": rng.choice([[0] * length, random_row(rng, length)]),
        "card_points": rng.choice(
            [
                {"A": 1, "T": 1, "K": 1},
                {"A": 10, "T": 10, "K": 5, "Q": 5},
                {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2},
                {rank: rng.randint(1, 3) for rank in rng.sample(RANKS[1:], 3)},
            ]
        ),
        "last_trick": rng.choice([0, 1, 2, 10]),
        "min_meld": rng.choice([0, 0, 4, 20]),
        "target": rng.randint(50, 500),
        "concede_bonus": rng.choice([0, rng.randint(1, 25)]),
        "round_up_from": rng.choice([0, rng.randint(1, 9)]),
        "moon": rng.choice([0, rng.randint(1, 30), rng.randint(31, 300)]),
        "moon_penalty": rng.choice([0, rng.randint(1, 60), rng.randint(61, 500)]),
        "game_deals": rng.choice([0, 0, rng.randint(1, 6)]),
        "mercy": rng.choice([0, 0, rng.randint(1, 150)]),
        "win_by_lead": rng.choice([0, 0, rng.randint(1, 200)]),
        "set_penalty": rng.choice([100, 100, 0, 200, rng.randint(1, 300)]),
        "set_share": rng.choice([0, 0, 100, rng.randint(1, 150)]),
        "set_bonus": rng.choice([0, rng.randint(1, 30)]),
    }
    options["concede_meld"] = options["no_marriage_meld"] or rng.random() < 0.5
    for name in ("moon_spares_meld", "moon_wins"):
        options[name] = options["moon"] > 0 and rng.random() < 0.4
    options["min_trick_points"] = rng.choice([0, 1, reference.total_trick_points(options) // 3])
    return options


def random_rules(rng, **fixed):
    """A random rule set. The options in `fixed` must fit any deck and any table."""
    return pn.Rules.named("five-player").replace(**random_options(rng) | fixed)


def random_stock_rules(rng, **fixed):
    """A random rule set for two players. The options in `fixed` must fit any deck."""
    return pn.Rules(**random_stock_options(rng) | fixed)


def random_hand(rng, rules, size=None):
    """A list of cards as text; by default as many as a player is dealt."""
    cards = reference.deck(rules.to_dict())
    return rng.sample(cards, rules.hand_size if size is None else size)


def rich_hand(rng, rules):
    """A list of cards of any length in which multiples are common. Dealt hands almost never hold them."""
    floor = rng.randint(0, rules.copies)
    spread, gaps = rng.choice([0.05, 0.3, 0.8]), rng.choice([0, 0.05, 0.2])
    hand = []
    for card in dict.fromkeys(reference.deck(rules.to_dict())):
        copies = rng.randint(floor, rules.copies) if rng.random() < spread else floor
        hand += [card] * (rng.randint(0, floor) if rng.random() < gaps else copies)
    return hand


def random_trump(rng):
    """A suit's letter, or None for no trump."""
    return rng.choice([*SUITS, None])


def random_action(rng, actions):
    """One of the legal actions, weighted for short auctions, few deals thrown in, and many melds."""
    by_kind = {}
    for action in actions:
        by_kind.setdefault(str(action).split()[0], []).append(action)
    for kind, chance in {"misdeal": 0.1, "moon": 0.5, "concede": 0.03, "dix": 0.6, "meld": 0.9}.items():
        offered = by_kind.pop(kind, None)
        if offered and (not by_kind or rng.random() < chance):
            return rng.choice(offered)
    if "bid" in by_kind:
        bids = by_kind["bid"]
        return rng.choice(by_kind["pass"] if rng.random() < 0.6 else rng.choice([bids[:1], bids[:3], bids]))
    return rng.choice(by_kind.popitem()[1])


def finished_deal(rng, rules):
    """A deal played at random to its end."""
    deal = pn.Deal(seed=rng.getrandbits(64), dealer=rng.randrange(rules.players), rules=rules)
    while not deal.is_over:
        deal.apply(random_action(rng, deal.legal_actions()))
    return deal


def random_deal(rng, rules, phase=None):
    """A deal stopped at a random point of `phase`. By default, of any phase but "over"."""
    for _ in range(200):
        deal = finished_deal(rng, rules)
        stops = {"over": [deal.copy()]}
        while deal.actions:
            deal.undo()
            stops.setdefault(deal.phase, []).append(deal.copy())
        wanted = phase or rng.choice([name for name in stops if name != "over"])
        if wanted in stops:
            return rng.choice(stops[wanted])
    raise ValueError(f"no deal under these rules reached the phase {phase!r}")


def texts(things):
    """Cards or actions as the reference takes them."""
    return [str(thing) for thing in things]


def as_dealt(deal):
    """The hands and the widow before the first action, as lists of text."""
    return [texts(hand) for hand in deal.dealt], texts(deal.widow)


def piles_of(deal):
    """The hands as dealt, and after them the widow, or the stock from the top."""
    hands, widow = as_dealt(deal)
    if not deal.rules.stock:
        return [*hands, widow]
    start = deal.copy()
    while start.actions:
        start.undo()
    return [*hands, texts(start.stock)]


def referee_from(piles, dealer, options):
    """The reference's referee at the start of a deal of these piles."""
    *hands, rest = piles
    widow, stock = ([], rest) if options["stock"] else (rest, [])
    return reference.Referee(hands, widow, dealer, options, stock)


def deal_from(piles, dealer, rules, actions=()):
    """The library's deal of these piles, after these actions."""
    *hands, rest = piles
    deal = pn.Deal.from_hands(
        hands, dealer=dealer, rules=rules, **{"stock" if rules.stock else "widow": rest}
    )
    for action in actions:
        deal.apply(action)
    return deal


def referee_of(deal):
    """The reference's referee, brought to the same point as the deal."""
    referee = referee_from(piles_of(deal), deal.dealer, deal.rules.to_dict())
    for action in deal.actions:
        referee.apply(str(action))
    return referee


def replay_unseen(rng, real, seat, piles):
    """The real actions on other cards, or None if the seat could tell. Unseen actions may differ."""
    other = referee_from(piles, real.dealer, real.options)
    for _, action in real.history:
        legal = other.legal_actions()
        if action not in legal and not real.sees(seat, action):
            action = rng.choice([choice for choice in legal if choice[:4] == action[:4]] or [action])
        if action not in legal:
            return None
        other.apply(action)
    return other if other.known_to(seat) == real.known_to(seat) else None


def places_to_exchange(real, seat, piles):
    """(pile, index) of each card that is not the seat's own. Most that have been played are left out."""
    places = []
    for pile, cards in enumerate(piles[:-1]):
        if pile != seat:
            held = [index for index, card in enumerate(cards) if card in real.hands[pile]]
            places += [(pile, index) for index in held or range(len(cards))]
    rest = range(len(piles[-1]))
    if real.options["stock"]:
        drawn = len(rest) - len(real.stock)
        rest = [index for index in rest[:-1] if index >= drawn or piles[-1][index] in real.hands[1 - seat]]
    return places + [(real.players, index) for index in rest]


def exchange_unseen(rng, deal, seat, tries=12):
    """A deal that looks the same from the seat, with unseen cards exchanged; None if none was found.

    The reference decides what the seat can see, so the library's views play no part in it.
    """
    real, piles, found = referee_of(deal), piles_of(deal), None
    places = places_to_exchange(real, seat, piles)
    for _ in range(tries):
        here, one = rng.choice(places)
        # The order of the cards matters in the stock alone.
        there, other = rng.choice([place for place in places if place[0] != here or real.stock] or places)
        changed = [list(pile) for pile in piles]
        changed[here][one], changed[there][other] = piles[there][other], piles[here][one]
        is_new = changed != piles and (here != there or here == real.players)
        if is_new and (twin := replay_unseen(rng, real, seat, changed)):
            piles, found = changed, twin
    return found and deal_from(piles, deal.dealer, deal.rules, [action for _, action in found.history])


def deals_with(rules, hands, *actions, count=4):
    """Deals in which these seats hold these cards and seat 0 speaks first, after the actions."""
    for seed in range(count):
        rest = pn.Hand([card for hand in pn.Deal(seed=0, rules=rules).dealt for card in hand])
        rest += pn.Deal(seed=0, rules=rules).widow
        for hand in hands.values():
            rest -= hand
        cards = list(rest)
        random.Random(seed).shuffle(cards)
        dealt = [pn.Hand(hands.get(seat, "")) for seat in range(rules.players)]
        dealt = [hand + [cards.pop() for _ in range(rules.hand_size - len(hand))] for hand in dealt]
        deal = pn.Deal.from_hands(dealt, cards, rules.players - 1, rules=rules)
        for action in actions:
            deal.apply(action)
        yield deal
