# Action: one move of a deal, as a value and as text.

cimport cython

from pinochle._native.cards.cardset cimport KINDS

from pinochle._cards.suits import whole_span
from pinochle._support.errors import NotationError, quote, suggest
from pinochle._support.schemas import as_text
from pinochle._support.text import fold

cdef enum:
    MAX_BID_DIGITS = 8  # so that a bid fits in an action's code, which is a C int
    NOT_SEEN = KINDS  # stands for a card that was given or buried out of sight

# In the order of VERBS. An action's code has its verb in the low four bits, and its bid, suit or card above.
cdef enum Verb:
    TO_PASS, TO_BID, TO_NAME, TO_GIVE, TO_BURY, TO_CONCEDE, TO_PLAY, TO_CLAIM_MISDEAL, TO_CALL, TO_SHOOT
    TO_MELD, TO_EXCHANGE, TO_DRAW

cdef tuple VERBS = (
    "pass", "bid", "trump", "give", "bury", "concede", "play", "misdeal", "call", "moon", "meld", "dix",
    "draw",
)


cdef inline int code_of(Verb verb, int value) noexcept:
    return value << 4 | verb


cdef inline bint takes_card(Verb verb) noexcept:
    return verb in (TO_GIVE, TO_BURY, TO_PLAY, TO_CALL)


cdef inline bint stands_alone(Verb verb) noexcept:
    return verb not in (TO_BID, TO_NAME, TO_MELD) and not takes_card(verb)


cdef tuple split_action(str text):
    """The first word, folded, and the rest as it is written."""
    words = text.replace(":", " ", 1).split(None, 1)
    return fold(words[0][:80]) if words else "", words[1] if len(words) > 1 else ""


cdef Action parse_action(str text):
    cdef Written written
    word, written_rest = split_action(text)
    if word not in VERBS:
        begin_writing(&written)
        is_card = read_plain(&written, text) and written.size == 1
        hint = f"write 'play {word.upper()}', or give or bury it" if is_card else suggest(word, VERBS)
        span = whole_span(text[:len(text) - len(written_rest)])
        raise NotationError(f"cannot read the action {quote(text)}: {hint}", field="action", span=span)
    try:
        return action_after(word, written_rest, text)
    except NotationError as error:
        raise within_action(error, text, written_rest)


cdef object within_action(error, str text, str rest):
    """The error, with its span moved from the `rest` of an action's text to the whole."""
    error.field = "action"
    start = len(text) - len(rest)
    error.span = (start + error.span[0], start + error.span[1]) if rest and error.span else whole_span(text)
    return error


cdef Action action_after(str word, str written_rest, str text):
    cdef Verb verb = <Verb><int>VERBS.index(word)
    rest = fold(written_rest)
    if stands_alone(verb):
        if not rest:
            return action_of(verb, 0)
        wanted = "nothing after it"
    elif verb == TO_BID:
        if rest.isascii() and rest.isdigit() and len(rest) <= MAX_BID_DIGITS:
            return action_of(TO_BID, int(rest))
        wanted = f"a whole number of at most {MAX_BID_DIGITS} digits, as in 'bid 45'"
    elif verb == TO_NAME:
        if rest:
            return action_of(TO_NAME, Suit(written_rest).value)
        wanted = "a suit, as in 'trump H'"
    elif verb == TO_MELD:
        if rest and Hand(written_rest):
            return new_action(code_of(TO_MELD, 0), Hand(written_rest))
        wanted = "cards, as in 'meld KS QS'"
    elif rest == "?" and verb in (TO_GIVE, TO_BURY):
        return action_of(verb, NOT_SEEN)
    elif rest:
        return action_of(verb, read_card(written_rest))
    else:
        wanted = f"a card, as in '{word} AS'"
    raise NotationError(
        f"cannot read the action {quote(text)}: {word!r} takes {wanted}", span=whole_span(written_rest))


cdef inline Action read_action(action):
    if type(action) is Action:
        return <Action>action
    if not isinstance(action, str):
        raise TypeError(f"expected an Action or its text, such as 'play AS', got {quote(action)}")
    known = ACTIONS_BY_TEXT.get(action)
    return parse_action(str(action)) if known is None else <Action>known


