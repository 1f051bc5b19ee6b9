"""From the melds that a player calls out to the cards that show them, and what those cards leave out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .._cards.notation import MAX_TEXT
from .._cards.suits import Rank, Suit
from .._cards.types import HandLike, TrumpLike
from .._cards.words import AROUNDS
from .._core import Card, Hand, Meld, hand_in_deck, meld_points, resolve_trump, score_meld, whole_deck
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.errors import NotationError, PinochleError, RulesError, about, quote
from .._support.results import Result
from .names import CARD_LIKE, NAME, NUMBER, Named, Words, read_number

MAX_MELDS = 60  # more than the largest deck holds of melds that can be named
_MOST_WAYS = 50  # to choose the suits that names leave open. Past these, a hand will not settle them.

_JOIN = r"[\n,;&+/]|\.(?!\S)|\b(?:and|with|plus)\b"
_BULLET = r"(?<![^\n])(?:[-*•]|[0-9]{1,2}[.)]) "
_FRAMING = r"^(?:i have|i've got|melds?:)|\btotal:? [0-9]+\.?$|!$"
_BETWEEN = re.compile(rf"""(?:{_JOIN}|{_BULLET}|{_FRAMING}|[ "'])*""")
_PART = re.compile(rf"(?:(?!{_JOIN}).)+")
_COUNT = re.compile(rf"(?:(?:an?|the) )?(?:(?P<number>{NUMBER}) ?[x×]? |(?P<times>[1-6])[x×] ?)?")
_AFTER = re.compile(r" ?[x×] ?(?P<number>[1-6])\b| ?\((?P<cards>[^()]+)\)(?:: [0-9]+)?|")
# In a list of melds, "aces" and "four aces" can only be aces around, and "eight aces" the double.
_BARE_AROUND = re.compile(rf"(?:(?:all )?(?:four|4|(eight|8)) )?({'|'.join(AROUNDS)})\b(?! of\b| ?[♠♥♦♣])")
_KNOWN = (
    "the melds are run, royal marriage, marriage, dix, pinochle, roundhouse, "
    "and aces, kings, queens or jacks around"
)
_NO_MELD = re.compile(r" ?(?:no melds?|none|nothing)\.?\s*")

_Singles: TypeAlias = tuple[Named, ...]  # single melds, each in one suit


@dataclass(frozen=True, slots=True)
class MeldCheck(Result):
    """What a player laid down, beside what the hand holds, as `check_meld` gives it.

    Attributes:
        total: What the shown cards score.
        melds: The Melds that add up to it.
        overlooked: The hand's Melds that were not shown. For a double shown as a single, it is the double.
        stray: The shown cards that serve in no meld.

    >>> pn.check_meld("KS QS JD AH", "KS QS AH", "S").to_dict()
    {'total': 4, 'melds': [...], 'overlooked': [{'name': 'pinochle', ...}], 'stray': 'AH'}
    """

    total: int
    melds: tuple[Meld, ...]
    overlooked: tuple[Meld, ...]
    stray: Hand


def read_melds(melds: str | Sequence[str], trump: TrumpLike, *, rules: RulesLike = DEFAULT_RULES) -> Hand:
    """The fewest cards that show these melds. A name that leaves the suit open is refused with the choices.

    Args:
        melds: Their names, in one text or a list, as players say them or as a `MeldScore` prints.
            Cards may stand among them.
        trump: A suit, or None, with which a run, a royal marriage or a dix must name its own.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> pn.read_melds("run, double pinochle, marriage in hearts", "S")
    Hand('AS TS KS QS QS JS KH QH JD JD')
    """
    if not isinstance(text := _as_one_text(melds), str):
        raise TypeError(f"melds must be text, such as 'run, pinochle', got {quote(melds)}")
    suit, rules = resolve_trump(trump), resolve_rules(rules)
    with about("melds", is_item=text is not melds):
        return _read_shown(text, suit, rules, None)


def check_meld(
    hand: HandLike, shown: HandLike, trump: TrumpLike, *, rules: RulesLike = DEFAULT_RULES
) -> MeldCheck:
    """Score what a player laid down, and find what was overlooked and which cards are stray.

    Args:
        hand: All the player's cards.
        shown: The cards laid down, or the melds' names. "Marriage" will do if the hand has only one.
        trump: A suit, or None for no trump.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> check = pn.check_meld("KS QS QS JD JD AH", "royal marriage, pinochle", "S")
    >>> check.total, [meld.title for meld in check.overlooked]
    (8, ['Double pinochle'])
    """
    suit, rules = resolve_trump(trump), resolve_rules(rules)
    held = hand_in_deck(hand, rules)
    text = _as_one_text(shown)
    with about("shown", is_item=text is not shown):
        cards = _read_shown(text, suit, rules, held) if isinstance(text, str) else Hand(text)
        if cards not in held:
            raise PinochleError(f"cannot show {cards}: {_lacking(Counter(cards), held)}", code="impossible")
    score = score_meld(cards, suit, rules=rules)
    overlooked = tuple(
        meld
        for meld in score_meld(held, suit, rules=rules).melds
        # An around that was shown may be listed only as a part of its roundhouse.
        if meld not in score.melds and not (meld.name in AROUNDS and meld.cards in cards)
    )
    return MeldCheck(score.total, score.melds, overlooked, cards - score.cards)


def _as_one_text(given: HandLike) -> HandLike:
    """A list of melds' names as one text, and anything else as it is."""
    if not isinstance(given, list | tuple) or len(given) > MAX_MELDS:
        return given
    text = "\n".join(given) if all(isinstance(item, str) for item in given) else ""
    return text if _names_meld(text[:MAX_TEXT].lower()) else given


def _names_meld(text: str) -> bool:
    return bool(NAME.search(text) or _BARE_AROUND.search(text))


def _lacking(cards: Counter[Card], hand: Hand) -> str:
    return f"the hand lacks {' '.join(map(str, (cards - Counter(hand)).elements()))}"


def _read_shown(text: str, trump: Suit | None, rules: Rules, hand: Hand | None) -> Hand:
    try:
        return hand_in_deck(text, rules)
    except NotationError as error:
        fault = error
    words = Words(text, tuple(Suit) if trump is None else (trump,), rules)
    folded = words.source.folded
    if _NO_MELD.fullmatch(folded):
        return Hand()
    is_named = _names_meld(folded) or "trump" in text.lower()
    if not is_named and (CARD_LIKE.search(folded) or not re.search("[a-z]{3}", folded)):
        raise fault
    return _Showing(words, trump, hand).cards()


class _Claim(NamedTuple):
    """A meld or some loose cards, with the place of their words."""

    what: Named | Hand
    start: int
    end: int


def _claims(words: Words) -> Iterator[_Claim]:
    """Each meld that the text names, as often as it does, and the cards that stand among them."""
    text, at = words.source.folded, 0
    while (at := _end(_BETWEEN, text, at)) < len(text):
        count = _COUNT.match(text, at)
        assert count
        if name := NAME.match(text, at):
            melds, number = words.melds(name), 1
        elif name := _BARE_AROUND.match(text, at):
            melds, number = [Named(name[2], 2 if name[1] else 1)], 1
        elif name := NAME.match(text, count.end()):
            melds, number = words.melds(name), read_number(count["number"] or count["times"] or "1")
        else:
            start, at = at, _end(_PART, text, at)
            yield _Claim(words.cards(start, at, _KNOWN), start, at)
            continue
        after = _AFTER.match(text, name.end())
        assert after
        number *= int(after["number"] or 1)
        if len(melds) > 1 and " or " in name[0]:
            raise words.source.doubt(*name.span(), "say which of them is shown")
        if len(melds) == number and all(meld.name == "marriage" for meld in melds):
            number = 1  # as in "two marriages in hearts and clubs"
        if not 0 < number <= MAX_MELDS:
            raise words.source.refuse(
                at, after.end(), "name only melds that are shown, as in 'two pinochles'"
            )
        melds *= number
        if after["cards"]:
            melds = _narrowed(words, melds, *after.span("cards"))
        yield from (_Claim(meld, at, after.end()) for meld in melds)
        at = after.end()


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := pattern.match(text, at)) else at


