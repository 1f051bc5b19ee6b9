"""How many of each card: numbers, plurals and multipliers."""

from __future__ import annotations

from ..suits import Rank
from .groups import Group
from .source import Source
from .tokens import SPELT_OUT, Form, Kind, Token, neighbours
from .vocabulary import COUNTS, MAX_COPIES, TOO_MANY_COPIES, explain_number

_NUMBERED = "it could be a place in a list or a count; leave it out, or count like 'JD x3'"


def check_numbers(source: Source, tokens: list[Token]) -> None:
    """Refuse a bare number that cannot be a count. Most often it is a rank from another game, as in 7H."""
    for index, token in enumerate(tokens):
        if token.kind is not Kind.COUNT or token.form not in (Form.LETTER, Form.NAME):
            continue
        left, right = neighbours(tokens, index)
        beyond = neighbours(tokens, index + 1)[1] if right else None
        if right and right.kind is Kind.SUIT:
            apart = right.word != token.word and not right.after_of
            rank = beyond if beyond and beyond.kind is Kind.RANK else None
            card_follows = apart and rank is not None and (rank.word == right.word or rank.form in SPELT_OUT)
        else:
            card_follows = right is not None and right.kind is Kind.RANK
        if left and right and left.word == token.word != right.word:
            card_follows = False
        if card_follows and token.before_colon:
            raise source.doubt(token.start, token.end, _NUMBERED)
        if card_follows and token.value <= MAX_COPIES:
            continue
        why = explain_number(str(token.value))
        if card_follows and right and (right.form in SPELT_OUT or token.form is Form.NAME):
            raise source.refuse(token.start, token.end, TOO_MANY_COPIES, code="too_many_copies")
        if token.form is Form.NAME and source.folded[token.start : token.end] not in COUNTS:
            why = "expected a rank next, as in 'a king of hearts'"
        elif token.value <= MAX_COPIES and not (right and right.kind is Kind.SUIT):
            why += "; a count is written like 'JD x3'"
        raise source.refuse(token.start, token.end, why)


