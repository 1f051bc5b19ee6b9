"""What the harnesses share: the package with coverage on, and ways to turn bytes into arguments."""

import contextlib
import importlib
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pinochle"]):
    import pinochle as pn

    # These load lazily, and would miss the instrumentation.
    for module in ("_cards.notation", "_melds.shown", "odds", "batch", "_match.match", "_cli.advise"):
        importlib.import_module(f"pinochle.{module}")

EDGES = [
    *(-1, 0, 1, 2, 3, 4, 5, 8, 24, 255, 256, 500, 10**6),
    *(2**31 - 1, 2**31, 2**32, 2**63, 2**64, -(2**63), 10**400),
]
# The presets, and house rules with the steps that no preset has.
RULE_SETS = [
    *map(pn.Rules.named, pn.Rules.presets()),
    pn.Rules(partner="called-left", passing=2, moon=100, lead_trump=True, trump_before_widow=True),
    pn.Rules.named("single-deck").replace(misdeal_nines=3, trump_needs_marriage=True, no_marriage_meld=True),
    pn.Rules.named("triple-deck").replace(teams=3, passing=3, game_deals=2),
    pn.Rules.named("two-handed").replace(meld_upgrade="difference", stock=8, target=300),
]


def refusals():
    """The only way to turn down an argument of the right type."""
    return contextlib.suppress(pn.PinochleError)


def refusals_of_any_type():
    return contextlib.suppress(pn.PinochleError, TypeError)


class Source:
    """Choices drawn from the fuzzer's bytes."""

    def __init__(self, data):
        provider = atheris.FuzzedDataProvider(data)
        self.between, self.pick = provider.ConsumeIntInRange, provider.PickValueInList
        self.bytes, self.text, self.real = (
            provider.ConsumeBytes,
            provider.ConsumeUnicode,
            provider.ConsumeFloat,
        )

    def value(self, words, depth=3):
        """Any value that JSON can hold, with a leaning to these words and to awkward numbers."""
        makers = [
            lambda: self.pick(words),
            lambda: self.between(0, 60),
            lambda: self.pick(EDGES),
            lambda: self.pick([None, True, False]),
            lambda: self.text(self.between(0, 12)),
            self.real,
        ]
        if depth:
            size = range(self.between(0, 5))
            makers.append(lambda: [self.value(words, depth - 1) for _ in size])
            makers.append(lambda: {self.pick(words): self.value(words, depth - 1) for _ in size})
        return self.pick(makers)()

    def damage(self, document, words):
        """Change, drop, copy or add one part of nested lists and dicts, in place."""
        keys = list(document) if isinstance(document, dict) else list(range(len(document)))
        if not keys:
            return
        key, change = self.pick(keys), self.between(0, 7)
        if change > 3 and isinstance(document[key], dict | list):
            self.damage(document[key], words)
        elif change == 0:
            del document[key]
        elif change == 1 and isinstance(document, list):
            document.insert(key, self.pick(document))
        else:
            document[self.pick(words) if change == 1 else key] = self.value(words)


def words_of(document):
    """Every key and string in nested lists and dicts."""
    if isinstance(document, dict):
        document = [*document, *document.values()]
    if isinstance(document, list):
        return sorted({word for part in document for word in words_of(part)})
    return [document] if isinstance(document, str) else []


def fuzz(targets, seeds):
    """Run libFuzzer. An input's first byte picks the target; `seeds` are examples for the first target."""
    corpus = Path(sys.argv[1])
    if corpus.is_dir():  # A file is one input to run again.
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(b"\0" + seed)

    @atheris.instrument_func
    def run_one(data):
        if data:
            targets[data[0] % len(targets)](data[1:])

    atheris.Setup(sys.argv, run_one)
    atheris.Fuzz()
