"""Random rule sets, hands and deals. Each function draws from the `random.Random` that it is given."""

import reference
from reference import RANKS, SUITS

import pinochle as pn

PRESETS = ("five-player", "double-deck", "single-deck", "single-deck-classic", "cutthroat")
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
}


def random_row(rng):
    """Values from single to quadruple: mostly rising, sometimes flat or worth nothing."""
    single, more = rng.randint(1, 20), sorted(rng.sample(range(21, 400), 3))
    odd_rows = [[0] * 4, [single] * 4, [0, *more], [single, more[0], more[0], more[0]]]
    return rng.choice(odd_rows) if rng.random() < 0.3 else [single, *more]


def random_table(rng):
    """The deck, the seats, and how cards move between them."""
    players, copies, nines = rng.randint(3, 8), rng.randint(1, 4), rng.random() < 0.5
    cards = 4 * (5 + nines) * copies
    widow = cards % players + players * rng.randint(0, 1)
    partners = ["first-ace", "left-neighbour", "none"] + ["fixed"] * 2 * (players % 2 == 0)
    return {
        "players": players,
        "copies": copies,
        "nines": nines,
        "widow": widow,
        "partner": rng.choice(partners),
        "passing": rng.choice([0, rng.randint(1, min(4, (cards - widow) // players))]),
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
    }


def random_options(rng):
    """A playable combination of every option, as a dict."""
    options = random_table(rng) | random_bidding(rng)
    options |= {name: rng.choice(values) for name, values in CHOICES.items()}
    options |= {
        "melds": {name: random_row(rng) for name in MELD_NAMES},
        "run_cards": rng.choice(["ATKQJ", "ATKQJ", "ATKQ", "AKQ", "TKQJ"]),
        "run_extra": rng.choice([0, 0, 2, 4]),
        "roundhouse_bonus": rng.choice([[0] * 4, random_row(rng)]),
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
    }
    options["min_trick_points"] = rng.choice([0, 1, reference.total_trick_points(options) // 3])
    return options


def random_rules(rng, **fixed):
    """A random rule set. The options in `fixed` must fit any deck and any table."""
    return pn.Rules.named("five-player").replace(**random_options(rng) | fixed)


def random_hand(rng, rules, size=None):
    """A list of cards as text; by default as many as a player is dealt."""
    cards = reference.deck(rules.to_dict())
    return rng.sample(cards, (len(cards) - rules.widow) // rules.players if size is None else size)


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
    """One of the legal actions, weighted so that auctions are short and few deals are thrown in."""
    by_kind = {}
    for action in actions:
        by_kind.setdefault(str(action).split()[0], []).append(action)
    if "bid" in by_kind:
        bids = by_kind["bid"]
        return rng.choice(by_kind["pass"] if rng.random() < 0.6 else rng.choice([bids[:1], bids[:3], bids]))
    concede = by_kind.pop("concede", None)
    if not by_kind or (concede and rng.random() < 0.03):
        return concede[0]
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


def referee_of(deal):
    """The reference's referee, brought to the same point as the deal."""
    referee = reference.Referee(*as_dealt(deal), deal.dealer, deal.rules.to_dict())
    for action in deal.actions:
        referee.apply(str(action))
    return referee


def replay_unseen(rng, real, seat, piles):
    """The real actions on other cards, or None if the seat could tell. Unseen actions may differ."""
    other = reference.Referee(piles[:-1], piles[-1], real.dealer, real.options)
    for _, action in real.history:
        legal = other.legal_actions()
        if action not in legal and not real.sees(seat, action):
            action = rng.choice([choice for choice in legal if choice[:4] == action[:4]] or [action])
        if action not in legal:
            return None
        other.apply(action)
    return other if other.known_to(seat) == real.known_to(seat) else None


def exchange_unseen(rng, deal, seat, tries=12):
    """A deal that looks the same from the seat, with unseen cards exchanged; None if none was found.

    The reference decides what the seat can see, so the library's views play no part in it.
    """
    real = referee_of(deal)
    hands, widow = as_dealt(deal)
    piles, found = [*hands, widow], None
    places = [place for place, pile in enumerate(piles) if pile and place != seat]
    unplayed = [*real.hands, widow]
    for _ in range(tries):
        here, there = rng.sample(places, 2)
        one, other = (rng.choice(unplayed[place] or piles[place]) for place in (here, there))
        if one == other or one not in piles[here] or other not in piles[there]:
            continue
        changed = [list(pile) for pile in piles]
        changed[here][changed[here].index(one)] = other
        changed[there][changed[there].index(other)] = one
        if twin := replay_unseen(rng, real, seat, changed):
            piles, found = changed, twin
    if found is None:
        return None
    exchanged = pn.Deal.from_hands(piles[:-1], widow=piles[-1], dealer=deal.dealer, rules=deal.rules)
    for _, action in found.history:
        exchanged.apply(action)
    return exchanged
