"""Which suit each rank belongs to.

A suit stands before its ranks or after them. Within one word, whichever comes first decides. A suit on its
own follows its ranks if some are waiting for one, and otherwise leads.
"""

from __future__ import annotations

import itertools
import re

from ..._support.errors import NotationError
from ..suits import Rank, Suit
from .source import Source
from .tokens import Form, Kind, Token


class Group:
    """A suit as it was named in one place, with its ranks."""

    def __init__(self, suit: Token) -> None:
        self.suit = suit
        self.members: list[Token] = []  # ranks, or a word for a void
        self.leads: bool | None = False if suit.after_of else True if suit.before_colon else None
        self.free = self.leads is None  # its ranks may stand before it or after it
        self.joined = False  # in one word with a rank
        self.alone = False  # on a line with no rank
        self.labels = False  # a heading over cards that name their suit again

    @property
    def name(self) -> str:
        return Suit(self.suit.value).name.lower()

    @property
    def ranks(self) -> list[Token]:
        return [member for member in self.members if member.kind is Kind.RANK]

    @property
    def is_heading(self) -> bool:
        return bool(self.leads) and not self.joined

    @property
    def is_marked_void(self) -> bool:
        if self.members or self.labels:
            return not self.ranks and not self.labels
        return self.suit.before_dash or self.suit.before_colon if self.leads else self.suit.after_dash

    @property
    def is_dashed(self) -> bool:
        return self.is_marked_void and self.suit.before_dash

    def reaches(self, token: Token) -> bool:
        if self.joined and self.suit.form is not Form.SYMBOL:
            return False
        return self.alone or token.line == self.suit.line


def group_ranks(source: Source, tokens: list[Token]) -> list[Group]:
    """The groups in written order. Every rank is in exactly one."""
    parts = [token for token in tokens if token.kind is not Kind.COUNT]
    groups = {token: Group(token) for token in parts if token.kind is Kind.SUIT}
    lines_with_ranks = {token.line for token in parts if token.kind is not Kind.SUIT}
    for group in groups.values():
        group.alone = group.suit.line not in lines_with_ranks
    for _, word in itertools.groupby(parts, lambda token: token.word):
        _join_word(source, list(word), groups)
    _share_loose_ranks(source, parts, groups)
    ordered = list(groups.values())
    _check_headings(source, ordered)
    _check_voids(source, ordered)
    _check_directions(source, ordered)
    _check_reach(source, ordered)
    _check_lone_suit(source, ordered)
    _check_ranges(source, ordered)
    _check_labels(source, ordered)
    return ordered


def _join_word(source: Source, word: list[Token], groups: dict[Token, Group]) -> None:
    """Settle the suits that touch a rank."""
    kinds = {token.kind for token in word}
    if Kind.SUIT not in kinds or len(kinds) == 1:
        return
    leads = word[0].kind is Kind.SUIT
    group = None
    for token in word if leads else reversed(word):
        if token.kind is Kind.SUIT:
            group = groups[token]
            group.leads, group.joined, group.free = leads, True, False
        elif group:
            group.members.append(token)
    last = word[-1]
    suits = [groups[token] for token in word if token.kind is Kind.SUIT]
    if any(group.suit.form is not Form.SYMBOL for group in suits):
        whole = all(group.members or (leads and group.suit.before_dash) for group in suits)
        if not whole or (not leads and last.kind is not Kind.SUIT):
            why = "its ranks and suits do not pair up; write cards like 'AS 10H'"
            raise source.refuse(word[0].start, last.end, why)


def _share_loose_ranks(source: Source, parts: list[Token], groups: dict[Token, Group]) -> None:
    """Give the ranks between each two suits to one or the other."""
    joined = {member for group in groups.values() for member in group.members}
    ends_in_suit = bool(parts) and parts[-1].kind is Kind.SUIT and not parts[-1].before_dash
    leader: Group | None = None
    loose: list[Token] = []
    for token, following in itertools.zip_longest(parts, parts[1:]):
        if token.kind is not Kind.SUIT:
            if token not in joined:
                loose.append(token)
            continue
        group = groups[token]
        if group.leads is None:
            waiting = bool(loose) and not (leader and leader.reaches(loose[-1]))
            # In "A, ♠ K" the suit is nearer to the next rank, and in "A/S K/H" to the last.
            if waiting and following and loose[-1].phrase != token.phrase and token.start > loose[-1].end + 1:
                waiting = following.phrase != token.phrase
            void = ends_in_suit and token.after_dash and not loose and not leader
            group.leads = not (waiting or void)
        _share(source, loose, leader, None if group.leads else group)
        leader, loose = group if group.leads else None, []
    _share(source, loose, leader, None)
    for group in groups.values():
        group.members.sort(key=lambda member: member.start)


