"""Views without a deal: from a table, from a dict, and from a person's notes.

What a seat really saw must give its view. Whatever else is accepted must be the view of some deal.
"""

import json

from harness import RULE_SETS, Source, fuzz, pn, refusals, refusals_of_any_type

CARDS = [rank + suit for rank in "ATKQJ9" for suit in "SHDC"]
ACTIONS = [
    *(f"{kind} {card}" for kind in ("play", "give", "bury", "call") for card in (*CARDS[::3], "?")),
    *("pass", "bid 50", "trump S", "concede", "moon", "misdeal", "dix", "draw", "meld KS QS", "meld QS JD"),
]
WORDS = [*CARDS, *ACTIONS, "", "KH QH", "QS JD", "AS AH AD AC", "partner", "widow", "melds", "drawn"]
HAND = "hand: AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC\n"
SEEDS = [
    f"{HAND}bids: 42 pass",
    f"""{HAND}totals: 10 -20 0 5 200\nbidder: 3\nbid: 70\ntrump: D\npartner: me
    meld: me=KH QH; 1=-; 2=-; 3=-; 4=-""",
    f"""{HAND}names: Ann Bob Cy Di\nbids: Cy 44, Di p, p p p\ntrump: D\npartner: me
    meld: Ann=KC QC; Bob=none; Cy=QS JD; Di=KD QD\ntrick 1: AH JH QH KH JH\nplay: AH JH""",
    f"""{HAND}bids: me 44 p p p p\nwidow: AH KS QD JH TD\ntrump: S\npartner: 1
    meld: -; -; -; -\nburied: JH""",
    """rules: single-deck\nhand: AS TS KS 9S KH QH AD TD JD 9D QC 9C\ndealer: left\nbids: 25 p p p
    trump: D\ngave: AD TD JD 9D\ngot: JS JH JC QS\nmeld: none; 9D 9D; none\nplay: AC JC""",
    """rules: two-handed\nhand: AS TS KS QS 9S KH QH AD JD 9D AC QC\nturned: JH\ndealer: me
    play: 9C QC meld KH QH draw TD; 9D AD dix draw JS; KC""",
]


def some_view(source):
    deal = pn.Deal(seed=source.between(0, 2**16 - 1), rules=source.pick(RULE_SETS))
    seat = source.between(0, deal.rules.players - 1)
    for _ in range(source.between(0, 150)):
        if not deal.is_over:
            deal.apply(source.pick(list(deal.legal_actions()[:30])))
    return deal.view(seat)


def table_of(view):
    """The arguments of `from_table`, as JSON's types."""
    fields = view.to_dict()
    table = {name: fields[name] for name in ("actions", "seat", "dealer", "widow", "partner", "totals")}
    table |= {"hand": fields["hand_as_dealt"], "melds": [meld["cards"] for meld in fields["melds"]]}
    table |= {"bidder": view.bidder, "bid": view.bid}
    if view.rules.stock:
        table |= {"melds": fields["laid_down"], "turned": fields["first_turned"], "drawn": fields["drawn"]}
    return table


def use(view):
    assert pn.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    for seed in (1, 2):
        deal = view.sample(seed=seed)
        assert pn.Deal.from_json(deal.to_json()) == deal
        assert view.seat is None or deal.view(view.seat) == view
    if view.turn is not None and view.turn == view.seat:
        deal.apply(pn.players.RandomPlayer(seed=1).act(view))


def true_table(data):
    view = some_view(Source(data))
    assert pn.View.from_table(**table_of(view), rules=view.rules) == view
    use(view)


def damaged_table(data):
    source = Source(data)
    real, view = some_view(source), None
    table = table_of(real)
    table["hand"], table["widow"] = table["hand"].split(), table["widow"].split()
    for _ in range(source.between(1, 3)):
        part = source.pick([table, *(each for each in table.values() if isinstance(each, list))])
        if isinstance(part, list) and part and source.between(0, 1):  # A slip of the pen gets furthest.
            place = source.between(0, len(part) - 1)
            part[place] = " ".join([*str(part[place]).split()[:-1], source.pick(CARDS)])
        else:
            source.damage(part, WORDS)
    with refusals_of_any_type():
        view = pn.View.from_table(**table, rules=real.rules)
    if view is not None:
        use(view)


def damaged_dict(data):
    source = Source(data)
    fields, view = some_view(source).to_dict(), None
    for _ in range(source.between(1, 3)):
        parts = [fields, *(part for part in fields.values() if isinstance(part, dict | list))]
        source.damage(source.pick(parts), WORDS)
    with refusals():
        view = pn.View.from_dict(fields)
    if view is not None:
        use(view)


def any_text(data):
    view = None
    with refusals():
        view = pn.View.from_notes(data)
    if view is not None:
        use(view)


if __name__ == "__main__":
    fuzz([any_text, true_table, damaged_table, damaged_dict], [seed.encode() for seed in SEEDS])
