"""Rule files and options. Whatever is accepted must survive a round trip, and work in the core."""

import tempfile
from pathlib import Path

from harness import RULE_SETS, Source, fuzz, pn, refusals, refusals_of_any_type, words_of

WORDS = [
    *words_of([rules.to_dict() for rules in RULE_SETS]),
    *("one-round", "redeal", "left-neighbour", "shared", "counted", "trump-lead", "trump", "even-if-trumped"),
    *("called-right", "none", "difference"),
]
HOUSE = 'base = "double-deck"\r\ntarget = 350\r\n[melds]\r\npinochle = [4, 30, 45, 60]\r\n'
SEEDS = [
    *(rules.to_toml().encode() for rules in RULE_SETS),
    *(HOUSE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
]
FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name, "house.toml")


def use(rules):
    assert pn.Rules(**rules.to_dict()) == rules
    deck = pn.Hand([rank + suit for rank in "ATKQJ9"[: 5 + rules.nines] for suit in "SHDC"] * rules.copies)
    score = pn.score_meld(deck, "S", rules=rules)
    assert 0 <= score.total == sum(meld.points for meld in score.melds)
    assert set(pn.batch.meld_points(pn.batch.pack([deck] * 9, rules=rules), "S", rules=rules)) == {
        score.total
    }
    dealt = pn.batch.counts(pn.batch.deal(1, seed=1, rules=rules).hands).sum()
    assert dealt == len(deck) - rules.widow - rules.stock
    assert rules.describe()
    assert all(rules.notes())
    deal = pn.Deal(seed=1, rules=rules)
    while not deal.is_over:
        deal.apply(deal.legal_actions()[0])
    assert min(deal.score.meld + deal.score.trick_points) >= 0


def any_file(data):
    FILE.write_bytes(data)
    rules = None
    with refusals():
        rules = pn.Rules.load(FILE)
    if rules is not None:
        FILE.write_text(rules.to_toml(), encoding="utf-8")
        assert pn.Rules.load(FILE) == rules
        use(rules)


def damaged_options(data):
    source = Source(data)
    options, rules = source.pick(RULE_SETS).to_dict(), None
    for _ in range(source.between(1, 5)):
        source.damage(options, WORDS)
    with refusals_of_any_type():
        rules = pn.Rules(**options).scaled(source.pick([1, 1, 10, 1000]))
    if rules is not None:
        use(rules)


if __name__ == "__main__":
    fuzz([any_file, damaged_options], SEEDS)
