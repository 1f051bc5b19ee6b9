# Action: one move of a deal, as a value and as text.

cimport cython

from pinochle._native.rules.bits cimport KINDS, each_suit
from pinochle._native.rules.state cimport (
    BID, BURY, CONCEDE, GIVE, NAME, PASS, PLAY, Move, Verb, move_of, value_of, verb_of,
)
from pinochle._native.search.evidence cimport UNSEEN

from pinochle._support.errors import NotationError, quote, suggest
from pinochle._cards.suits import fold

cdef enum:
    MAX_BID_DIGITS = 8  # so that a Move holds it

cdef tuple VERBS = ("pass", "bid", "trump", "give", "bury", "concede", "play")


cdef Move parse_move(str text) except -1:
    cdef Written written
    words = text.replace(":", " ", 1).split(None, 1)
    word, rest = fold(words[0][:80]) if words else "", fold(words[1]) if len(words) > 1 else ""
    if word not in VERBS:
        written.mask, written.size = each_suit(0), 0
        is_card = read_plain(&written, text) and written.size == 1
        hint = f"write 'play {word.upper()}', or give or bury it" if is_card else suggest(word, VERBS)
        raise NotationError(f"cannot read the action {quote(text)}: {hint}")
    cdef Verb verb = <Verb><int>VERBS.index(word)
    if verb == PASS or verb == CONCEDE:
        if not rest:
            return move_of(verb, 0)
        wanted = "nothing after it"
    elif verb == BID:
        if rest.isascii() and rest.isdigit() and len(rest) <= MAX_BID_DIGITS:
            return move_of(BID, int(rest))
        wanted = f"a whole number of at most {MAX_BID_DIGITS} digits, as in 'bid 45'"
    elif verb == NAME:
        if rest:
            return move_of(NAME, Suit(words[1]).value)
        wanted = "a suit, as in 'trump H'"
    elif rest == "?" and verb != PLAY:
        return move_of(verb, UNSEEN)
    elif rest:
        return move_of(verb, read_card(words[1]))
    else:
        wanted = f"a card, as in '{word} AS'"
    raise NotationError(f"cannot read the action {quote(text)}: {word!r} takes {wanted}")


cdef inline Move read_move(action) except -1:
    if type(action) is Action:
        return (<Action>action).move
    if not isinstance(action, str):
        raise TypeError(f"expected an Action or its text, such as 'play AS', got {quote(action)}")
    known = ACTIONS_BY_TEXT.get(action)
    return parse_move(str(action)) if known is None else (<Action>known).move


@cython.final
cdef class Action:
    """One move: `pass`, `bid 45`, `trump H`, `give AS`, `bury AS`, `concede` or `play AS`."""

    cdef Move move

    def __cinit__(self, action, /):
        self.move = read_move(action)

    @property
    def kind(self):
        """The first word of its text."""
        return VERBS[verb_of(self.move)]

    @property
    def bid(self):
        """The amount of a bid, or else None."""
        return value_of(self.move) if verb_of(self.move) == BID else None

    @property
    def suit(self):
        """The suit that is named as trump, or else None."""
        return SUITS[value_of(self.move)] if verb_of(self.move) == NAME else None

    @property
    def card(self):
        """The card given, buried or played. None for other actions, and in a view for one not seen."""
        if verb_of(self.move) in (GIVE, BURY, PLAY) and value_of(self.move) != UNSEEN:
            return CARDS[value_of(self.move)]
        return None

    def __str__(self):
        cdef Verb verb = verb_of(self.move)
        if verb == PASS or verb == CONCEDE:
            return self.kind
        return f"{self.kind} {self.bid if verb == BID else self.suit if verb == NAME else self.card or '?'}"

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Action('{self}')"

    def __eq__(self, other):
        return self.move == (<Action>other).move if type(other) is Action else NotImplemented

    def __hash__(self):
        return self.move

    def __reduce__(self):
        return Action, (str(self),)


cdef dict ACTIONS_BY_TEXT = {}
cdef Action ANY_ACTION = Action("pass")


cdef Action new_action(Move move):
    cdef Action action = Action.__new__(Action, ANY_ACTION)
    action.move = move
    return action


cdef tuple actions_with(Verb verb, int count):
    actions = tuple([new_action(move_of(verb, value)) for value in range(count)])
    ACTIONS_BY_TEXT.update({str(action): action for action in actions})
    return actions


# By verb, then by suit or card. Bids are made as they are needed.
cdef tuple ACTIONS = (
    actions_with(PASS, 1), (), actions_with(NAME, 4), actions_with(GIVE, KINDS + 1),
    actions_with(BURY, KINDS + 1), actions_with(CONCEDE, 1), actions_with(PLAY, KINDS),
)


cdef inline Action action_of(Move move):
    return new_action(move) if verb_of(move) == BID else (<tuple>ACTIONS[verb_of(move)])[value_of(move)]
