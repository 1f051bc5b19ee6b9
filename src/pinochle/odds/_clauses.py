"""Reads the simple parts of a condition: cards, a meld, a quantity of something, or a comparison."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Set
from functools import partial, reduce
from typing import NamedTuple

from .._cards.suits import SUIT_WORDS, Rank, Suit
from .._cards.words import RANK_NAME, SUIT
from .._core import Card, Hand
from .._melds.names import NAME, NUMBER, Named, Words, read_number
from .._support.errors import NotationError
from ._conditions import Condition, Count, all_of, any_of, compared, count, holds, names_in
from ._formulas import COMPARISONS
from ._named_melds import MeldCount

_SPELLINGS = {"==": "=", "≠": "!=", "≤": "<=", "≥": ">="}
_SIGN = "|".join([*_SPELLINGS, *sorted(COMPARISONS, key=len, reverse=True)])

_JOIN = r"\b(?:and|or|nor|but|with|without)\b|[,;&|()]"
_END = rf"(?= ?(?:$|{_JOIN}))"
_WORDS = rf"(?:(?! ?(?:{_JOIN})).)+"  # up to the next conjunction, comma or bracket
_COMPARISON = rf"(?:\([^()<>=]+[+-][^()<>=]+\)|(?!{_JOIN}|{_SIGN}).)+(?:{_SIGN})(?:\([^()]+\)|(?!{_JOIN}).)+"
_RANK = rf"(?:{RANK_NAME}s?|10|[akqjt9])\b"
_CARD = rf"(?:(?:the )?{_RANK} of {SUIT}|(?:10|[akqjt9])[shdc♠♥♦♣](?!\w))"
_LISTED = r"(?:,? (?:and|or) |, ?)"
# In these lists a comma or an "and" does not end the clause: "king and queen of hearts", "2 of AS, KS or QS".
_RANKS_OF_A_SUIT = rf"(?:(?:the|an?) )?{_RANK}(?:(?:,? and |, ?| )(?:(?:the|an?) )?{_RANK})+ of {SUIT}{_END}"
_SOME_OF = rf"of (?:\([^()]+\)|{_CARD}(?:(?:, ?{_CARD})*,? (?:and|or) {_CARD}|(?:, ?{_CARD})+){_END})"
_ANY_SUIT = rf"(?:-?cards? suit|(?:cards )?(?:in|of) (?:a|one|any|any one|the same) suit){_END}"

_N = rf"(?:{NUMBER}|an?\b(?= \w{{3}}))"
_FEWER = "(?:fewer|less)"
_QUANTITIES = {
    rf"(?:exactly|just|only) ({_N})": "=",
    rf"(?:at least|not? {_FEWER} than) ({_N})|({NUMBER}) ?(?:\+|plus\b|or more\b)": ">=",
    rf"(?:at most|up to|not? more than) ({_N})|({NUMBER}) or {_FEWER}\b": "<=",
    rf"(?:more than|over) ({_N})": ">",
    rf"(?:{_FEWER} than|under) ({_N})": "<",
}
_AFTERTHOUGHTS = {
    "exactly|only": "=",
    "or more|or better|at least": ">=",
    f"or {_FEWER}|at most": "<=",
}
_HINT = "expected cards such as 'QS JD', a count such as '5+ nines', or a meld such as 'aces around'"


class Clause(NamedTuple):
    """A part of a condition, with what the parts beside it need to know."""

    condition: Condition
    cards: Hand | None = None  # if it is written as cards
    place: tuple[int, int] = (0, 0)
    melds: tuple[Named, ...] = ()  # those that it asks for, of which one will do
    beside_runs: Callable[[Set[Suit]], Condition] | None = None  # its meaning beside runs in these suits


class _Quantity(NamedTuple):
    """Tests of a number, of which all must hold, or with `join=any_of` any one."""

    tests: list[tuple[str, int]]
    join: Callable[[Iterator[Condition]], Condition] = all_of
    is_bare: bool = False  # as in "5 nines", which an afterthought such as "or fewer" may follow

    def of(self, compare: Callable[[str, int], Condition]) -> Condition:
        return self.join(compare(sign, number) for sign, number in self.tests)


_SOME, _NONE = _Quantity([(">=", 1)]), _Quantity([("=", 0)])


class ClauseReader:
    """Reads `text` from the position `at`, which it moves on."""

    def __init__(self, words: Words) -> None:
        self._words, self.source = words, words.source
        self.source.replace("\n", " ")
        self.text, self.at = self.source.folded.rstrip(" ?.\"'"), 0
        self.is_in_doubt = False

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at + self.text.startswith(" ", self.at))

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.at = match.end()
        return match

    def refuse_next(self, why: str, code: str | None = None) -> NotationError:
        if word := self.peek("."):
            return self.source.refuse(*word.span(), why, code)
        return self.source.refuse(max(self.at - 1, 0), self.at, "something is missing at the end")

    def doubt(self, start: int, end: int, why: str) -> NotationError:
        """A refusal of words with two readings, which stands even if the whole text can be read as a hand."""
        self.is_in_doubt = True
        return self.source.doubt(start, end, why)

    def is_at_comparison(self) -> bool:
        return bool(self.peek(_COMPARISON))

    def holding(self, cards: list[Card], start: int, end: int) -> Condition:
        self._words.check_in_deck(cards, start, end)
        return holds(cards)

    def clauses(self) -> list[Clause]:
        """The next clause. A list of melds, such as "kings and queens around", is several that all hold."""
        if comparison := self.take(_COMPARISON):
            return [Clause(self._comparison(*comparison.span()))]
        if more := self.take(rf"(more|{_FEWER}) (?!than)({_WORDS}) than ({_WORDS})"):
            first, second = self._total(*more.span(2)), self._total(*more.span(3))
            return [Clause(compared(first, ">" if more[1] == "more" else "<", second))]
        if (void := self._void()) is not None:
            return [Clause(void)]
        if melds := self._melds(_SOME._replace(is_bare=True), may_list=True):
            return melds
        start = self.at
        if quantity := self._quantity():
            if melds := self._melds(quantity, may_list=self.text[start : self.at].strip() in ("a", "an")):
                return melds
            if not quantity.is_bare or self._is_plainly_counted():
                return [Clause(self._counted(quantity, start))]
        elif denial := self.take(r"(?:no|none(?= of)|without(?: any)?|neither)\b"):
            return self._denied(denial[0] == "neither")
        after_quantity, self.at = self.at, start
        try:
            return [self._cards()]
        except NotationError:
            if self.is_in_doubt or not quantity:
                raise
            self.at = after_quantity
            # "A K" and "10 J" are ranks that lack a suit, and no count of kings or jacks.
            is_rank = re.match(r" ?(?:A|9|10|a [akqjt])\b", self.source.excerpt(start, len(self.text)))
            if (is_rank and self.peek(r"(?:10|[akqjt9])[shdc♠♥♦♣]?(?!\w)")) or not self.peek(_WORDS):
                raise
        return [Clause(self._counted(quantity, start))]

    def _is_plainly_counted(self) -> bool:
        """Whether the words after a bare number rule out cards: "10 trumps", "10 hearts or more"."""
        suit = self.peek(SUIT)
        is_trumps = suit is not None and self.source.excerpt(*suit.span()).lower() == "trumps"
        return is_trumps or bool(self.peek(rf"{_WORDS} or (?:more|better|{_FEWER}){_END}"))

    def _cards(self) -> Clause:
        if not (words := self.take(_RANKS_OF_A_SUIT) or self.take(_WORDS)):
            raise self.refuse_next("something is missing before it")
        start, end = words.span()
        if length := re.fullmatch(r"((?:9|10|nine|ten) (?:spade|heart|diamond|club)s ?)+", words[0]):
            start += length.start(1)
            card = self._words.cards(start, end)
            why = f"it may be a card or a length: write '{card}' or 'at least {length[1]}'"
            raise self.doubt(start, end, why)
        if re.fullmatch(rf"(?:{RANK_NAME}|spade|heart|diamond|club)s", words[0]):
            why = f"say how many {words[0]}, as in '2+ {words[0]}'; for two kinds together, '6+ aces + tens'"
            raise self.source.refuse(start, end, why)
        if not (cards := self._words.cards(start, end, _HINT)):
            raise self.source.refuse(start, end, _HINT)
        return Clause(self.holding(list(cards), start, end), cards, (start, end))

    def _void(self) -> Condition | None:
        if named := self.take(rf"(?:an? )?(?:void|none|nothing) in {SUIT}(?:{_LISTED}(?:in )?{SUIT}{_END})*"):
            suits = [SUIT_WORDS[word] for word in re.findall(rf"(?<!\w){SUIT}", named[0])]
            return (any_of if " or " in named[0] else all_of)(count(suit) == 0 for suit in suits)
        if named := self.take(rf"(?:an? )?({SUIT}) void{_END}"):
            return count(named[1]) == 0
        if some := self.take(rf"(?:an? |any |(no ))?voids?(?: suits?| in (?:a|any) suit)?{_END}"):
            void = any_of(count(suit) == 0 for suit in Suit)
            return ~void if some[1] else void
        return None

    def _quantity(self) -> _Quantity | None:
        for pattern, sign in _QUANTITIES.items():
            if match := self.take(pattern):
                return _Quantity([(sign, _number(match[match.lastindex or 0]))])
        if match := self.take(rf"({_SIGN}) ?({NUMBER})"):
            return _Quantity([(_SPELLINGS.get(match[1], match[1]), read_number(match[2]))])
        if match := self.take(
            rf"between ({NUMBER}) and ({NUMBER})|(?:from )?({NUMBER})(?: to | ?- ?)({NUMBER})"
        ):
            low, high = sorted(read_number(word) for word in match.groups() if word)
            return _Quantity([(">=", low), ("<=", high)])
        if match := self.take(rf"(?:{NUMBER}, ?)*{NUMBER},? or {NUMBER}(?! of\b)"):
            return _Quantity([("=", read_number(word)) for word in re.findall(NUMBER, match[0])], any_of)
        if match := self.take(rf"(?:an? (?={NUMBER}[ -]card))?({NUMBER}|(?:an? )?pair of\b|(?:an?|any)\b)"):
            number = _number(match[1])
            return _Quantity([(">=" if number else "=", number)], is_bare=True)
        return None

    def _with_afterthought(self, quantity: _Quantity) -> _Quantity:
        for pattern, sign in _AFTERTHOUGHTS.items():
            if quantity.is_bare and self.take(f"(?:{pattern}){_END}"):
                return _Quantity([(sign, quantity.tests[0][1])])
        return quantity

    def _melds(self, quantity: _Quantity, *, may_list: bool) -> list[Clause]:
        """The melds that are named next. In "no aces and kings around", a quantity keeps them from a list."""
        name = self.take(rf"{NAME.pattern}(?=(?: (?:{'|'.join(_AFTERTHOUGHTS)}))?{_END})")
        if not name:
            return []
        melds, is_either = self._words.melds(name), " or " in (name["arounds"] or "")
        if len(melds) > 1 and not may_list and not (quantity is _NONE and (is_either or name["after"])):
            if name["arounds"]:
                self.at = name.start()
                return []
            raise self.doubt(*name.span(), "it could count each or all together; count each meld by itself")
        quantity = self._with_afterthought(quantity)
        clauses = [self._meld_clause(meld, quantity) for meld in melds]
        if is_either and quantity is not _NONE:
            return [Clause(any_of(clause.condition for clause in clauses), melds=tuple(melds))]
        return clauses

    def _meld_clause(self, meld: Named, quantity: _Quantity) -> Clause:
        def beside_runs(runs: Set[Suit]) -> Condition:
            return quantity.of(MeldCount(meld, self._words.rules, runs).compared)

        sign, number = quantity.tests[0]
        asked = (meld._replace(multiple=meld.multiple * number),) if sign in ("=", ">=") and number else ()
        return Clause(beside_runs(frozenset()), melds=asked, beside_runs=beside_runs)

    def _denied(self, is_neither: bool) -> list[Clause]:
        """What follows "no". The word reaches over a list, as in "no aces, kings or queens"."""
        first = self.at
        article = r"(?:an?|any|the)\b(?= \w{3})"
        has_article = bool(self.take(article)) or is_neither
        clauses = self._none_of_next()
        kept, end = len(clauses), self.at
        while join := self.take(r"(?:, ?)?(n?or)\b|,"):
            if has_article or join[1] == "nor":
                self.take(article)
            is_kind = self.peek(rf"(?:{NAME.pattern}|(?!void)[a-z]{{3,}}s|{SUIT}){_END}")
            if not is_kind and join[1] != "nor":
                card = self.peek(_CARD + _END)
                if card and join[1] and re.fullmatch(f" ?{_CARD} ?", self.text[first : join.start()]):
                    raise self.doubt(
                        *card.span(), "the 'no' may cover this card too; write 'nor', or use brackets"
                    )
                break
            clauses += self._none_of_next()
            if join[1]:
                kept, end = len(clauses), self.at
        self.at = end
        return clauses[:kept]

    def _none_of_next(self) -> list[Clause]:
        return self._melds(_NONE, may_list=False) or [Clause(self._counted(_NONE, self.at))]

    def _counted(self, quantity: _Quantity, start: int) -> Condition:
        """That the hand holds this quantity of the suits, ranks or cards that are named next."""
        if self.take(_ANY_SUIT):
            quantity = self._with_afterthought(quantity)
            if quantity.tests[0][0] in ("<", "<=") or quantity is _NONE:
                raise self.doubt(start, self.at, "it could mean some suit or every suit; name the suits")
            return any_of(quantity.of(partial(compared, count(suit))) for suit in Suit)
        words = self.take(_SOME_OF) or self.take(
            rf"(?:(?! (?:exactly|only|at least|at most){_END})(?! ?(?:{_JOIN})).)+"
        )
        if not words:
            raise self.refuse_next("expected a suit, a rank, a card or a meld before it")
        if (
            quantity.is_bare
            and re.fullmatch(f"of {SUIT}", words[0])
            and "any" not in self.text[start : self.at]
        ):
            self._words.cards(start, self.at)  # Refuses "7 of hearts", which is a card of another game.
        terms = [self._count(*term) for term in self._parts(r"\+|\bplus\b", *words.span())]
        if (
            (quantity.is_bare or quantity is _NONE)
            and not words[0].startswith("of ")
            and "[" in str(terms[0])
        ):
            raise self.doubt(
                start, self.at, "it could count a set or its cards; write 'of', as in '2 of AS KS QS'"
            )
        return self._with_afterthought(quantity).of(partial(compared, reduce(operator.add, terms)))

    def _count(self, start: int, end: int) -> Count:
        """The number held of the cards that are named here, where 9 and 10 are ranks."""
        if plural := re.fullmatch(r"\s*(10|[9AKQJT])'?s\s*", self.source.excerpt(start, end)):
            rank = Rank(plural[1]).name.lower()
            raise self.doubt(start, end, f"it may be a rank or a spade: write '{rank}s' or '{plural[1]}S'")
        noise = r"^ ?(?:cards? )?(?:of|in) (?:the )?|[()\[\]]|\b(?:and|or)\b| cards? ?$"
        try:
            names = names_in(re.sub(noise, " ", self.text[start:end]))
        except NotationError:
            if re.search(r"\b(?:meld|points?)\b", self.text[start:end]):
                why = "the odds of each total of meld are a table, from meld_distribution or without --need"
                raise self.source.refuse(start, end, why) from None
            self._words.cards(start, end, _HINT)  # Its refusal says more, and points at the word.
            raise self.source.refuse(start, end, _HINT) from None
        for name in names:
            if not isinstance(name, Suit):
                card = name if isinstance(name, Card) else Card(name, Suit.SPADES)
                self._words.check_in_deck([card], start, end)
        return count(names)

    def _parts(self, between: str, start: int, end: int) -> list[tuple[int, int]]:
        """The places of what stands between the matches of a pattern."""
        marks = list(re.compile(between).finditer(self.text, start, end))
        places = list(
            zip([start, *(m.end() for m in marks)], [*(m.start() for m in marks), end], strict=True)
        )
        if not all(self.text[first:last].strip() for first, last in places):
            raise self.source.refuse(start, end, "something is missing beside a sign")
        return places

    def _comparison(self, start: int, end: int) -> Condition:
        """Totals with signs between them, as in "3 <= hearts <= 5", or a meld compared with a number."""
        if meld := re.compile(rf"{NAME.pattern} ?(?P<sign>{_SIGN}) ?(?P<number>{NUMBER}) ?").fullmatch(
            self.text, start, end
        ):
            quantity = _Quantity([(_SPELLINGS.get(meld["sign"], meld["sign"]), read_number(meld["number"]))])
            return all_of(self._meld_clause(each, quantity).condition for each in self._words.melds(meld))
        totals = [self._total(*place) for place in self._parts(_SIGN, start, end)]
        signs = [_SPELLINGS.get(sign, sign) for sign in re.findall(_SIGN, self.text[start:end])]
        pairs = list(zip(signs, totals, totals[1:], strict=False))
        if any(isinstance(left, int) and isinstance(right, int) for _, left, right in pairs):
            why = "one side of a comparison must be cards; for a rank, write 'nines' or 'tens'"
            raise self.source.refuse(start, end, why)
        return all_of(compared(left, sign, right) for sign, left, right in pairs)

    def _total(self, start: int, end: int) -> Count | int:
        """Numbers and counts, joined by + and -."""
        if inner := re.compile(r" ?\(([^()]*)\) ?").fullmatch(self.text, start, end):
            start, end = inner.span(1)
        if re.search(r"[()]", self.text[start:end]):
            raise self.source.refuse(
                start, end, "write the sum without brackets, as in 'hearts - spades - 1'"
            )
        first, *rest = self._parts("[+-]", start, end)
        total = self._term(*first)
        for place in rest:
            term = self._term(*place)
            total = total + term if self.text[place[0] - 1] == "+" else total - term
        return total

    def _term(self, start: int, end: int) -> Count | int:
        if number := re.compile(rf" ?({NUMBER}) ?(\*.+)?").fullmatch(self.text, start, end):
            return read_number(number[1]) * (self._count(number.start(2) + 1, end) if number[2] else 1)
        return self._count(start, end)


def _number(word: str) -> int:
    return 1 if word in ("a", "an", "any") else 2 if "pair" in word else read_number(word)
