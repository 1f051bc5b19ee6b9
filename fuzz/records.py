"""Deal records and score sheets. Whatever loads must survive a round trip, and go on working."""

import json

from harness import Source, fuzz, pn, refusals, words_of


def examples():
    """For each preset: a deal at its end, one broken off, and a sheet."""
    for rules in pn.Rules.presets():
        deal = pn.Deal(seed=1, rules=rules)
        while not deal.is_over:
            deal.apply(deal.legal_actions()[0])
        yield deal.to_json()
        sheet = pn.ScoreSheet(rules=rules)
        sheet.add(deal.score)
        yield sheet.to_json()
        while len(deal.actions) > 9:
            deal.undo()
        yield deal.to_json()


RECORDS = list(examples())
WORDS = [*words_of([json.loads(record) for record in RECORDS]), "concede", "bid 45", "bid 500", "trump C"]
SEEDS = [
    *(record.encode() for record in RECORDS),
    RECORDS[1].encode("utf-16"),
    RECORDS[2].encode("utf-8-sig"),
]


def load(kind, text):
    with refusals():
        return kind.from_json(text)
    return None


def load_both_ways(text):
    if (sheet := load(pn.ScoreSheet, text)) is not None:
        assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet
        assert all(sheet.totals[seat] >= sheet.rules.target for seat in sheet.winners)
    if (deal := load(pn.Deal, text)) is not None:
        assert pn.Deal.from_json(deal.to_json()) == deal
        json.dumps(deal.view(0).to_dict())
        while not deal.is_over:
            deal.apply(deal.legal_actions()[0])
        assert len(deal.score.points) == deal.rules.players


def any_text(data):
    load_both_ways(data.decode(errors="surrogateescape"))


def damaged_record(data):
    source = Source(data)
    record = json.loads(source.pick(RECORDS))
    # Most damage to the outer keys is refused at once, so it starts further in as often.
    parts = [record, *(part for part in record.values() if isinstance(part, dict | list))]
    for _ in range(source.between(1, 3)):
        source.damage(source.pick(parts), WORDS)
    load_both_ways(json.dumps(record))


if __name__ == "__main__":
    fuzz([load_both_ways, any_text, damaged_record], SEEDS)
