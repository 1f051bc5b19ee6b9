"""Whether the word "a" is an ace or the article."""

from __future__ import annotations

from .source import Source
from .tokens import SPELT_OUT, Form, Kind, Token, neighbours


def find_articles(source: Source, tokens: list[Token]) -> None:
    """Turn each article into a count of one, and refuse an "a" that could be either."""
    judge = _Judge(source, tokens)
    for index, token in enumerate(tokens):
        if source.folded[token.start : token.end] != "a":
            continue
        article = judge.is_article(index)
        if article is None:
            why = "it could be an ace or the article; write 'ace', or leave it out"
            raise source.doubt(token.start, token.end, why)
        if article:
            token.kind, token.value, token.form = Kind.COUNT, 1, Form.NAME


class _Judge:
    """Decides from the next word, and from how the rest of the text writes ranks. None means unsure."""

    def __init__(self, source: Source, tokens: list[Token]) -> None:
        self.source, self.tokens = source, tokens
        ranks = [token for token in tokens if token.kind is Kind.RANK]
        letters = {self._written(rank) for rank in ranks if rank.form is Form.LETTER}
        self.spells_ranks = any(rank.form in SPELT_OUT for rank in ranks)
        self.spells_counts = any(token.kind is Kind.COUNT and token.form is Form.NAME for token in tokens)
        self.has_capitals = any(map(str.isupper, letters))
        self.has_small_letters = any(map(str.islower, letters - {"a"}))
        self.has_small_a = "a" in letters

    def _written(self, token: Token) -> str:
        return self.source.excerpt(token.start, token.end)

    def is_article(self, index: int) -> bool | None:
        token = self.tokens[index]
        left, right = neighbours(self.tokens, index)
        if not right or token.before_dash or token.word in (right.word, left and left.word):
            return False
        small = self._written(token).islower()
        if right.kind is Kind.SUIT:  # in "a heart", the "a" is an article and no ace
            singular = right.form is Form.NAME and self.source.folded[right.end - 1] != "s"
            return small and singular and not right.after_of
        if right.kind is not Kind.RANK:
            return False
        left = None if left and left.after_of else left  # a suit after "of" belongs to the card before
        beyond = neighbours(self.tokens, index + 1)[1]
        heads_list = beyond is not None and beyond.kind is Kind.RANK
        in_list = left is not None and left.kind is Kind.RANK and left.form is Form.LETTER
        if right.form in SPELT_OUT:
            after_heading = left is not None and not (beyond and beyond.after_of)
            return None if in_list or (not small and (heads_list or after_heading)) else True
        if in_list:
            return False
        digits = self._written(right).isdigit()
        if not small:  # a capital may only be starting the sentence
            prose = self.has_small_a or (digits and self.spells_ranks)
            return None if index == 0 and prose and not heads_list else False
        whole_card = beyond is not None and not heads_list and (beyond.after_of or beyond.word == right.word)
        if self._written(right).isupper() or (digits and (self.has_capitals or self.spells_ranks)):
            return True if not left and (whole_card or not beyond) else None
        prose = self.spells_ranks or token.after_and or (self.spells_counts and whole_card)
        return None if prose or (digits and whole_card and not self.has_small_letters) else False
