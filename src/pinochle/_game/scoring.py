"""The score of one deal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .._cards.suits import Suit
from .._cards.types import TrumpLike
from .._core import Position, partners_for, settle_deal, sides_of
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._ruleset.bids import checked_contract, stuck_contract
from .._ruleset.kinds import MAX_POINTS
from .._support.checks import one_a_seat, whole
from .._support.errors import RulesError, quote
from .._support.results import Result
from .explanations import Ending, Side
from .names import Names, checked_names

T = TypeVar("T")

# More than any hand can meld under any rules, yet small enough that eight seats' melds add up in 32 bits.
MAX_MELD = 50 * MAX_POINTS

# In the order in which they are known at the table.
FIGURES = ("bidder", "partner", "bid", "trump", "conceded", "moon", "meld", "trick_points", "tricks_won")

_NO_FIGURES = "a deal with no bidder has no partner, bid, meld or trick points, and is not conceded"


@dataclass(frozen=True, slots=True)
class DealScore(Result):
    """How a deal ended. `points`, `meld`, `trick_points` and `tricks_won` are by seat.

    A redeal has no bidder, and neither has a game with a stock. `tricks_won` is None where it was not given
    to `score_deal`, and plays no part in comparing scores. If the `moon` was declared, `made` is about that.

    >>> score = pn.score_deal(bidder=1, bid=60, meld=[30, 22], trick_points=[28, 22], rules="double-deck")
    >>> score.made, score.bidding_side, score.points
    (False, (1, 3), (58, -60, 58, -60))
    """

    points: tuple[int, ...]
    made: bool
    bidding_side: tuple[int, ...]
    bidder: int | None
    partner: int | None
    bid: int | None
    trump: Suit | None
    conceded: bool
    meld: tuple[int, ...]
    trick_points: tuple[int, ...]
    tricks_won: tuple[int, ...] | None = field(compare=False)
    moon: bool
    _rules: Rules = field(compare=False, repr=False)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side, in the order of their lowest seats. Empty if they were never settled."""
        return sides_of(self._rules, self.bidding_side)

    @property
    def figures(self) -> dict[str, Any]:
        """The fewest arguments of `score_deal` that give this score, by team or pile where that will do."""
        rules = self._rules
        if self.bidder is None and not rules.stock:
            return {"bidder": None}
        figures = {name: getattr(self, name) for name in FIGURES}
        for name in ("meld", "trick_points", "tricks_won"):
            by_seat, places = figures[name], _places(name, rules, self.bidder, self.partner)
            if self.conceded and name != "meld":
                figures[name] = None
            elif by_seat and places and sum(by_seat[seat] for seat in places) == sum(by_seat):
                figures[name] = tuple(by_seat[seat] for seat in places)
        if sides_of(rules):
            figures["partner"] = None
        return {"bidder": None} | {
            name: figure for name, figure in figures.items() if figure is not None and figure is not False
        }

    def explain(self, names: Iterable[str] | None = None, *, brief: bool = False) -> str:
        """A line for each side: what it made, and why any meld or tricks did not count.

        Args:
            names: A name for each seat, or for each team.
            brief: Tell only of the sides that lost something to a minimum, so that the text may be empty.

        >>> figures = {"bidder": 0, "bid": 55, "meld": [30, 16], "trick_points": [28, None]}
        >>> print(pn.score_deal(**figures, rules="double-deck").explain(["Us", "Them"]))
        Us made the bid of 55 with 30 meld + 28 in tricks = 58.
        Them scored 22 in tricks; 16 meld did not count, being under the minimum of 20.
        """
        return self._explained(Names(checked_names(names, self._rules), self._rules), brief)

    def _explained(self, names: Names, brief: bool = False) -> str:
        if self.bidder is None and not self._rules.stock:
            return "" if brief else "The cards were thrown in, and nobody scored."
        ending, lines = Ending(self._rules, names, self.bid, self.made, self.conceded, self.moon), []
        for seats in sorted(self.sides, key=lambda seats: self.bidder not in seats):
            side, bids = self._side(seats), self.bidder in seats
            if not brief or ending.fell_under_a_minimum(side, bids=bids):
                lines.append(ending.of_bidders(side) if bids else ending.of_defenders(side))
        return "\n".join(lines)

    def _side(self, seats: tuple[int, ...]) -> Side:
        by_seat = self.points, self.meld, self.trick_points, self.tricks_won or self.trick_points
        points, melds, taken, won = (tuple(figures[seat] for seat in seats) for figures in by_seat)
        return Side(seats, points, melds, sum(taken), any(won))


def score_of(position: Position) -> DealScore | None:
    return DealScore(**position._score_fields(), _rules=position.rules) if position.is_over else None


