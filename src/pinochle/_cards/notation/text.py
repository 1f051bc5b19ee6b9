"""A hand written as text: the lexer and the parser put together, and the dotted form."""

from __future__ import annotations

import re

from ..suits import Rank, Suit
from .articles import find_articles
from .conditions import check_lengths, check_signs
from .counts import check_numbers, count_ranks
from .groups import group_ranks
from .lexer import Lexer
from .source import Source
from .tokens import Form, Kind, Token
from .vocabulary import MAX_COPIES, TOO_MANY_COPIES

NO_ORDER = "a trick needs its cards in playing order, as in 'KH AH JS'"


def card_code(suit: int, rank: int) -> int:
    return suit * len(Rank) + rank


def explain_copies(code: int) -> str:
    suit, rank = divmod(code, len(Rank))
    return f"this is a seventh {Rank(rank)}{Suit(suit)}, and {TOO_MANY_COPIES}"


def read_written(source: Source, *, ordered: bool) -> list[int]:
    """The codes of the cards, in written order."""
    check_signs(source)
    lexer = Lexer(source)
    tokens, whole = lexer.tokens, (0, len(source.folded))
    if lexer.dots and _is_dotted(_cards(tokens)):
        if ordered:
            raise source.refuse(*whole, f"dotted groups have no order, and {NO_ORDER}")
        cards = _read_dotted(source, tokens, lexer.dots)
    elif ordered and "{" in source.folded:
        raise source.refuse(*whole, f"a set has no order, and {NO_ORDER}")
    elif gap := re.search(r"\.{2,}", source.folded):
        raise source.refuse(*gap.span(), "cards seem to be left out; name every card with its suit")
    elif not tokens and re.search(r"[^\s,;()\[\]{}\"']", source.folded):
        raise source.refuse(*whole, "expected cards, such as 'AS 10H'")
    else:
        find_articles(source, tokens)
        check_numbers(source, tokens)
        groups = group_ranks(source, tokens)
        check_lengths(source, groups)
        copies = count_ranks(source, tokens, groups)
        cards = [
            (group.suit.value, rank) for group in groups for rank in group.ranks for _ in range(copies[rank])
        ]
    codes: list[int] = []
    for suit, rank in cards:
        codes.append(code := card_code(suit, rank.value))
        if codes.count(code) > MAX_COPIES:
            raise source.refuse(rank.start, rank.end, explain_copies(code), code="too_many_copies")
    return codes


def _cards(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind is not Kind.VOID]


def _is_dotted(cards: list[Token]) -> bool:
    """Whether this is the dotted form, "AKQ.TJ.-.AA", and not dots that trail off as in "A, K, Q..."."""
    trails_off = bool(cards) and cards[-1].dots == 0 and cards[0].word != cards[-1].word
    return not trails_off and all(card.kind is not Kind.SUIT and card.form is not Form.NAME for card in cards)


def _read_dotted(source: Source, tokens: list[Token], dots: int) -> list[tuple[int, Token]]:
    """Ranks in four groups, S.H.D.C. The dots before a rank are the number of its suit."""
    ranks = _cards(tokens)
    if dots != len(Suit) - 1:
        why = (
            f"expected a group for each of the four suits, got {dots + 1}; write S.H.D.C, as in 'AKQ.TJ.-.AA'"
        )
        raise source.refuse(0, len(source.folded), why)
    first_of_suit: dict[int, Token] = {}
    for token in tokens:
        first = first_of_suit.setdefault(token.dots, token)
        if token.kind is Kind.COUNT and token.form is Form.LETTER:
            check_numbers(source, [token])
        if token.kind is Kind.COUNT or token.form is Form.PLURAL or token.before_colon:
            raise source.refuse(token.start, token.end, "dotted groups hold only ranks, as in 'AKQ.TJ.-.AA'")
        if token is not first and (token.line != first.line or Kind.VOID in (token.kind, first.kind)):
            raise source.refuse(token.start, token.end, "expected a dot before it, as in 'AKQ.TJ.-.AA'")
    return [(token.dots, token) for token in ranks]
