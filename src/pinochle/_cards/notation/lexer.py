"""Splits text into tokens: ranks, suits, voids and counts. Punctuation and small words set their flags."""

from __future__ import annotations

import re
import unicodedata

from ..._support.errors import NotationError
from ..suits import RANK_WORDS, SUIT_WORDS, Rank, Suit
from ..words import RANK_NAME, SUIT_NAME
from .source import Source
from .tokens import Form, Kind, Token
from .vocabulary import COUNT_WORDS, COUNTS, ENGLISH, MAX_COPIES, VOIDS, explain_number, explain_word

MAX_TOKENS = 500  # more than any deck needs, with a count and a suit for each card

_DIGIT = f"[1-{MAX_COPIES}]"  # a count
_RANK = f"{RANK_NAME}|10|[akqjtn9]"
# A suit given by both its name and its symbol, where the symbol cannot be the start of the next card.
_NAMED_TWICE = "|".join(
    rf"{name}[ ]*\({symbol}\) | (?:^|(?<=[,;]\s)){symbol}[ ]*{name} | {name}[ ]*{symbol}(?=[ ]*(?:[:,]|$))"
    rf"| (?<=of[ ]){name}[ ]*{symbol}(?=\s)"
    for name, symbol in ((suit.name.lower(), suit.symbol) for suit in Suit)
)
_BULLET = rf"(?:[*•·>]|-(?=[ ]+(?!{SUIT_NAME}\b)[a-z0-9]{{2}}))"  # "- hearts" may be a void
_LABEL = re.compile(
    r"""\s*(?: (?:(?:my|your|the)[ ])?(?:hand|cards)(?:[ ](?:is|was|are|were))?
             | (?:i|you)(?:'ve|[ ]have)?[ ](?:have|had|hold|held|got|(?:was|were|got)[ ]dealt)
           )(?:\s*[:=]|(?=\s+[^\s1-8])|(?<!hand)(?=\s))  # "Hand 2" is a number and no count""",
    re.VERBOSE,
)
_PLURAL_NEXT = rf"(?=[ ]+(?:the[ ]+)?(?:{SUIT_NAME}[ ]+)?{RANK_NAME}s\b)"
_PIECE = re.compile(
    rf"""
      (?P<length>  \([0-9]{{1,2}}(?:[ ]cards?)?\)(?=[ ]*:) )
    | (?P<loose>   \({_DIGIT}[x×]?\) | (?<![a-z0-9])[x×*][ ]+{_DIGIT}(?![0-9♠♥♦♣])
                 | {_DIGIT}[ ]+[x×*](?![a-z0-9]) )
    | (?P<suffix>  \([x×][ ]?{_DIGIT}\) | \[[x×][ ]?{_DIGIT}\] )
    | (?P<twice>   {_NAMED_TWICE} )
    | (?P<emoji>   :{SUIT_NAME}: )  # as chat programs copy a symbol
    | (?P<void>    \((?:{"|".join(sorted(VOIDS))}|-+)\) | no[ ]cards\b )
    | (?P<missing> (?<!/)n/a\b(?!/) | nan\b )
    | (?P<comma>   -+> | → | \\(?![nrtux]) )  # a backslash may also start an escape, such as \\n
    | (?P<pair>    (?:a[ ]+)?pair[ ]+of\b | both(?:[ ]+of)?{_PLURAL_NEXT} )
    | (?P<copies>  (?:{_DIGIT}|{"|".join(COUNT_WORDS)})[ ]+
                   (?:cop(?:y|ies)[ ]+of\b|of{_PLURAL_NEXT}(?=[ ]+the)) )
    | (?P<plural>  (?:{_RANK})(?:'s\b|s(?=[ ]+of\b)) )
    | (?P<dropped> ^[ \t]*{_BULLET}[ ] | \ball[ ](?={"|".join(COUNT_WORDS[2:])})
                 | (?<=\S)\*\*(?![0-9]) | \*\*(?=[^\s0-9])
                 | (?<=and[ ])then\b | (?:^|(?<=[.,;][ ]))in[ ](?={SUIT_NAME}[ ]*:)
                 | (?:card|rank|suit)\.(?=[a-z]) | (?<=<)card:?[ ] )
    | (?P<copy>    [_\#][0-{MAX_COPIES}](?![\w♠♥♦♣]) )  # "9C_2" is the deck's second nine of clubs
    | (?P<struck>  ~~[^~\n]+~~ )
    | (?P<word>    (?:[a-z0-9×]|\*(?!\*))+ )
    | (?P<other>   . )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# A word is a run of letters, digits and counts, or cards with their suits spelt out: "KingOfHearts".
_COUNT = rf"{_DIGIT}[x×*]|[x×*]{_DIGIT}(?![0-8])"
_RUN = re.compile(rf"{_COUNT}|(?:10|9)+(?![0-9])|[0-9]+|.")
_COUNTED_NAME = re.compile(rf"({_COUNT})?([a-z0-9]*(?:{RANK_NAME}|{SUIT_NAME})[a-wyz0-9]*)({_COUNT})?")
_SPELT = re.compile(rf"(?:(?:{_RANK})(?:of)?{SUIT_NAME})+|(?:{SUIT_NAME}(?:{_RANK}))+")
_SPELT_PART = re.compile(rf"{SUIT_NAME}|of|{_RANK}")
_MIXED = re.compile("(?=.*[shdc])[akqjtnshdc]+")  # the letters of ranks, with those of suits
_PAIRED = re.compile("(?:[shdc][akqjtn]+)+|(?:[akqjtn]+[shdc])+|[shdc]+")
_LONGEST_NAME = 25  # "2xQueenOfDiamonds"
_PLAYING_CARDS = range(0x1F0A0, 0x1F100)
_PLAYING_CARD_RANKS = {1: Rank.ACE, 9: Rank.NINE, 10: Rank.TEN, 11: Rank.JACK, 13: Rank.QUEEN, 14: Rank.KING}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Lexer:
    """Reads the whole source into `tokens` when it is made."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens: list[Token] = []
        self.dots = 0
        self._word = self._phrase = self._line = 0
        self._dash = False
        self._continued = False  # a line that ends in a comma or a small word goes on
        self._waiting: tuple[str, int, int] | None = None  # a small word that needs something after it
        self._open: list[int] = []
        label = _LABEL.match(source.folded)
        for piece in _PIECE.finditer(source.folded, label.end() if label else 0):
            self._read(piece.lastgroup, piece.group(), *piece.span())
        if self._open:
            raise source.refuse(self._open[-1], self._open[-1] + 1, "it is never closed; is the list whole?")
        if self._waiting:
            raise self._dangling(*self._waiting)

    def _read(self, group: str | None, text: str, start: int, end: int) -> None:
        if group in ("loose", "suffix"):
            form = Form.LOOSE if group == "loose" else Form.SUFFIX
            self._add(Kind.COUNT, int(text.strip("()[]x×* ")), form, start, end)
        elif group == "length":
            if not self.tokens or self.tokens[-1].kind is not Kind.SUIT:
                raise self.source.refuse(start, end, "expected a suit before it, as in 'Spades (2): A K'")
            self.tokens[-1].length = int(text.strip("( cards)"))
        elif group == "emoji":
            self._add(Kind.SUIT, SUIT_WORDS[text.strip(":")].value, Form.SYMBOL, start, end)
        elif group == "missing" and self.source.excerpt(start, end) != "NAN":
            why = "it could be a missing value or nines and an ace; write '-' for a void, and 9 for a nine"
            raise self.source.doubt(start, end, why)
        elif group == "copy":
            self._read_copy_number(text, start, end)
        elif group == "struck":
            raise self.source.refuse(start, end, "it is struck out; delete it, or the tildes")
        elif group == "twice":
            self._add(Kind.SUIT, SUIT_WORDS[re.sub("[^♠♥♦♣]", "", text)].value, Form.NAME, start, end)
        elif group == "void":
            self._add(Kind.VOID, 0, Form.NAME, start, end)
        elif group == "comma":
            self._break(phrase=True)
        elif group == "pair":
            self._add(Kind.COUNT, 2, Form.NAME, start, end)
        elif group == "copies":
            number = text.split()[0]
            self._add(Kind.COUNT, COUNTS.get(number) or int(number), Form.NAME, start, end)
        elif group == "plural":
            self._add(Kind.RANK, RANK_WORDS[text[:-1].rstrip("'")].value, Form.PLURAL, start, end)
        elif group in ("word", "missing"):
            self._read_word(text, start, end)
        elif group == "other":
            self._read_mark(text, start)

    def _read_word(self, word: str, start: int, end: int) -> None:
        if word in ("of", "in", "and", "the", "plus", "then"):
            self._small_word(word, start, end)
        elif word in RANK_WORDS:
            form = Form.NAME if len(word) > 2 else Form.LETTER
            self._add(Kind.RANK, RANK_WORDS[word].value, form, start, end)
        elif word[-1] == "s" and len(word) > 3 and word[:-1] in RANK_WORDS:
            self._add(Kind.RANK, RANK_WORDS[word[:-1]].value, Form.PLURAL, start, end)
        elif word in SUIT_WORDS:
            self._add(Kind.SUIT, SUIT_WORDS[word].value, Form.NAME if word[1:] else Form.LETTER, start, end)
        elif word in COUNTS:
            self._add(Kind.COUNT, COUNTS[word], Form.NAME, start, end)
        elif word == "twice":
            self._add(Kind.COUNT, 2, Form.SUFFIX, start, end)
        elif word in VOIDS:
            self._add(Kind.VOID, 0, Form.NAME, start, end)
            if word == "no" and re.match(rf" +{SUIT_NAME}(?! *:)\b", self.source.folded[end:]):
                self._waiting = ("in", start, end)  # as in "void in clubs"
        elif word == "an" and self._is_article(start, end):
            self._add(Kind.COUNT, 1, Form.NAME, start, end)
        elif self._is_english(word, start, end):
            why = "it is an English word; if it means cards, write it in capitals"
            raise self.source.refuse(start, end, why)
        elif _SPELT.fullmatch(word):
            for part in _SPELT_PART.finditer(word):
                self._read_word(part.group(), start + part.start(), start + part.end())
        elif len(word) < _LONGEST_NAME and (name := _COUNTED_NAME.fullmatch(word)) and name[2] != word:
            for index in filter(name.group, (1, 2, 3)):
                self._read_word(name[index], start + name.start(index), start + name.end(index))
        else:
            self._read_run(word, start, end)

    def _read_copy_number(self, text: str, start: int, end: int) -> None:
        """Ignore a copy's number after a whole card, as in "9C_2". Elsewhere, as in "heart_2", read it."""
        card = {token.kind for token in self.tokens[-2:] if token.word == self._word}
        if card != {Kind.RANK, Kind.SUIT} or self.tokens[-1].end != start:
            self._read_mark(text[0], start)
            self._read_word(text[1], start + 1, end)

    def _is_article(self, start: int, end: int) -> bool:
        # "AN" in capitals may be an ace and a nine, so it is an article only before a whole card.
        suit = r"(?:[shdc]\b|[♠♥♦♣]| +of\b)" if self.source.excerpt(start, end).isupper() else r"[shdc]?\b"
        return bool(re.match(rf"\s+ace\b| +a{suit}", self.source.folded[end:]))

    def _is_english(self, word: str, start: int, end: int) -> bool:
        written = self.source.excerpt(start, end)
        if written.istitle() and len(word) > 2 and _MIXED.fullmatch(word):
            return True  # a name, such as "Hank"
        is_joined = "_" in self.source.folded[max(start - 1, 0) : end + 1]
        if is_joined and _MIXED.fullmatch(word) and not _PAIRED.fullmatch(word):
            return True  # "hand_a" would otherwise end in the ace of diamonds
        if word not in ENGLISH:  # "ASandKS"
            return not written.isupper() and bool(re.search("[shdc]and[akqjtn19]|[akqjtn09]and[shdc]", word))
        if any(map(str.isupper, written[1:])):
            return False
        # Ranks alone, such as "at", are cards beside a suit's symbol, and prose before a name or a rank.
        only_ranks = all(letter in RANK_WORDS for letter in word)
        prose = re.match(rf" +(?:{SUIT_NAME}\b(?! *:)|{_RANK})", self.source.folded[end:])
        return not only_ranks or bool(prose)

    def _read_run(self, word: str, start: int, end: int) -> None:
        if not re.fullmatch(r"[akqjtnshdc0-9x×*]+", word):
            raise self.source.refuse(start, end, explain_word(word))
        if "jack" in word:  # its letters would otherwise be read as J, A, C and K
            raise self.source.refuse(start, end, "set the jack apart from its suit, as in 'jack of hearts'")
        for part in _RUN.finditer(word):
            text, first, last = part.group(), start + part.start(), start + part.end()
            if re.fullmatch(r"(?:10|9)+|[akqjtnshdc]", text):
                for one in re.finditer("10|.", text):
                    self._read_word(one.group(), first + one.start(), first + one.end())
            elif text.isdigit():
                if len(text) > 1 or text == "0":
                    raise self.source.refuse(first, last, explain_number(text))
                self._add(Kind.COUNT, int(text), Form.LETTER, first, last)
            elif len(text) == 2:
                form = Form.PREFIX if text[0].isdigit() else Form.SUFFIX
                self._add(Kind.COUNT, int(text.strip("x×*")), form, first, last)
            elif re.match(r" *[0-9]", self.source.folded[last:]) or word[: part.start()].isdigit():
                why = f"a count is from 1 to {MAX_COPIES}, as in 'JD x3'"
                raise self.source.refuse(first, last, why, code="out_of_range")
            else:
                why = f"{text} stands for an unknown card; name every card"
                if text == "x":
                    why = "X is a ten to some and an unknown card to others; write T or 10 for a ten"
                raise self.source.refuse(first, last, why)

    def _small_word(self, word: str, start: int, end: int) -> None:
        joins = word not in ("of", "in", "the")
        if self._waiting and (word != "the" or self._waiting[0] == "the"):
            raise self._dangling(*self._waiting)
        if word != "the" and not self.tokens:
            raise self.source.refuse(start, end, "expected a card before it")
        if joins:
            self._break(phrase=True)
        if word != "the" or not self._waiting or self._waiting[0] not in ("of", "in"):
            self._waiting = (word, start, end)
        self._continued = True

    def _dangling(self, word: str, start: int, end: int) -> NotationError:
        return self.source.refuse(
            start, end, f"expected {'a suit' if word in ('of', 'in') else 'a card'} next"
        )

    def _read_mark(self, mark: str, at: int) -> None:
        last = self.tokens[-1] if self.tokens and self.tokens[-1].phrase == self._phrase else None
        if mark in SUIT_WORDS:
            self._add(Kind.SUIT, SUIT_WORDS[mark].value, Form.SYMBOL, at, at + 1)
        elif ord(mark) in _PLAYING_CARDS:
            self._read_playing_card(mark, at)
        elif mark in " \t!":
            self._break()
        elif mark in "-_":
            self._dash = self._dash or mark == "-"
            if last and mark == "-":
                last.before_dash = True
        elif mark in ":=":
            if last:
                last.before_colon = True
            self._break()
        elif mark in "&+":
            self._small_word(mark, at, at + 1)
        elif mark in ",/·•~" or (mark == ">" and not self._open):
            self._break(phrase=True)
            self._continued = mark == ","
        elif mark in "\n\r\v\f":
            self._break(phrase=not self._waiting, line=not self._continued)
        elif mark in ";|.\"'`()[]{}<>":
            self.dots += mark == "."
            self._match_bracket(mark, at)
            self._break(phrase=True, line=True)
        else:
            raise self.source.refuse(at, at + 1, _explain_mark(mark))

    def _match_bracket(self, mark: str, at: int) -> None:
        if mark in _CLOSERS:
            self._open.append(at)
        elif mark in _CLOSERS.values() and (
            not self._open or _CLOSERS[self.source.folded[self._open.pop()]] != mark
        ):
            raise self.source.refuse(at, at + 1, "it closes nothing; is the list whole?")

    def _read_playing_card(self, card: str, at: int) -> None:
        suit, number = divmod(ord(card) - _PLAYING_CARDS.start, 16)
        if suit >= len(Suit) or number not in _PLAYING_CARD_RANKS:
            name = unicodedata.name(card, "character").lower().removeprefix("playing card ")
            raise self.source.refuse(at, at + 1, f"the {name} is not a pinochle card")
        self._break()
        self._add(Kind.RANK, _PLAYING_CARD_RANKS[number].value, Form.LETTER, at, at + 1)
        self._add(Kind.SUIT, suit, Form.LETTER, at, at + 1)
        self._break()

    def _break(self, *, phrase: bool = False, line: bool = False) -> None:
        self._word += 1
        self._phrase += phrase
        self._line += line
        self._dash = self._dash and not phrase

    def _add(self, kind: Kind, value: int, form: Form, start: int, end: int) -> None:
        if len(self.tokens) == MAX_TOKENS:
            why = f"no deck has so many cards, or more than {COUNT_WORDS[-1]} copies of one"
            raise self.source.refuse(start, end, why)
        token = Token(kind, value, form, start, end)
        token.word, token.phrase, token.line, token.dots = self._word, self._phrase, self._line, self.dots
        token.after_dash = self._dash
        token.after_and = self._waiting is not None and self._waiting[0] == "and"
        if self._waiting and self._waiting[0] in ("of", "in"):
            if kind is not Kind.SUIT:
                raise self._dangling(*self._waiting)
            token.after_of = True
        self.tokens.append(token)
        self._dash = self._continued = False
        self._waiting = None


def _explain_mark(mark: str) -> str:
    if mark in "?\ufffd":
        return "a card is unknown, or a suit's symbol was lost in saving; use the letters S, H, D and C"
    if mark == "â":  # how ♠ ♥ ♦ ♣ begin when UTF-8 is taken for Windows-1252
        return "a suit's symbol was garbled by a wrong encoding; use UTF-8, or the letters S, H, D and C"
    name = unicodedata.name(mark, f"U+{ord(mark):04X}").lower()
    return f"this character ({name}) is not part of a card; write cards like 'AS 10H'"