def score_deal(
    *,
    bidder: int | None,
    partner: int | None = None,
    bid: int | None = None,
    meld: Iterable[int] | None = None,
    trick_points: Iterable[int | None] | None = None,
    tricks_won: Iterable[int | None] | None = None,
    trump: TrumpLike = None,
    conceded: bool = False,
    moon: bool = False,
    rules: RulesLike = DEFAULT_RULES,
) -> DealScore:
    """Score a deal that was played at a real table.

    The seats, the bid and the sums of the tricks are checked. Meld is taken as it was counted.

    Args:
        bidder: The seat with the contract. None for a redeal, and in a game with a stock.
        partner: Leave it out for a bidder who is alone, or where teams are fixed.
        bid: The contract.
        meld: A figure for each seat; or where teams are fixed, for each team.
        trick_points: Likewise, with the last trick and buried counters. Where partners change, it may be two
            piles: the bidding side's, then the defenders'. One figure may be None, for all the rest. A
            conceded deal has none.
        tricks_won: Likewise. Without it, a side is taken to have won a trick if it has trick points.
        trump: Only kept, for the record.
        conceded: Whether the bidder threw the hand in.
        moon: Whether the bidder declared the moon.
        rules: The rule set.

    >>> pn.score_deal(bidder=0, bid=55, meld=[30, 22], trick_points=[28, None], rules="double-deck").points
    (58, 44, 58, 44)
    >>> pn.score_deal(bidder=3, partner=1, bid=50, meld=[2, 10, 4, 15, 0], trick_points=[31, 19]).points
    (25, 56, 25, 56, 25)
    """
    rules = resolve_rules(rules)
    for name, switch in (("conceded", conceded), ("moon", moon)):
        if switch not in (True, False):
            raise TypeError(f"{name} must be True or False, got {quote(switch)}")
    if bidder is None or rules.stock:
        _check_no_contract(rules, bidder, partner is not None or bid is not None or conceded or moon)
        bid, trump = 0, trump if rules.stock else None
    else:
        bidder = whole("bidder", bidder, 0, rules.players - 1, RulesError)
        if bid is None:
            raise RulesError("the bid is missing", code="missing", field="bid")
        partner, bid = _checked_partner(rules, bidder, partner), checked_contract(rules, bid)
        _check_moon(rules, moon, conceded)
    is_played = not conceded and (bidder is not None or rules.stock > 0)
    if meld is None and is_played:
        raise RulesError("meld is missing: give each seat's, with 0 for none", code="missing", field="meld")
    melds, piles = _melds(meld, rules), _places("trick_points", rules, bidder, partner)
    if bidder is None and not rules.stock and any(melds):
        raise RulesError(_NO_FIGURES, code="contradiction", field="meld")
    points = _shares("trick_points", trick_points, rules, piles, rules.total_trick_points, is_played)
    won = None
    if tricks_won is not None:
        tricks = (rules.deck_size - rules.widow) // rules.players
        won = _shares("tricks_won", tricks_won, rules, piles, tricks, is_played)
        _check_tricks_won(rules, won, points, sides_of(rules, (bidder, partner)), bidder)
    counted = [int(each > 0) for each in points] if won is None else won
    fields = settle_deal(rules, bidder, partner, bid, trump, conceded, moon, melds, points, counted)
    fields["tricks_won"] = won
    return DealScore(**fields, _rules=rules)


def _places(name: str, rules: Rules, bidder: int | None, partner: int | None) -> tuple[int, ...]:
    """The seats under which a figure for each team or pile is kept. Empty if it must be given by seat."""
    teams = sides_of(rules)
    if name == "meld":
        return tuple(team[0] for team in teams) if rules.defenders_share_meld else ()
    if teams or bidder is None:
        return tuple(team[0] for team in teams)
    return bidder, min(set(range(rules.players)) - {bidder, partner})


def _melds(meld: Iterable[int] | None, rules: Rules) -> tuple[int, ...]:
    figures = [0] * rules.players if meld is None else by_seat_or_team("meld", meld, rules)
    if len(figures) != rules.players and not rules.defenders_share_meld:
        why = f"under these rules defenders do not share meld, so give each seat's: {figures}"
        raise RulesError(why, code="wrong_count", field="meld")
    return (*_numbers("meld", figures, rules, MAX_MELD), *[0] * (rules.players - len(figures)))


def _shares(
    name: str,
    shares: Iterable[int | None] | None,
    rules: Rules,
    piles: tuple[int, ...],
    total: int,
    is_played: bool,
) -> tuple[int, ...]:
    """Each seat's share of `total`. One figure may be None, and gets the rest."""
    figures = [0] * rules.players if shares is None else by_seat_or_team(name, shares, rules, bool(piles))
    blanks = [place for place, each in enumerate(figures) if each is None]
    if len(blanks) > 1:
        why = f"only one of {name} can be left to work out, got {quote(figures)}"
        raise RulesError(why, code="missing", field=name)
    numbers = _numbers(name, [0 if each is None else each for each in figures], rules, total)
    if blanks and is_played:
        numbers[blanks[0]] = max(total - sum(numbers), 0)
    if sum(numbers) != total * is_played:
        raise RulesError(
            _wrong_sum(name, numbers, total * is_played, is_played), code="contradiction", field=name
        )
    by_seat = dict(
        zip(range(rules.players) if len(numbers) == rules.players else piles, numbers, strict=True)
    )
    return tuple(by_seat.get(seat, 0) for seat in range(rules.players))