cdef tuple read_set(text):
    """An Action for each card of a text such as "bury QC QC KS". Empty for anything else."""
    cdef Written written
    if not isinstance(text, str) or text in ACTIONS_BY_TEXT:
        return ()
    word, rest = split_action(str(text))
    if word not in ("give", "bury") or fold(rest) in ("", "?"):
        return ()
    try:
        read_written(&written, rest, False)
    except NotationError as error:
        raise within_action(error, str(text), rest)
    if written.size < 2:
        return ()
    cdef Verb verb = TO_GIVE if word == "give" else TO_BURY
    return tuple([action_of(verb, written.cards[place]) for place in range(written.size)])


def read_actions(action):
    """The one action in an Action or its text, or those of a whole set to give or bury."""
    return read_set(action) or (read_action(action),)


@cython.final
@cython.no_gc
cdef class Action:
    """One move, from its text.

    The moves are `pass`, `bid 45`, `misdeal`, `trump H`, `call AS`, `give AS`, `bury AS`, `concede`, `moon`
    and `play AS`; and with a stock, `meld KS QS`, `dix` and `draw`.

    Args:
        action: The text. Its cards and suit may be in any notation.

    >>> action = pn.Action("play 10♠")
    >>> action, action.kind, action.card
    (Action('play TS'), 'play', Card('TS'))
    """

    cdef int code
    cdef Hand melded

    __get_pydantic_core_schema__ = as_text("bid 45", "play AS")

    def __cinit__(self, action, /):
        cdef Action read
        if action is not NO_CARDS:
            read = read_action(action)
            self.code, self.melded = read.code, read.melded

    def __init__(self, action, /):
        if action is NO_CARDS:
            read_action(action)

    cdef inline Verb verb(self) noexcept:
        return <Verb>(self.code & 15)

    cdef inline int value(self) noexcept:
        return self.code >> 4

    @property
    def kind(self):
        """The first word of its text."""
        return VERBS[self.verb()]

    @property
    def bid(self):
        """The amount of a bid, or else None."""
        return self.value() if self.verb() == TO_BID else None

    @property
    def suit(self):
        """The suit that is named as trump, or else None."""
        return SUITS[self.value()] if self.verb() == TO_NAME else None

    @property
    def card(self):
        """The card called, given, buried or played. None for other actions, and for a card not seen."""
        return CARDS[self.value()] if takes_card(self.verb()) and self.value() != NOT_SEEN else None

    @property
    def cards(self):
        """The cards of a meld, as a Hand, or else None."""
        return self.melded

    def __str__(self):
        if stands_alone(self.verb()):
            return self.kind
        if takes_card(self.verb()):
            return f"{self.kind} {self.card or '?'}"
        return f"{self.kind} {self.bid if self.verb() == TO_BID else self.melded or self.suit}"

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Action('{self}')"

    def __eq__(self, other):
        if type(other) is not Action:
            return NotImplemented
        return self.code == (<Action>other).code and self.melded == (<Action>other).melded

    def __hash__(self):
        return self.code if self.melded is None else hash(self.melded)

    def __reduce__(self):
        return Action, (str(self),)


cdef dict ACTIONS_BY_TEXT = {}


cdef Action new_action(int code, Hand melded):
    cdef Action action = Action.__new__(Action, NO_CARDS)
    action.code, action.melded = code, melded
    return action


cdef tuple actions_with(Verb verb):
    count = 1 if stands_alone(verb) else 4 if verb == TO_NAME else KINDS if takes_card(verb) else 0
    count += verb in (TO_GIVE, TO_BURY)
    actions = tuple([new_action(code_of(verb, value), None) for value in range(count)])
    ACTIONS_BY_TEXT.update({str(action): action for action in actions})
    return actions


# By verb, then by suit or card. Bids and melds are made as they are needed.
cdef tuple ACTIONS = tuple([actions_with(<Verb><int>verb) for verb in range(len(VERBS))])


cdef inline Action action_of(Verb verb, int value):
    return new_action(code_of(verb, value), None) if verb == TO_BID else (<tuple>ACTIONS[verb])[value]
