"""Reads a condition in a player's words: "5+ nines and no marriage".

This file follows the logic: "and", "or", "not", commas and brackets. `_clauses` reads what they join.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import TypeAlias

from .._cards.suits import Suit
from .._cards.words import SUIT
from .._core import Hand
from .._melds.names import Words
from .._ruleset import Rules
from .._support.errors import NotationError, quote
from ._clauses import Clause, ClauseReader
from ._conditions import PLAIN_CARDS, Condition, all_of, any_of, holds

MAX_TEXT = 1_000
MAX_DEPTH = 25

_OR = r"or\b|\|\|?"
_AND = r"(?:and|with)\b|&&?|(?=without\b)"
_OPENING = r"""["']?(?:(?:i |you )?(?:have|hold|get|need|having|holding|getting|(?:be|being|am) dealt) )?"""
# These make a condition of text that is also a hand: a suit that is lacking, "||", or cards compared.
_BEYOND_CARDS = (
    rf"\b(?:no|(?:void|none|nil|nothing|empty|no cards) (?:in|of)) {SUIT}|(?:^|, ?|and |& ?){SUIT} void"
    r"|\|\||^[^<]*[^<-]>|\b\w[shdc] ?= ?\w[shdc]\b"
)

_Choices: TypeAlias = list[list[Clause]]  # any one of these lists, all of whose clauses hold


def read_words(text: str, trumps: tuple[Suit, ...], rules: Rules) -> Condition:
    """The condition that the text states. A hand in any notation asks for its cards."""
    if PLAIN_CARDS.fullmatch(text):
        return holds(Hand(text))
    try:
        cards: Hand | None = Hand(text)
    except NotationError:
        if re.match(r"""\s*[\[{][^:"']*[:"']""", text):  # a list or a record
            raise
        cards = None
    if len(text) > MAX_TEXT:
        if cards is not None:
            return holds(cards)
        why = f"a condition may have at most {MAX_TEXT:,} characters, got {quote(text)}"
        raise NotationError(why, code="too_large", span=(0, len(text)))
    reader = _Reader(Words(text, trumps, rules))
    return reader.read() if cards is None else reader.read_beside(cards)


class _Reader(ClauseReader):
    """First "not" binds, then "and", then "or", and last a comma or a "but"."""

    def read(self) -> Condition:
        self.take(_OPENING)
        condition = self._list(0)
        if self.text[self.at :].strip():
            raise self.refuse_next("expected 'and' or 'or' before it")
        return condition

    def read_beside(self, cards: Hand) -> Condition:
        """The meaning of text that is also a hand: those cards, unless it says more or has two readings."""
        if bar := re.search(r"(?<!\|)\|(?!\|)", self.text):
            raise self.doubt(*bar.span(), "it could part cards or mean 'or'; write 'and' or 'or'")
        if re.search(_BEYOND_CARDS, self.text) or (not cards and re.search(SUIT, self.text)):
            return self.read()
        try:
            self.read()
        except NotationError:
            if self.is_in_doubt:
                raise
        return holds(cards)

    def _list(self, depth: int) -> Condition:
        """Items that commas part. They must all hold, unless the list ends as "A, B or C" does."""
        start, items, conjunctions = self.at, [self._choices(depth)], list[str | None]()
        while comma := self.take(rf"[,;] ?(?:(?P<or>{_OR})|(?P<and>{_AND}|but\b))?|(?P<but>but\b)"):
            conjunctions.append("and" if comma["but"] else comma.lastgroup)
            items.append(self._choices(depth))
        # In "A, B or C" the "or" speaks for the commas too, if it is the only one and the items are alike.
        reaching = [item for word, item in zip(conjunctions, items[1:], strict=True) if not word and item[1:]]
        is_either = "or" in conjunctions or bool(reaching)
        if is_either and ("and" in conjunctions or (reaching and not _is_plain_list(items))):
            raise self.doubt(
                start, self.at, "it is unclear what the commas join; use 'and', 'or' and brackets"
            )
        if is_either:
            return self._either([choice for item in items for choice in item])
        clauses = [item[0] if len(item) == 1 else [Clause(self._either(item))] for item in items]
        return self._together([clause for item in clauses for clause in item])

    def _choices(self, depth: int) -> _Choices:
        choices = [self._negated(depth)]
        while join := self.take(rf"(?P<or>{_OR})|{_AND}"):
            if join["or"]:
                choices.append([])
            choices[-1] += self._negated(depth)
        return choices

    def _negated(self, depth: int) -> list[Clause]:
        if depth > MAX_DEPTH:
            why = f"a condition in words may have at most {MAX_DEPTH} levels"
            raise self.refuse_next(why, code="too_large")
        self.take(r"(?:either|all of|both(?! \w+s of))\b")
        if self.take(r"not\b(?! (?:more|fewer|less) than)|~|!(?!=)"):
            return [Clause(~self._together(self._negated(depth + 1)))]
        if not self.is_at_comparison() and (bracket := self.take(r"\(")):
            condition = self._list(depth + 1)
            if self.take(r"\)"):
                return [Clause(condition)]
            if self.text[self.at :].strip():
                raise self.refuse_next("expected 'and' or 'or' before it")
            raise self.source.refuse(*bracket.span(), "this bracket is not closed")
        return self.clauses()

    def _either(self, choices: _Choices) -> Condition:
        return any_of(map(self._together, choices))

    def _together(self, clauses: list[Clause]) -> Condition:
        """That all hold. "AS and AS" is two aces, and "a run and a marriage" is more than a run."""
        melds = [meld for clause in clauses if len(clause.melds) == 1 for meld in clause.melds]
        singles = Counter(
            (meld.name, meld.ranks, suit) for meld in melds if meld.multiple == 1 for suit in meld.suits
        )
        if max(singles.values(), default=0) > 1:
            why = "one meld could answer to two names; count them, as in '2 marriages', or name each suit"
            raise self.doubt(0, self.at, why)
        runs = {suit for meld in melds if meld.name == "run" for suit in meld.suits}
        conditions, earlier = [], list[Hand]()
        for clause in clauses:
            condition = clause.beside_runs(runs) if runs and clause.beside_runs else clause.condition
            if clause.cards is not None:
                same = [cards for cards in earlier if set(cards) & set(clause.cards)]
                if any(len({*cards, *clause.cards}) > 1 for cards in same):
                    why = (
                        "it could share a card with what came before, or need another; write one set of cards"
                    )
                    raise self.doubt(*clause.place, why)
                earlier.append(clause.cards)
                condition = self.holding(
                    [card for cards in (*same, clause.cards) for card in cards], *clause.place
                )
            conditions.append(condition)
        return all_of(conditions)


def _is_plain_list(items: list[_Choices]) -> bool:
    """Whether only the last item has an "or", and the items are all single cards, or all sets and melds."""
    choices = [choice for item in items for choice in item]
    if any(item[1:] for item in items[:-1]) or any(choice[1:] for choice in choices):
        return False
    clauses = [choice[0] for choice in choices]
    singles = [clause.cards is not None and len(clause.cards) == 1 for clause in clauses]
    return all(singles) or (not any(singles) and all(clause.cards or clause.melds for clause in clauses))
