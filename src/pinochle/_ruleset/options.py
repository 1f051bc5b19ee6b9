"""Every option of a rule set: what it means, and how a value for it is checked and made canonical."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise
from typing import Any

from .._cards.suits import Rank
from .._support.checks import whole
from .._support.errors import NotationError, RulesError, quote, suggest
from .._support.frozen import FrozenMap

# With these limits no sum in the core comes near 2**31.
MAX_POINTS = 1_000_000
MAX_BID_STEPS = 16
MAX_COPIES = 6
MAX_PLAYERS = 8
_MAX_CARDS = 24 * MAX_COPIES

MELD_ROWS = ("run", "royal_marriage", "marriage", "pinochle", "aces", "kings", "queens", "jacks", "dix")

Reader = Callable[[str, object], object]


class CardPoints(FrozenMap[str, int]):
    """Points by rank letter. Any name of a rank looks it up, and a rank that is left out is worth 0."""

    __slots__ = ()

    def __getitem__(self, rank: str | Rank) -> int:
        try:
            return self._items.get(str(Rank(rank)), 0)
        except NotationError:
            raise KeyError(rank) from None

    def __contains__(self, rank: object) -> bool:
        try:
            return isinstance(rank, str | Rank) and str(Rank(rank)) in self._items
        except NotationError:
            return False


def _number(low: int, high: int = MAX_POINTS) -> Callable[[str, object], int]:
    def read(name: str, value: object) -> int:
        try:
            return whole(name, value, low, high, RulesError)
        except TypeError:
            raise RulesError(f"{name} must be a whole number, got {quote(value)}") from None

    return read


_points = _number(0)


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise RulesError(f"{name} must be true or false, got {quote(value)}")
    return value


def _one_of(*words: str) -> Reader:
    def read(name: str, value: object) -> str:
        if not isinstance(value, str) or value not in words:
            raise RulesError(f"{name} cannot be {quote(value)}: {suggest(value, words)}")
        return str(value)

    return read


def _list(name: str, value: object, what: str, least: int, most: int) -> list[object]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set | frozenset):
        items = list(islice(value, most + 1))
        if least <= len(items) <= most:
            return items
    raise RulesError(f"{name} must be {what}, got {quote(value)}")


def _table(name: str, value: object) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise RulesError(f"{name} must be a table of names and values, got {quote(value)}")
    return value


def _row(name: str, value: object) -> tuple[int, ...]:
    figures = _list(name, value, f"a list of 1 to {MAX_COPIES} point values, from single up", 1, MAX_COPIES)
    return tuple(_points(name, figure) for figure in figures)


def _melds(name: str, value: object) -> FrozenMap[str, tuple[int, ...]]:
    rows = _table(name, value)
    for key in rows:
        if key not in MELD_ROWS:
            hint = suggest(key, MELD_ROWS)
            if key == "roundhouse" and not isinstance(rows[key], str):
                hint = "it is worth its parts, plus the option roundhouse_bonus"
            elif str(key).startswith(("double_", "triple_", "quadruple_")):
                hint = "a multiple is a later value in its meld's row, as in pinochle = [4, 30, 60, 90]"
            elif key in OPTIONS:
                hint = "it is an option, which in a rule file stands above [melds]"
            raise RulesError(f"unknown meld {quote(key)}: {hint}")
    return FrozenMap({key: _row(f"{name}.{key}", rows[key]) for key in MELD_ROWS if key in rows})


def _distinct_ranks(name: str, words: Iterable[object], value: object) -> list[Rank]:
    try:
        ranks = [Rank(word if isinstance(word, Rank) else str(word)) for word in islice(words, 7)]
    except ValueError:
        raise RulesError(f"{name} takes the ranks A T K Q J 9, got {quote(value)}") from None
    if len(set(ranks)) < len(ranks):
        raise RulesError(f"{name} names a rank twice: {quote(value)}")
    return ranks


def _ranks(name: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip(" ,"):
        raise RulesError(f"{name} must be ranks as text, such as 'AKQJ', got {quote(value)}")
    letters = value.replace("10", "T").replace(" ", "").replace(",", "")
    return "".join(map(str, sorted(_distinct_ranks(name, letters, value), reverse=True)))


def _card_points(name: str, value: object) -> CardPoints:
    table = _table(name, value)
    figures = dict(zip(_distinct_ranks(name, table, value), table.values(), strict=True))
    ranks = sorted(figures, reverse=True)
    return CardPoints({str(rank): _points(f"{name}.{rank}", figures[rank]) for rank in ranks})


def _bid_steps(name: str, value: object) -> tuple[tuple[int, int], ...]:
    what = f"a list of 1 to {MAX_BID_STEPS} (from, step) pairs"
    pairs = [_list(name, pair, what, 2, 2) for pair in _list(name, value, what, 1, MAX_BID_STEPS)]
    steps = tuple((_points(name, start), _number(1)(f"a step in {name}", step)) for start, step in pairs)
    if any(earlier[0] >= later[0] for earlier, later in pairwise(steps)):
        raise RulesError(f"{name} must start at rising bids, got {quote(value)}")
    return steps


# The words of each option are in the order of the core's enum for it.
CHOICES = {
    "auction": ("open", "one-round"),
    "all_pass": ("dealer", "redeal"),
    "partner": ("first-ace", "left-neighbour", "fixed", "none", "called-left", "called-right"),
    "run_marriage": ("used", "shared", "counted"),
    "meld_upgrade": ("full", "difference", "none"),
    "bury": ("any", "unmelded"),
    "follow": ("suit", "suit-or-trump"),
    "must_head": ("never", "trump-lead", "trump", "always", "even-if-trumped"),
}


def _choice(name: str, meaning: str) -> tuple[Reader, str]:
    return _one_of(*CHOICES[name]), f"{meaning}: {', '.join(CHOICES[name])}"


OPTIONS: dict[str, tuple[Reader, str]] = {
    "players": (_number(2, MAX_PLAYERS), f"2 to {MAX_PLAYERS}; the hands must come out equal"),
    "copies": (_number(1, MAX_COPIES), f"of each card, 1 to {MAX_COPIES}"),
    "nines": (_switch, "whether the deck has nines"),
    "stock": (
        _number(0, _MAX_CARDS - 2),
        "cards left to draw from; two players need one, and have no auction",
    ),
    "widow": (_number(0, _MAX_CARDS - 3), "cards left face down for the bidder"),
    "widow_shown": (_switch, "whether everyone sees the widow"),
    "trump_before_widow": (_switch, "whether trump is named before the widow is seen"),
    "auction": _choice("auction", "how often a seat may speak"),
    "min_bid": (_number(1), "the least bid"),
    "max_opening_bid": (_number(1), "the most that the first bid may be"),
    "max_bid": (_number(1), "the most that any bid may be"),
    "bid_steps": (_bid_steps, "[from, step]: a bid is a multiple of the step in force at it"),
    "all_pass": _choice("all_pass", "when nobody bids"),
    "stuck_bid": (_points, "the dealer's contract when nobody bids; 0 means min_bid"),
    "misdeal_nines": (
        _number(0, 4 * MAX_COPIES),
        "if not 0, a seat dealt this many nines may ask for a redeal",
    ),
    "trump_needs_marriage": (_switch, "whether the bidder must hold trump's king and queen"),
    "no_marriage_meld": (_switch, "whether meld is counted when the bidder can name no trump"),
    "concede_bonus": (_points, "for each of the bidder's opponents in a conceded deal"),
    "partner": _choice("partner", "who plays with the bidder"),
    "teams": (_number(2, MAX_PLAYERS // 2), "how many there are, where partners are fixed"),
    "passing": (_number(0, _MAX_CARDS // 3), "cards that partner and bidder exchange"),
    "run_cards": (_ranks, "the ranks of a run"),
    "run_marriage": _choice("run_marriage", "a run's own king and queen"),
    "run_extra": (_points, "if not 0, the value of each spare trump king or queen beside a run"),
    "roundhouse": (_ranks, "the ranks of a roundhouse"),
    "roundhouse_bonus": (_row, "on top of its parts, from single up"),
    "meld_upgrade": _choice("meld_upgrade", "with a stock, the score of a meld built on a lesser"),
    "bury": _choice("bury", "which cards the bidder may put away"),
    "lead_trump": (_switch, "whether the first lead must be a trump"),
    "follow": _choice("follow", "what to play when holding the led suit"),
    "must_trump": (_switch, "whether a player who is void in the led suit must trump"),
    "must_head": _choice("must_head", "when to beat the trick"),
    "card_points": (_card_points, "by rank; a rank left out is worth 0"),
    "last_trick": (_points, "points for the last trick"),
    "round_up_from": (_number(0, 9), "if not 0, trick points are rounded to a ten, up from this last digit"),
    "min_meld": (_points, "a side's smaller meld counts 0, and a bidding side with less is set"),
    "min_trick_points": (_points, "a side with fewer scores nothing, and a bidding side is set"),
    "meld_needs_trick": (_switch, "whether a side that wins no trick scores nothing"),
    "defenders_share_meld": (_switch, "whether each defender scores the whole side's meld"),
    "moon": (_points, "if not 0, the score for declaring and winning every trick"),
    "moon_adds": (_switch, "whether a moon scores meld and trick points too"),
    "moon_penalty": (_points, "the loss for a failed moon, or the bid if that is more; 0 means moon"),
    "target": (_number(1), "the total that ends the game"),
    "bidder_goes_out": (_switch, "whether the bidding side wins when it reaches the target too"),
    "must_bid_to_win": (_switch, "whether only a side that has just made its bid can win"),
    "game_deals": (_number(0), "if not 0, the game lasts this many deals, whatever the target"),
    "mercy": (_points, "if not 0, the game also ends when a total falls to minus this"),
    "melds": (_melds, "single, double, triple and so on"),
}

# The options that records of version 1 lack, each with the value that leaves their games as they were.
ADDED_IN_VERSION_2: Mapping[str, object] = {
    "stock": 0,
    "stuck_bid": 0,
    "misdeal_nines": 0,
    "no_marriage_meld": False,
    "concede_bonus": 0,
    "teams": 2,
    "meld_upgrade": "full",
    "lead_trump": False,
    "round_up_from": 0,
    "meld_needs_trick": False,
    "moon": 0,
    "moon_adds": False,
    "moon_penalty": 0,
    "must_bid_to_win": False,
    "game_deals": 0,
    "mercy": 0,
}


def upgrade_version_1(options: Mapping[str, object]) -> dict[str, object]:
    """The options of a version-1 record, with a default for each that was added since. Unchecked."""
    return {**ADDED_IN_VERSION_2, **options}


def read_option(name: object, value: object) -> Any:
    """The canonical, immutable value of one option."""
    if not isinstance(name, str) or name not in OPTIONS:
        hint = "it is a row of melds, under [melds]" if name in MELD_ROWS else suggest(name, OPTIONS)
        raise RulesError(f"unknown option {quote(name)}: {hint}")
    return OPTIONS[name][0](name, value)
