"""The names of melds: "double pinochle", "marriages in hearts and clubs", "kings around"."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._cards.notation import Source, read_written
from .._cards.suits import SUIT_WORDS, Rank, Suit
from .._cards.words import AROUNDS, MULTIPLES, NUMBERS, RANK_NAME, SUIT, meld_title
from .._core import Card, Hand, hand_in_deck, single_meld
from .._ruleset import Rules
from .._support.errors import NotationError, PinochleError

NUMBER = rf"\b(?:[0-9]{{1,4}}|{'|'.join(NUMBERS)})\b"
# Text with one of these was probably meant as cards.
CARD_LIKE = re.compile(rf"[♠♥♦♣🂠-🃿]|\b(?:[0-9]+[a-z]|[akqjt]\w?|[akqjt0-9]+[shdc]|{RANK_NAME}|of|10|9)\b")

_MULTIPLES = {word: count for count, word in MULTIPLES.items()} | {"dbl": 2, "treble": 3, "quad": 4}
# An around is also called by its classic points, and its double by ten times as many.
_CLASSIC_POINTS = {"aces": 100, "kings": 80, "queens": 60, "jacks": 40}
_POINTS_IN_WORDS = {"hundred": 100, "thousand": 1000, "eighty": 80, "sixty": 60, "forty": 40}

_AROUND = f"(?:{'|'.join(AROUNDS)})"
_JOIN = r"(?:,? (?:and|or|&) |, ?)"
# After "run in spades and", a suit is one more of the list only if it starts nothing else.
_LISTED = rf"{_JOIN}(?:in )?{SUIT}(?= ?(?:$|[\n,;.&|)+]|(?:and|or|nor|but|with|without|plus)\b))"
_IN_A_SUIT = (
    rf"(?:(?P<before>{SUIT}) )?"
    rf"(?:(?:extra|spare) (?:(?P<its>{SUIT}) )?(?P<extra>kings? or queens?|kings?|queens?|marriages?)"
    r"|(?:(?P<kind>royal|plain|common|simple|side|off[ -]?suit|non[ -]?trump)[ _-])?(?P<marriage>marriages?)"
    r"|(?P<run>runs?|family|families|flush(?:es)?|ropes?)"
    r"|(?P<dix>dix(?:es)?|deeces?))"
    rf"(?: in (?:any|a) suit|(?: (?:in |of |- )?|: )(?P<after>{SUIT}(?:{_LISTED})*))?"
)
_FORMS = (
    rf"(?:one )?(?P<points>{'|'.join(_POINTS_IN_WORDS)}|[468]00?|1000?) (?P<valued>{_AROUND})(?: around)?",
    rf"(?P<arounds>{_AROUND}(?(multiple)|(?:{_JOIN}{_AROUND}){{0,3}}))"
    r"[ -]?a?round(?![ -]?(?:house|robin|of\b))",
    rf"round of (?P<round_of>{_AROUND})",
    rf"(?(multiple)(?P<multiplied>{_AROUND})|(?!))",  # "double aces" needs no "around"
    r"marriages? (?P<everywhere>around|in (?:each|every|all(?: four| 4)?) suits?)",
    r"(?P<pinochle>pinochles?)",
    r"(?P<roundhouse>round[ -]?houses?|round robins?)",
    _IN_A_SUIT,
)
NAME = re.compile(rf"(?:(?P<multiple>{'|'.join(_MULTIPLES)})[ -]?)?(?:{'|'.join(_FORMS)})(?!\w)")


class Named(NamedTuple):
    """A `multiple` of the meld with this `name`, in any one of `suits`.

    A royal marriage is a marriage in the trump suit. A `run_extra` is any one of `ranks` beside a run.
    """

    name: str
    multiple: int = 1
    suits: tuple[Suit, ...] = (Suit.SPADES,)  # Any suit stands in for a meld that has none.
    ranks: tuple[Rank, ...] = ()

    def cards(self, suit: Suit, rules: Rules) -> Hand:
        """The cards of a single one, or for a `run_extra` of its run."""
        return single_meld("run" if self.name == "run_extra" else self.name, suit, rules)

    def choices(self) -> str:
        """Each name that would say the suit too."""
        return "choose from " + ", ".join(repr(f"{self.title} in {suit.name.lower()}") for suit in self.suits)

    @property
    def title(self) -> str:
        return meld_title(self.name, self.multiple).lower()


class Words:
    """Text about melds at one table. `trumps` are the suits that may be trump."""

    def __init__(self, written: str, trumps: tuple[Suit, ...], rules: Rules) -> None:
        self.source, self.trumps, self.rules = Source(written), trumps, rules
        self.source.replace(r"[^\S\n]{2,}|[^\S\n ]|(?<=[a-z]{3})_(?=[a-z]{2})", " ")
        self.source.replace(r" ?\n\s*", "\n")
        trump = r"(?<!non-)(?<!non )\b(?:the )?trumps?(?: suit)?\b"
        if len(trumps) == 1:
            self.source.replace(trump, trumps[0].name.lower())
        elif word := re.search(trump, self.source.folded):
            raise self.source.doubt(
                *word.span(), "say which suit is trump, as trump= and --trump do, or write the suit itself"
            )

    def cards(self, start: int, end: int, hint: str | None = None) -> Hand:
        """The cards that are written here, in any notation. `hint` is for words unlike any card."""
        try:
            codes = read_written(self.source.part(start, end), ordered=False)
        except NotationError:
            text = self.source.folded[start:end]
            if hint is None or (CARD_LIKE.search(text) and not NAME.search(text)):
                raise
            if NAME.search(text):
                hint = "expected one meld's name here, as in 'double pinochle' or 'marriage in hearts'"
            raise self.source.refuse(start, end, _guess(text) or hint) from None
        return Hand([Card(Rank(code % len(Rank)), Suit(code // len(Rank))) for code in codes])

    def check_in_deck(self, cards: list[Card], start: int, end: int) -> None:
        """Refuse cards that the deck does not hold, and point at the words that ask for them."""
        try:
            hand_in_deck(cards, self.rules)
        except PinochleError as error:
            error.span = self.source.span(start, end)
            raise

    def melds(self, name: re.Match[str]) -> list[Named]:
        """The melds of a match of `NAME`. There are several in "kings and queens around"."""
        multiple = _MULTIPLES.get(name["multiple"], 1)
        if name["points"]:
            melds = [Named(name["valued"], multiple * self._multiple_worth(name))]
        elif arounds := name["arounds"] or name["round_of"] or name["multiplied"]:
            melds = [Named(around, multiple) for around in re.findall(_AROUND, arounds)]
        elif name["everywhere"]:
            melds = [Named("marriage", multiple, (suit,)) for suit in Suit]
        elif name["pinochle"] or name["roundhouse"]:
            melds = [Named("pinochle" if name["pinochle"] else "roundhouse", multiple)]
        else:
            melds = self._in_suits(name, multiple)
        for meld in melds:
            self.check_in_deck([*meld.cards(meld.suits[0], self.rules)] * meld.multiple, *name.span())
        return melds

    def _multiple_worth(self, name: re.Match[str]) -> int:
        """1 for "80 kings" and 2 for "800 kings", unless this table gives another multiple those points."""
        around, points = name["valued"], _POINTS_IN_WORDS.get(name["points"]) or int(name["points"])
        classic = {_CLASSIC_POINTS[around]: 1, 10 * _CLASSIC_POINTS[around]: 2}
        row = self.rules.melds[around][: self.rules.copies]
        multiples = {count for count, worth in enumerate(row, 1) if worth == points}
        multiples |= {classic[points]} if points in classic else set()
        if len(multiples) != 1:
            titles = (repr(meld_title(around, count).lower()) for count in sorted(multiples) or (1, 2))
            raise self.source.doubt(*name.span(), f"say which is meant: {' or '.join(titles)}")
        return multiples.pop()

    def _in_suits(self, name: re.Match[str], multiple: int) -> list[Named]:
        key = "run" if name["run"] else "dix" if name["dix"] else "marriage"
        written = " ".join(filter(None, name.group("before", "its", "after")))
        suits = tuple(dict.fromkeys(SUIT_WORDS[word] for word in re.findall(rf"(?<!\w){SUIT}", written)))
        if not name["marriage"] or name["kind"] == "royal":
            possible, fault = self.trumps, "this meld is made only in trump, which is {}"
        else:
            plain = tuple(suit for suit in Suit if not name["kind"] or (suit,) != self.trumps)
            possible, fault = plain, "trump is {}, so that marriage is royal"
        if not possible or set(suits) - set(possible):
            trump = self.trumps[0].name.lower() if self.trumps else "none"
            raise self.source.refuse(*name.span(), fault.format(trump), code="contradiction")
        if len(suits) > 1 and (name["before"] or name["its"]):
            raise self.source.doubt(*name.span(), "it names two suits; put a comma between two melds")
        if not suits and len(self.trumps) > 1 and (name["kind"] or name["dix"]):
            raise self.source.doubt(
                *name.span(), f"say which is trump, or {Named(key, multiple, possible).choices()}"
            )
        # In "hearts and clubs" each suit has the meld, and in "hearts or clubs" either one.
        groups = [(suit,) for suit in suits] if suits and " or " not in written else [suits or possible]
        if not (extra := name["extra"]):
            return [Named(key, multiple, group) for group in groups]
        if multiple > 1:
            raise self.source.doubt(*name.span(), "say how many, as in '2 extra kings'")
        ranks = tuple(rank for rank in (Rank.KING, Rank.QUEEN) if rank.name.lower() in extra)
        each = [ranks] if ranks else [(Rank.KING,), (Rank.QUEEN,)]
        return [Named("run_extra", 1, group, ranks) for group in groups for ranks in each]


def read_number(word: str) -> int:
    """The value of a match of `NUMBER`."""
    return NUMBERS.index(word) if word in NUMBERS else int(word)


def _guess(text: str) -> str | None:
    """If some word of the text is nearly a meld's, a suit's or a rank's, a question that names it."""
    import difflib

    known = ("marriage", "pinochle", "roundhouse", "around", "royal", *_MULTIPLES, *AROUNDS)
    known += tuple(suit.name.lower() for suit in Suit)
    for word in re.findall(r"\b[a-z]{4,20}\b", text)[:20]:
        near = difflib.get_close_matches(word, known, n=1, cutoff=0.75)
        if near and not {word, word.removesuffix("s")} & {*known}:
            return f"did you mean {near[0]!r}?"
    return None