def _share(source: Source, loose: list[Token], leader: Group | None, closer: Group | None) -> None:
    if leader and leader.suit.before_colon and not closer and _is_one_list(source, leader.suit, loose):
        leader.members += loose
        return
    for token in loose:
        owners = [group for group in (leader, closer) if group and group.reaches(token)]
        if len(owners) == 2:
            before, after = owners
            same = before.suit.value == after.suit.value
            owners = [after] if same else [group for group in owners if group.suit.phrase == token.phrase]
            if len(owners) != 1:
                why = f"it could belong to {before.name} or to {after.name}; give each card its suit"
                raise source.doubt(token.start, token.end, why)
        if not owners:
            raise _without_suit(source, token)
        owners[0].members.append(token)


def _is_one_list(source: Source, suit: Token, ranks: list[Token]) -> bool:
    """In "Spades: A; K; Q" the semicolon parts every two ranks, so it does not end the group."""
    gaps = [source.folded[one.end : other.start].strip(" ") for one, other in itertools.pairwise(ranks)]
    return set(gaps) in ({";"}, {"|"}) and ranks[0].line == suit.line


def _without_suit(source: Source, token: Token) -> NotationError:
    if token.kind is Kind.VOID:
        return source.refuse(token.start, token.end, "it has no suit; write a void like 'hearts: none'")
    rank = Rank(token.value)
    why = f"the {rank.name.lower()} has no suit; add one, as in '{rank}S' or '{rank} of hearts'"
    return source.refuse(token.start, token.end, why)


def _check_headings(source: Source, groups: list[Group]) -> None:
    """Cards under a heading may name its suit again, and no other."""
    heading = None
    for group in groups:
        if group.is_heading:
            heading = group
        elif heading and heading.reaches(group.suit) and not (group.members and group.is_marked_void):
            if group.suit.value == heading.suit.value:
                heading.labels = True
            elif heading.is_dashed and (group.leads or group.suit.line != heading.suit.line):
                heading = None  # the dash after the heading meant a void
            elif group.leads and group.suit.form is Form.SYMBOL and not heading.suit.before_colon:
                heading = None  # this symbol is the next heading, joined to its rank
            else:
                why = f"{group.name} are listed under {heading.name}; give each suit its own group"
                raise source.refuse(group.suit.start, group.suit.end, why)


def _check_voids(source: Source, groups: list[Group]) -> None:
    """A suit with no ranks is a void only where that is plain; elsewhere a rank was left out."""
    held = {group.suit.value for group in groups if group.ranks}
    diagram = sorted(group.suit.value for group in groups if group.leads) == [0, 1, 2, 3] and len(groups) == 4
    for group in groups:
        suit = group.suit
        says_void = len(group.ranks) < len(group.members)
        if (says_void or group.is_marked_void) and suit.value in held:
            raise source.refuse(suit.start, suit.end, f"{group.name} are given both as a void and with cards")
        if group.members or group.labels or group.is_marked_void:
            continue
        if not diagram or not held:
            why = f"no rank goes with this suit; add one, or mark a void as in '{Suit(suit.value).symbol} -'"
            raise source.refuse(suit.start, suit.end, why)


def _check_directions(source: Source, groups: list[Group]) -> None:
    """Refuse a phrase in which some suits stand before their ranks and others after, as it is ambiguous."""
    for before, group in itertools.pairwise(groups):
        suit = group.suit
        turns = before.free and before.leads != group.leads and before.suit.phrase == suit.phrase
        if group.free and (turns or (before.leads and group.leads and _may_close(before, group))):
            why = "it is unclear which ranks go with this suit; put every suit before its ranks, or after"
            raise source.doubt(suit.start, suit.end, why)