class _Counter:
    """Binds each count to the one card that it can mean."""

    def __init__(self, source: Source, tokens: list[Token], groups: list[Group]) -> None:
        self.source, self.tokens = source, tokens
        self.group_of = {rank: group for group in groups for rank in group.ranks}
        self.only_rank = {group.suit: ranks[0] for group in groups if len(ranks := group.ranks) == 1}
        self.headings = {group.suit for group in groups if group.is_heading and not group.suit.before_colon}
        self.counts: dict[Token, Token] = {}

    def bind(self) -> dict[Token, Token]:
        places = [index for index, token in enumerate(self.tokens) if token.kind is Kind.COUNT]
        # A count that has only one card to go with takes it. That may settle a neighbouring count,
        # so the counts are visited in both directions.
        for index in [*places, *reversed(places)]:
            cards = self._candidates(index)
            if len(cards) == 1 and self.tokens[index] not in self.counts.values():
                self._check_scope(self.tokens[index], cards[0])
                self.counts[cards[0]] = self.tokens[index]
        for index in places:
            count = self.tokens[index]
            if count not in self.counts.values():
                why = "it could count the card before it or the one after; add a comma, as in 'AS x2, KS'"
                if not self._candidates(index):
                    why = "it is unclear which card this counts; put it beside one card, as in 'JD x3'"
                raise self.source.doubt(count.start, count.end, why)
        return self.counts

    def _card(self, token: Token | None, *, after: bool) -> Token | None:
        """The uncounted rank of the card that starts with this token, or ends with it."""
        rank = token if token in self.group_of else self.only_rank.get(token) if token else None
        if not token or not rank or rank in self.counts:
            return None
        return rank if rank is token or self.group_of[rank].leads == after else None

    def _candidates(self, index: int) -> list[Token]:
        count = self.tokens[index]
        left, right = neighbours(self.tokens, index)
        before, after = self._card(left, after=False), self._card(right, after=True)
        both = [card for card in (before, after) if card]
        if left in self.headings and self.source.folded[count.start] == "(":
            return []  # in "Spades (2)" the number may be the length of the suit
        if count.form is Form.NAME or (after and after.form is Form.PLURAL):
            return [after] if after else []
        if count.form is Form.LETTER:
            # Among ranks that share a suit a digit is one more rank, so it must stand before a whole card.
            follows_count = left is None or self.only_rank.get(left, left) in self.counts
            if not after or not (after.form is Form.NAME or self._is_whole_card(count, after)):
                return []
            return [after] if follows_count else both if before else []
        # A count belongs to the card on the side of its x, or to a card in the same word.
        back = left is not None and (count.form is Form.SUFFIX or left.word == count.word)
        ahead = right is not None and (count.form is Form.PREFIX or right.word == count.word)
        if left and right and left.word == right.word:
            back, ahead = count.form is Form.SUFFIX, count.form is Form.PREFIX
        if back == ahead:
            return both
        card = before if back else after
        return [card] if card else []

    def _is_whole_card(self, count: Token, rank: Token) -> bool:
        group = self.group_of[rank]
        return group.joined and group.suit in self.only_rank and count.start < group.suit.start

    def _check_scope(self, count: Token, rank: Token) -> None:
        group = self.group_of[rank]
        others = [other for other in group.ranks if other is not rank and other not in self.counts]
        if rank.form is Form.PLURAL or (count.value == 1 and count.form is Form.NAME):
            return
        unclear = any(
            other.word == rank.word
            or (
                other.start > rank.start > count.start
                and count.word != rank.word
                and (other.phrase == rank.phrase or other.after_and or count.form is Form.NAME)
            )
            for other in others
        )
        # "KH-QH x2" sets the count apart from a word of several cards.
        in_word = [other for other in self.group_of if other.word == rank.word and other not in self.counts]
        if unclear or (count.word != rank.word and len(in_word) > 1):
            why = "it could count one card or the whole group; count each card, as in 'KH x2, QH x2'"
            raise self.source.doubt(count.start, count.end, why)
        written = self.source.excerpt(rank.start, group.suit.end) if group.joined and not group.leads else ""
        bare = count.form in (Form.LETTER, Form.NAME)
        if bare and written.endswith("s") and written[:-1] in ("A", "K", "Q", "J", "T", "10", "9"):
            why = f"it could be a plural or a spade; write '{Rank(rank.value)}S', or add 'of' and the suit"
            raise self.source.doubt(rank.start, group.suit.end, why)


def count_ranks(source: Source, tokens: list[Token], groups: list[Group]) -> dict[Token, int]:
    """The number of copies that each rank stands for."""
    counts = _Counter(source, tokens, groups).bind()
    copies = {rank: counts[rank].value if rank in counts else 1 for group in groups for rank in group.ranks}
    for rank, number in copies.items():
        if rank.form is Form.PLURAL and number == 1:
            why = f"say how many, as in 'two {Rank(rank.value).name.lower()}s of hearts'"
            raise source.refuse(rank.start, rank.end, f"a plural needs a count of two or more; {why}")
    _check_numbering(source, copies, counts)
    for suit in (group.suit for group in groups if group.suit.length is not None):
        held = sum(copies[rank] for group in groups if group.suit.value == suit.value for rank in group.ranks)
        if held != suit.length:
            why = f"its length is given as {suit.length}, but it has {held}"
            raise source.refuse(suit.start, suit.end, why)
    return copies


def _check_numbering(source: Source, copies: dict[Token, int], counts: dict[Token, Token]) -> None:
    """Bare counts that go 1, 2, 3 before every card are more likely the numbers of a list."""
    bare = [
        count
        for rank in copies
        if (count := counts.get(rank)) and count.start < rank.start and rank.form is not Form.PLURAL
        if source.folded[count.start : count.end].strip("()").isdigit()
    ]
    dashed = all(source.folded.startswith(" - ", count.end) for count in bare)
    if len(bare) == len(copies) >= 3 - dashed and [c.value for c in bare] == [*range(1, len(bare) + 1)]:
        raise source.doubt(bare[1].start, bare[1].end, _NUMBERED)
