"""Deal records, score sheets and saved games. Whatever loads must survive a round trip, and go on working."""

import json
from pathlib import Path

from harness import RULE_SETS, Source, fuzz, pn, refusals, words_of


def play_on(match):
    """One step. A search is not run, since a record may ask any effort of it."""
    if match.turn is not None and match.players[match.turn] is None:
        match.apply(match.view(match.turn).legal_actions()[0])
    elif not any(isinstance(player, pn.players.SearchPlayer) for player in match.players):
        match.step()


def examples():
    """For each rule set: a deal at its end, a sheet, a deal broken off, and a match in its second deal."""
    for rules in RULE_SETS:
        deal = pn.Deal(seed=1, rules=rules)
        while not deal.is_over:
            deal.apply(deal.legal_actions()[0])
        yield deal.to_json()
        sheet = pn.ScoreSheet(rules=rules)
        sheet.adjust([-3] * rules.players, note="renege")
        sheet.add(deal.score)
        yield sheet.to_json()
        while len(deal.actions) > 9:
            deal.undo()
        yield deal.to_json()
        match = pn.Match(
            [None, *[pn.players.RandomPlayer(seed=1)] * (rules.players - 1)], rules=rules, seed=1
        )
        while len(match.deals) < 2 and not match.is_over:
            play_on(match)
        yield match.to_json()


SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
RECORDS = [*examples(), *(path.read_text("utf-8") for path in sorted(SAMPLES.glob("*-v[0-9].json")))]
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


def load_every_way(text):
    if (sheet := load(pn.ScoreSheet, text)) is not None:
        assert pn.ScoreSheet.from_json(sheet.to_json()) == sheet
        assert len({sheet.totals[seat] for seat in sheet.winners}) <= 1 or sheet.rules.moon_wins
        assert sheet.explain()
        assert all(line.explain() for line in sheet.lines)
    if (match := load(pn.Match, text)) is not None:
        assert pn.Match.from_json(match.to_json()) == match
        for _ in range(3):
            play_on(match)
        json.dumps([event.to_dict() for event in match.events(0)])
        with refusals():
            match.undo()
        assert pn.Match.from_json(match.to_json()) == match
    if (deal := load(pn.Deal, text)) is not None:
        assert pn.Deal.from_json(deal.to_json()) == deal
        json.dumps(deal.view(0).to_dict())
        while not deal.is_over:
            deal.apply(deal.legal_actions()[0])
        assert len(deal.score.points) == deal.rules.players


def any_text(data):
    load_every_way(data.decode(errors="surrogateescape"))


def damaged_record(data):
    source = Source(data)
    record = json.loads(source.pick(RECORDS))
    # Most damage to the outer keys is refused at once, so it starts further in as often.
    parts = [record, *(part for part in record.values() if isinstance(part, dict | list))]
    for _ in range(source.between(1, 3)):
        source.damage(source.pick(parts), WORDS)
    load_every_way(json.dumps(record))


if __name__ == "__main__":
    fuzz([load_every_way, any_text, damaged_record], SEEDS)
