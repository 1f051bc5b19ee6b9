# Scoring one hand's meld.

cimport cython

from pinochle._native.rules.bits cimport Mask
from pinochle._native.rules.book cimport MeldTable
from pinochle._native.rules.meld cimport Items, itemise, laid_down, meld_total


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Meld:
    """One line of a hand's meld. `count` is 1 for a single, 2 for a double, and so on."""

    cdef readonly str name
    cdef readonly int count, points
    cdef readonly Hand cards

    def __init__(self, str name not None, int count, int points, cards):
        if self.name is None:  # Calling __init__ again must not change a value.
            self.cards = Hand(cards)
            self.name, self.count, self.points = name, count, points

    def to_dict(self):
        """The attributes, as JSON's types."""
        return {"name": self.name, "count": self.count, "points": self.points, "cards": str(self.cards)}

    def __reduce__(self):
        return Meld, (self.name, self.count, self.points, self.cards)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if type(other) is Meld else NotImplemented

    def __hash__(self):
        return hash(self.__reduce__())

    def __repr__(self):
        return f"Meld(name={self.name!r}, count={self.count}, points={self.points}, cards={self.cards!r})"


@cython.final
@cython.no_gc
cdef class MeldScore:
    """A hand's meld: its `total`, the `melds` that add up to it, and the fewest `cards` to lay down."""

    cdef readonly int total
    cdef readonly tuple melds
    cdef readonly Hand cards
    cdef readonly object trump

    def __init__(self, int total, melds, cards, trump):
        if self.melds is None:
            self.total, self.cards, self.trump = total, Hand(cards), resolve_trump(trump)
            self.melds = tuple([<Meld?>meld for meld in melds])

    def to_dict(self):
        """The attributes, as JSON's types."""
        return {
            "total": self.total,
            "melds": [meld.to_dict() for meld in self.melds],
            "cards": str(self.cards),
            "trump": None if self.trump is None else str(self.trump),
        }

    def __reduce__(self):
        return MeldScore, (self.total, self.melds, self.cards, self.trump)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if type(other) is MeldScore else NotImplemented

    def __hash__(self):
        return hash(self.__reduce__())

    def __repr__(self):
        return "MeldScore(total={}, melds={!r}, cards={!r}, trump={!r})".format(*self.__reduce__()[1])

    def _repr_svg_(self):
        from pinochle._cards.pictures import meld_svg

        lines = [(meld.name, meld.count, meld.points, faces(meld.cards)) for meld in self.melds]
        return meld_svg(lines, self.total, self.trump)


cdef MeldScore meld_score_of(const MeldTable* table, const Mask* hand, int trump):
    cdef MeldScore score = MeldScore.__new__(MeldScore)
    cdef list melds = []
    cdef Meld meld
    cdef Items items
    cdef int index
    itemise(&items, table, hand, trump)
    for index in range(items.size):
        meld = Meld.__new__(Meld)
        meld.name = MELD_NAMES[items.item[index].row]
        meld.count = items.item[index].count
        meld.points = items.item[index].points
        meld.cards = hand_of(items.item[index].cards)
        melds.append(meld)
    score.total = meld_total(table, hand, trump)
    score.melds = tuple(melds)
    score.cards = hand_of(laid_down(table, hand, trump))
    score.trump = suit_or_none(trump)
    return score


def score_meld(hand, trump, *, rules=DEFAULT):
    """Itemise the meld in any number of cards. `trump` is a suit, or None for no trump."""
    cdef RuleBook compiled = book_for(rules)
    cdef Mask cards
    read_hand(&cards, hand)
    check_in_deck(compiled, &cards)
    return meld_score_of(&compiled.book.melds, &cards, read_trump(trump))


# The interpreter calls a plain built-in fastest. Such a one has its signature in its docstring.
@cython.binding(False)
def meld_points(hand, trump, *, rules=DEFAULT):
    ("meld_points(hand, trump, *, rules='five-player')\n--\n\n"
     "The total of `score_meld` alone, and much faster.")
    cdef RuleBook compiled = book_for(rules)
    cdef Mask cards
    read_hand(&cards, hand)
    check_in_deck(compiled, &cards)
    return meld_total(&compiled.book.melds, &cards, read_trump(trump))