def _narrowed(words: Words, melds: list[Named], start: int, end: int) -> list[Named]:
    """The melds, as the suit or the cards in brackets after their name settle them: "marriage (KH QH)"."""
    meld, written = melds[0], words.source.folded[start:end]
    for suit in meld.suits if len(set(melds)) == 1 else ():
        if written in (suit.name.lower(), str(suit).lower(), suit.symbol):
            return [meld._replace(suits=(suit,))] * len(melds)
    cards = list(words.cards(start, end))
    for suit in meld.suits if len(set(melds)) == 1 else ():
        if meld.ranks and len(cards) == len(melds) and {*cards} <= {Card(rank, suit) for rank in meld.ranks}:
            return [meld._replace(suits=(suit,), ranks=(card.rank,)) for card in cards]
        if sorted(cards) == sorted([*meld.cards(suit, words.rules)] * meld.multiple * len(melds)):
            return [meld._replace(suits=(suit,))] * len(melds)
    raise words.source.refuse(start, end, f"these are not the cards of {meld.title!r}")


class _Showing:
    """Finds the cards for a list of melds. A `hand` may settle the suits that the names leave open."""

    def __init__(self, words: Words, trump: Suit | None, hand: Hand | None) -> None:
        self._words, self._trump, self._hand, self._rules = words, trump, hand, words.rules
        self._within = Counter(whole_deck(words.rules) if hand is None else hand)

    def cards(self) -> Hand:
        claims = list(_claims(self._words))
        named = [(claim.what, claim) for claim in claims if isinstance(claim.what, Named)]
        # The melds whose suit is known come first, since they may leave the others only one.
        named.sort(key=lambda pair: len(pair[0].suits))
        ways: dict[_Singles, Counter[Card]] = {(): Counter()}
        for meld, claim in named:
            ways = self._with_meld(ways, meld, claim)
        if len(hands := {Hand(cards.elements()) for cards in ways.values()}) > 1:
            raise self._unclear(*named[-1])
        shown, loose = hands.pop(), Hand()
        for cards, start, end in claims:
            if isinstance(cards, Hand):
                if set(cards) & set(shown):
                    why = (
                        "it could be more cards, or those of a meld that is named; give cards or names alone"
                    )
                    raise self._words.source.doubt(start, end, why)
                self._check_held(Counter(loose) + Counter(cards), start, end)
                loose += cards
        return shown + loose

    def _with_meld(
        self, ways: dict[_Singles, Counter[Card]], meld: Named, claim: _Claim
    ) -> dict[_Singles, Counter[Card]]:
        """Each way to add this meld to those before it, with all their cards."""
        if len(meld.suits) > 1 and (self._hand is None or len(ways) > _MOST_WAYS):
            raise self._unclear(meld, claim)
        singles = [(meld._replace(multiple=1, suits=(suit,)),) * meld.multiple for suit in meld.suits]
        choices = dict.fromkeys(tuple(sorted(chosen + more, key=repr)) for chosen in ways for more in singles)
        every = {chosen: self._cards_for(chosen) for chosen in choices}
        self._check_held(min(every.values(), key=self._shortfall), claim.start, claim.end)
        return {chosen: cards for chosen, cards in every.items() if cards <= self._within}

    def _unclear(self, meld: Named, claim: _Claim) -> NotationError:
        return self._words.source.doubt(
            claim.start, claim.end, f"it could be in several suits; {meld.choices()}"
        )

    def _shortfall(self, cards: Counter[Card]) -> int:
        return (cards - self._within).total()

    def _check_held(self, cards: Counter[Card], start: int, end: int) -> None:
        if not self._shortfall(cards):
            return
        source, rules = self._words.source, self._rules
        place, span = f"cannot show {quote(source.excerpt(start, end))}", source.span(start, end)
        if self._hand is not None:
            raise PinochleError(f"{place}: {_lacking(cards, self._hand)}", code="impossible", span=span)
        card = next(iter(cards - self._within))
        why = f"the melds need {cards[card]} of {card}, and the {rules.name} deck has {self._within[card]}"
        raise RulesError(f"{place}: {why}", code="too_many_copies", span=span)

    def _cards_for(self, chosen: _Singles) -> Counter[Card]:
        """The fewest cards for these melds. One card serves in several, except in a run's suit."""
        counts, cards = Counter(chosen), Counter[Card]()
        for meld, count in counts.items():
            cards |= Counter([*meld.cards(meld.suits[0], self._rules)] * (1 if meld.ranks else count))
        for suit in {meld.suits[0] for meld in chosen if meld.name in ("run", "run_extra")}:
            runs, marriages = max(counts[Named("run", 1, (suit,))], 1), counts[Named("marriage", 1, (suit,))]
            extras = Counter(meld.ranks for meld in chosen if meld.ranks and meld.suits == (suit,))
            pairs = self._pairs_beside(suit, runs, marriages)
            king, queen = Card(Rank.KING, suit), Card(Rank.QUEEN, suit)
            kings, queens = pairs + extras[Rank.KING,], pairs + extras[Rank.QUEEN,]
            either = extras[Rank.KING, Rank.QUEEN]
            splits = [
                cards | Counter({king: kings + either - more, queen: queens + more})
                for more in range(either + 1)
            ]
            cards = min(splits, key=self._cost)
        return cards

    def _pairs_beside(self, suit: Suit, runs: int, marriages: int) -> int:
        """How many of the king and queen it takes for the rules to list these marriages beside these runs."""
        run = Counter([*Named("run").cards(suit, self._rules)] * runs)
        pair = [*Named("marriage").cards(suit, self._rules)]
        for pairs in range(max(runs, marriages), min(runs + marriages, self._rules.copies + 1)):
            score = score_meld((run | Counter(pair * pairs)).elements(), suit, rules=self._rules)
            if any(meld.name == "royal_marriage" and meld.count >= marriages for meld in score.melds):
                return pairs
        return runs + marriages

    def _cost(self, cards: Counter[Card]) -> tuple[int, ...]:
        """Of the ways to show an "extra king or queen", the best has few cards, and makes no other meld."""
        if lacking := self._shortfall(cards):
            return (lacking,)
        return 0, cards.total(), meld_points(cards.elements(), self._trump, rules=self._rules)
