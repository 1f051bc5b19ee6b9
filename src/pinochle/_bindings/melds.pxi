# Scoring one hand's meld.

from typing import Optional

cimport cython

from pinochle._native.cards.cards cimport Cards, repeated
from pinochle._native.cards.cardset cimport whole_suit
from pinochle._native.cards.packed cimport Packed, unpack
from pinochle._native.rules.itemised cimport Items, itemise
from pinochle._native.rules.meld cimport Melds, cards_of_meld, cards_showing, packed_meld, packed_melds
from pinochle._native.rules.meld_lookup cimport MeldLookup, looked_up_meld
from pinochle._native.rules.ruleset cimport MeldTable

from pinochle._cards.words import meld_title
from pinochle._support.schemas import as_result


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Meld:
    """One line of a hand's meld, as `score_meld` lists it.

    Attributes:
        name: Its key in the rules' `melds`, such as "run" or "pinochle".
        count: 1 for a single, 2 for a double, and so on.
        points: What it scores.
        cards: The Hand that it is made of.

    >>> meld = pn.score_meld("QS QS JD JD", "H").melds[0]
    >>> meld.name, meld.count, meld.points
    ('pinochle', 2, 30)
    """

    cdef readonly str name
    cdef readonly int count, points
    cdef readonly Hand cards

    __get_pydantic_core_schema__ = as_result(
        lambda _: {"name": str, "count": int, "points": int, "cards": Hand})

    def __init__(self, str name not None, int count, int points, cards):
        if self.name is None:  # Calling __init__ again must not change a value.
            self.cards = Hand(cards)
            self.name, self.count, self.points = name, count, points

    @property
    def title(self):
        """What players call it.

        >>> pn.score_meld("QS QS JD JD", "H").melds[0].title
        'Double pinochle'
        """
        return meld_title(self.name, self.count)

    def to_dict(self):
        """The attributes, as JSON's types.

        >>> pn.score_meld("QS JD", "H").melds[0].to_dict()
        {'name': 'pinochle', 'count': 1, 'points': 4, 'cards': 'QS JD'}
        """
        return {"name": self.name, "count": self.count, "points": self.points, "cards": str(self.cards)}

    def __reduce__(self):
        return Meld, (self.name, self.count, self.points, self.cards)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if type(other) is Meld else NotImplemented

    def __hash__(self):
        return hash(self.__reduce__())

    def __str__(self):
        return f"{self.title} ({self.cards}): {self.points}"

    def __repr__(self):
        return f"Meld(name={self.name!r}, count={self.count}, points={self.points}, cards={self.cards!r})"


@cython.final
@cython.no_gc
cdef class MeldScore:
    """A hand's meld, as `score_meld` gives it. Printed, it has a line for each meld.

    Attributes:
        total: The points.
        melds: The Melds that add up to them.
        cards: The fewest cards to lay down, as a Hand.
        trump: The Suit that it was scored in, or None.

    >>> score = pn.score_meld("AS KS QS JD TC", "S")
    >>> score.total, score.cards
    (8, Hand('KS QS JD'))
    """

    cdef readonly int total
    cdef readonly tuple melds
    cdef readonly Hand cards
    cdef readonly object trump

    __get_pydantic_core_schema__ = as_result(
        lambda _: {"total": int, "melds": list[Meld], "cards": Hand, "trump": Optional[Suit]})

    def __init__(self, int total, melds, cards, trump):
        if self.melds is None:
            self.total, self.cards, self.trump = total, Hand(cards), resolve_trump(trump)
            self.melds = tuple([<Meld?>meld for meld in melds])

    def to_dict(self):
        """The attributes, as JSON's types.

        >>> pn.score_meld("QS JD", "H").to_dict()
        {'total': 4, 'melds': [{'name': 'pinochle', ...}], 'cards': 'QS JD', 'trump': 'H'}
        """
        return {
            "total": self.total,
            "melds": [meld.to_dict() for meld in self.melds],
            "cards": str(self.cards),
            "trump": None if self.trump is None else str(self.trump),
        }

    def svg(self, *, felt=True):
        """Each meld with its cards and points, as SVG. Without `felt`, words take the page's colour.

        >>> "Double pinochle" in pn.score_meld("QS QS JD JD", "H").svg()
        True
        """
        from pinochle._cards.pictures import meld_svg

        lines = [(meld.title, meld.points, faces(meld.cards)) for meld in self.melds]
        return meld_svg(lines, self.total, self.trump, felt)

    def __reduce__(self):
        return MeldScore, (self.total, self.melds, self.cards, self.trump)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if type(other) is MeldScore else NotImplemented

    def __hash__(self):
        return hash(self.__reduce__())

    def __str__(self):
        return "\n".join([*map(str, self.melds), f"Total: {self.total}"])

    def __repr__(self):
        return "MeldScore(total={}, melds={!r}, cards={!r}, trump={!r})".format(*self.__reduce__()[1])

    def _repr_svg_(self):
        return self.svg()