def _may_close(before: Group, group: Group) -> bool:
    """Whether a suit that was taken to lead stands closer to the ranks before it than their own suit does."""
    phrase = group.suit.phrase
    if not before.members or before.members[-1].phrase != phrase:
        return False
    if group.members:
        return group.members[0].phrase != phrase
    return not group.is_marked_void and before.members[0].phrase != before.suit.phrase


def _check_reach(source: Source, groups: list[Group]) -> None:
    """Refuse a rank that has probably lost its suit, rather than give it a neighbour's.

    In "♠A K ♥Q" the spade covers the king too. In "♠A K ♠Q", where a suit is repeated, it does not.
    """
    named_once = len({group.suit.value for group in groups}) == len(groups)
    for before, group in zip([None, *groups], groups, strict=False):
        ranks = group.ranks
        for rank in ranks:
            if rank.dots != ranks[0].dots:
                why = "a dot parts it from its suit; dotted groups name no suit, as in 'AKQ.TJ.-.AA'"
                raise source.refuse(rank.start, rank.end, why)
            if not group.joined or rank.word == group.suit.word:
                continue
            follows_card = before is not None and before.suit.line == rank.line and len(before.ranks) == 1
            if not named_once or (follows_card and not group.leads and rank.phrase != group.suit.phrase):
                raise _without_suit(source, rank)


def _check_lone_suit(source: Source, groups: list[Group]) -> None:
    """Refuse one suit for several clusters of ranks.

    In "AKQ|TJ|A9|S" each cluster is probably a suit of its own, and the S may name the trump.
    """
    if len(groups) != 1 or not (ranks := groups[0].ranks):
        return
    suit, by_phrase = groups[0].suit, ranks[0].phrase != ranks[-1].phrase
    clusters = [{ranks[0].value}]
    for before, rank in itertools.pairwise(ranks):
        if before.phrase != rank.phrase if by_phrase else before.end != rank.start:
            clusters.append(set())
        clusters[-1].add(rank.value)
    mixed = [cluster for cluster in clusters if len(cluster) > 1]
    starts_again = any(one & other for one, other in itertools.combinations(mixed, 2))
    set_apart = by_phrase and not ranks[0].phrase <= suit.phrase <= ranks[-1].phrase
    ends_columns = suit.line > ranks[-1].line > ranks[0].line + 1
    if starts_again or len(mixed) > 2 or (set_apart and mixed and not suit.before_colon) or ends_columns:
        why = "one suit cannot cover separate groups of ranks; give each group its suit, as in 'AKQ♠ TJ♥'"
        raise source.refuse(suit.start, suit.end, why)


def _check_ranges(source: Source, groups: list[Group]) -> None:
    """Refuse "A-J of hearts". A dash usually separates two cards, but some write a run this way."""
    for group in groups:
        if group.suit.after_of and len(ranks := group.ranks) == 2 and ranks[1].after_dash:
            low, high = sorted(Rank(rank.value) for rank in ranks)
            if high is Rank.ACE and low <= Rank.JACK:
                raise source.doubt(
                    ranks[0].start, ranks[1].end, "it could be two cards or a range; list each"
                )


def _check_labels(source: Source, groups: list[Group]) -> None:
    """Refuse text that only looks like more cards: a player's initials, or one card written in two ways."""
    spans = [
        (min(token.start for token in tokens), max(token.end for token in tokens))
        for tokens in ([group.suit, *group.members] for group in groups)
    ]
    for index, ((start, end), (next_start, next_end)) in enumerate(itertools.pairwise(spans)):
        one, other, gap = groups[index], groups[index + 1], source.folded[end:next_start]
        if not one.ranks:
            continue
        starts_text = one.joined and one.suit.word == groups[0].suit.word
        if starts_text and re.match(r":\s", gap) and source.folded.count(":") == 1:
            raise source.doubt(start, end, "it could be a name or cards; leave out the name or colon")
        cards = [[(group.suit.value, rank.value) for rank in group.ranks] for group in (one, other)]
        respelt = cards[0] == cards[1] and source.folded[start:end] != source.folded[next_start:next_end]
        if respelt and re.fullmatch(r" *[(=:] *| - ", gap):
            why = "it could be another copy or the same card again; add a comma, or leave it out"
            raise source.doubt(next_start, next_end, why)
