"""What a person at a real table would have noted of a deal, read from the deal and not from its views."""

from generators import PRESETS, finished_deal, random_rules, random_stock_rules

import pinochle as pn


def rule_sets(rng, random_sets):
    """Every preset, one with every step, so many random sets, and a third as many with a stock."""
    yield from map(pn.Rules.named, (*PRESETS, "two-handed"))
    yield pn.Rules(partner="called-right", passing=2, moon=100)
    yield from (random_rules(rng) for _ in range(random_sets))
    yield from (random_stock_rules(rng) for _ in range(random_sets // 3))


def moments(deal):
    """The deal before its first action and after each. It is one object, which moves on."""
    replay = deal.copy()
    while replay.actions:
        replay.undo()
    yield replay
    for action in deal.actions:
        replay.apply(action)
        yield replay


class Notes:
    """Call `follow` at each moment of a deal, and `of` for one seat's arguments to `View.from_table`."""

    def __init__(self):
        self.before, self.turns, self.drawn, self.laid = None, [], ([], []), ([], [])

    def follow(self, deal):
        if self.before is None:
            self.first_turned = deal.turned
        else:
            self.turns.append(self.before.turn)
            seat, kind = self.before.turn, deal.actions[-1].kind
            if kind == "draw":
                self.drawn[seat].append(self.before.stock[0])
                self.drawn[1 - seat].append(self.before.stock[1])
            elif kind in ("meld", "dix"):
                self.laid[seat].extend(deal.tabled[seat] - self.before.tabled[seat])
        self.before = deal.copy()

    def of(self, seat):
        """None is an onlooker."""
        deal, rules = self.before, self.before.rules
        sees = {"give": seat is not None and seat in (deal.bidder, deal.partner), "bury": seat == deal.bidder}
        notes = {
            "hand": "" if seat is None else str(deal.dealt[seat]),
            "actions": [
                str(each) if sees.get(each.kind, True) else f"{each.kind} ?" for each in deal.actions
            ],
            "seat": seat,
            "dealer": deal.dealer,
            "rules": rules,
        }
        if rules.stock:
            drawn = [] if seat is None else list(map(str, self.drawn[seat]))
            melds = [" ".join(map(str, cards)) for cards in self.laid]
            return notes | {"turned": str(self.first_turned), "drawn": drawn, "melds": melds}
        has_partner = deal.trump is not None and deal.phase != "call"
        has_widow = has_partner if rules.trump_before_widow else deal.phase != "auction" and deal.bid
        if rules.widow and has_widow and (rules.widow_shown or seat == deal.bidder):
            notes["widow"] = str(deal.widow)
        if has_partner and rules.partner not in ("fixed", "none"):
            notes["partner"] = deal.partner
        if deal.melds:
            notes["melds"] = [
                None if each == seat else str(meld.cards) for each, meld in enumerate(deal.melds)
            ]
        return notes


def noted_positions(rng, rules, share):
    """(deal, notes) along a random deal: a share of the moments of the play, and more of the others."""
    notes = Notes()
    for deal in moments(finished_deal(rng, rules)):
        notes.follow(deal)
        if rng.random() < {"play": share, "meld": share, "auction": 2 * share}.get(deal.phase, 10 * share):
            yield deal, notes


def mistaken(rng, notes):
    """The notes with one slip: a card, seat or action that is changed, lost, repeated or out of order."""
    rules, notes = notes["rules"], dict(notes)
    deck = [rank + suit for rank in "ATKQJ9" for suit in "SHDC"]

    def slip(items, others):
        items, at = list(items), rng.randrange(len(items) or 1)
        changes = [[rng.choice(others)]] * 3 + [
            [],
            items[at : at + 1] * 2,
            [*items[at : at + 1], rng.choice(others)],
        ]
        if rng.random() < 0.15:
            items[at : at + 2] = items[at : at + 2][::-1]
        else:
            items[at : at + 1] = rng.choice(changes)
        return items

    def cards(text):
        return " ".join(slip((text or "").split(), deck))

    key = rng.choice(
        ["hand", "dealer", "partner", "widow", *notes.keys() & {"drawn"}, *["melds", "actions"] * 2]
    )
    if key in ("dealer", "partner"):
        notes[key] = rng.choice([*range(rules.players), *[None] * (key == "partner")])
    elif key == "actions":
        kind = rng.choice(["play", "play", "play", "give", "bury", "call"])
        others = [f"{kind} {card}" for card in rng.sample(deck, 8)]
        rare = ["pass", "bid 45", "trump S", "concede", "moon", "misdeal", "bury ?", "give ?", "dix", "draw"]
        notes[key] = slip(notes[key], [*others, *rng.sample(rare, 3), "meld KS QS"])
    elif key == "melds":
        notes[key] = list(notes.get(key, [""] * rules.players))
        notes[key][seat] = cards(notes[key][seat := rng.randrange(rules.players)])
    else:
        notes[key] = slip(notes[key], deck) if key == "drawn" else cards(notes.get(key))
    return notes


def tells_the_same(deal, given):
    """Whether the seat could have noted this of the deal. Only draws and actions have an order."""
    notes = Notes()
    for moment in moments(deal):
        notes.follow(moment)
    true, seat = notes.of(given["seat"]), given["seat"]
    if deal.rules.stock:
        nine = pn.Hand(f"9{deal.trump}")  # The one that was put under the stock may be listed.
        spare = [
            (pn.Hand(one), pn.Hand(other)) for one, other in zip(given["melds"], true["melds"], strict=True)
        ]
        melds_agree = all(other in one and one - other in nine for one, other in spare)
        draws_agree = given["drawn"] in (true["drawn"], true["drawn"][: -(deal.stock_size == 0) or None])
    else:
        shown = [meld.cards for meld in deal.melds] or [pn.Hand()] * deal.rules.players
        listed = given.get("melds", [None] * len(shown))
        melds_agree = all(
            pn.Hand(one) == other if one is not None else at == seat or not deal.melds
            for at, (one, other) in enumerate(zip(listed, shown, strict=True))
        )
        draws_agree = True
    return (
        melds_agree
        and draws_agree
        and all(given[key] == true[key] for key in ("actions", "dealer"))
        and all(pn.Hand(given.get(key, "")) == pn.Hand(true.get(key, "")) for key in ("hand", "widow"))
        and given.get("partner") in (deal.partner, true.get("partner"))
    )