cdef Meld new_meld(int row, int count, int points, Cards cards):
    cdef Meld meld = Meld.__new__(Meld)
    meld.name, meld.count, meld.points, meld.cards = MELD_NAMES[row], count, points, hand_of(cards)
    return meld


cdef MeldScore meld_score_of(const MeldTable* table, const Packed* hand, int trump):
    cdef MeldScore score = MeldScore.__new__(MeldScore)
    cdef Melds held = packed_melds(table, hand, whole_suit(trump))
    cdef list melds = []
    cdef Items items
    cdef int index
    itemise(&items, table, &held, trump)
    for index in range(items.size):
        melds.append(new_meld(
            items.item[index].row, items.item[index].count, items.item[index].points,
            items.item[index].cards))
        score.total += items.item[index].points
    score.melds = tuple(melds)
    score.cards = hand_of(cards_showing(table, &held, whole_suit(trump)))
    score.trump = suit_or_none(trump)
    return score


cdef inline int total_meld(
    const MeldLookup* lookup, const MeldTable* table, const Packed* hand, int trump
) noexcept nogil:
    if lookup.applies and (table.halves == 1 or not (
            hand.half[1][0] | hand.half[1][1] | hand.half[1][2] | hand.half[1][3])):
        return looked_up_meld(lookup, hand.half[0], trump)
    return packed_meld(table, hand, whole_suit(trump), table.halves)


def single_meld(name, suit, rules):
    """The cards of a single meld with this name. The suit matters for a run, a marriage and a dix."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef int row = MELD_NAMES.index(name, 0, len(MELD_NAMES) - 1)  # The last, run_extra, has no fixed cards.
    return hand_of(repeated(cards_of_meld(&compiled.ruleset.melds, row, Suit(suit).value), 1))


def score_meld(hand, trump, *, rules=DEFAULT):
    """Itemise the meld in a hand, as a MeldScore.

    Args:
        hand: Any number of cards, as a Hand or as text.
        trump: A suit, or None for no trump.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> print(pn.score_meld("KS QS JD", "S"))
    Royal marriage (KS QS): 4
    Pinochle (QS JD): 4
    Total: 8
    """
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef Packed cards
    read_packed(&cards, hand, "hand")
    check_in_deck(compiled, &cards, "hand")
    return meld_score_of(&compiled.ruleset.melds, &cards, read_trump(trump))


# binding(False) makes this a plain built-in function, which is the quickest to call. `inspect` reads a
# built-in's signature from the start of its docstring.
@cython.binding(False)
def meld_points(hand, trump, *, rules=DEFAULT):
    ("meld_points(hand, trump, *, rules='five-player')\n--\n\n"
     """The total of `score_meld` alone, and much faster.

    Args:
        hand: Any number of cards, as a Hand or as text.
        trump: A suit, or None for no trump.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> pn.meld_points("AS TS KS QS JS JD", "S")
    19
    """)
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef Packed cards
    read_packed(&cards, hand, "hand")
    check_in_deck(compiled, &cards, "hand")
    return total_meld(&compiled.lookup, &compiled.ruleset.melds, &cards, read_trump(trump))