def _wrong_sum(name: str, numbers: list[int], total: int, is_played: bool) -> str:
    if name == "tricks_won":
        return f"tricks_won must add up to {total}; {numbers} add up to {sum(numbers)}"
    if not is_played:
        return f"a conceded deal has no trick points, and nor has one with no bidder, got {numbers}"
    return (
        f"trick points must add up to {total}, with the last trick and any buried counters; "
        f"{numbers} add up to {sum(numbers)}"
    )


def by_seat_or_team(name: str, figures: Iterable[T], rules: Rules, in_piles: bool = False) -> list[T]:
    """One for each seat or fixed team, still unchecked. `in_piles` allows two where partners change."""
    listed, teams = one_a_seat(name, figures, "a number", rules.players + 1), len(sides_of(rules))
    if len(listed) not in (rules.players, teams or (2 if in_piles else rules.players)):
        others = f", or each of {teams} teams" * (0 < teams < rules.players)
        others += ", or two: the bidding side's and the defenders'" * (in_piles and not teams)
        why = f"{name} needs a number for each of {rules.players} seats{others}, got {quote(figures)}"
        raise RulesError(why, code="wrong_count", field=name)
    return listed


def signed_by_seat(name: str, figures: Iterable[int], rules: Rules, most: int) -> tuple[int, ...]:
    """Each seat's figure, of either sign. One that is given for a team counts for each of its members."""
    given = [whole(name, each, -most, most, RulesError) for each in by_seat_or_team(name, figures, rules)]
    return tuple(given[seat % len(given)] for seat in range(rules.players))


def _numbers(name: str, figures: Sequence[int | None], rules: Rules, most: int) -> list[int]:
    whose = "seat" if len(figures) == rules.players else "team" if rules.partner == "fixed" else "pile"
    try:
        return [
            whole(f"{name} of {whose} {at}", each, 0, most, RulesError) for at, each in enumerate(figures)
        ]
    except RulesError as error:
        error.field = name
        raise


def _check_no_contract(rules: Rules, bidder: int | None, has_contract: bool) -> None:
    if rules.stock and (bidder is not None or has_contract):
        why = "a game with a stock has no bidder and no contract: give bidder=None and the figures"
        raise RulesError(why, code="contradiction", field="bidder")
    if not rules.stock and rules.all_pass != "redeal" and not rules.misdeal_nines:
        why = f"a deal needs a bidder: when all pass, the dealer takes it at {stuck_contract(rules)}"
        raise RulesError(why, code="missing", field="bidder")
    if has_contract:
        raise RulesError(_NO_FIGURES, code="contradiction", field="bidder")


def _check_moon(rules: Rules, moon: bool, conceded: bool) -> None:
    if moon and not rules.moon:
        why = "these rules have no moon: set the option moon to what it scores"
        raise RulesError(why, code="contradiction", field="moon")
    if moon and conceded:
        why = "a bidder who has declared the moon cannot concede"
        raise RulesError(why, code="contradiction", field="conceded")


def _check_tricks_won(
    rules: Rules,
    won: tuple[int, ...],
    points: tuple[int, ...],
    sides: tuple[tuple[int, ...], ...],
    bidder: int | None,
) -> None:
    for side in sides:
        may_have_buried = rules.widow and bidder in side
        if any(points[seat] for seat in side) and not any(won[seat] for seat in side) and not may_have_buried:
            why = f"the side of seat {side[0]} has trick points but won no trick: {list(won)}"
            raise RulesError(why, code="contradiction", field="tricks_won")


def _checked_partner(rules: Rules, bidder: int, partner: int | None) -> int | None:
    possible = partners_for(rules, bidder)
    if partner is None:
        return possible[0] if possible and sides_of(rules) else None
    partner = whole("partner", partner, 0, rules.players - 1, RulesError)
    if not possible:
        why = f"under these rules everyone plays alone, got partner {partner}"
        raise RulesError(why, code="contradiction", field="partner")
    if partner == bidder:
        why = f"the bidder (seat {bidder}) cannot be its own partner: give none if it played alone"
        raise RulesError(why, code="contradiction", field="partner")
    if partner not in possible:
        why = f"under these rules only seat {possible[0]} can be seat {bidder}'s partner, got {partner}"
        raise RulesError(why, code="contradiction", field="partner")
    return partner
