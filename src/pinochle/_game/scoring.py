"""The score of one deal."""

from collections.abc import Iterable
from dataclasses import dataclass, field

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

# More than any hand can meld under any rules, yet small enough that eight seats' melds add up in 32 bits.
MAX_MELD = 50 * MAX_POINTS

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

    Args:
        bidder: The seat with the contract. None for a redeal, and in a game with a stock.
        partner: Leave it out for a bidder who is alone, or where teams are fixed.
        bid: The contract.
        meld: A figure for each seat; or where teams are fixed, for each team.
        trick_points: Likewise, with the last trick and buried counters. One may be None, for all the rest.
            A conceded deal has none.
        tricks_won: Likewise. Without it, a side is taken to have won a trick if it has trick points.
        trump: Only kept, for the record.
        conceded: Whether the bidder threw the hand in.
        moon: Whether the bidder declared the moon.
        rules: The rule set.

    >>> pn.score_deal(bidder=0, bid=55, meld=[30, 22], trick_points=[28, None], rules="double-deck").points
    (58, 44, 58, 44)
    """
    rules = resolve_rules(rules)
    for name, switch in (("conceded", conceded), ("moon", moon)):
        if switch not in (True, False):
            raise TypeError(f"{name} must be True or False, got {quote(switch)}")
    is_played = not conceded and (bidder is not None or rules.stock > 0)
    all_tricks = (rules.deck_size - rules.widow) // rules.players
    melds = _melds(meld, rules)
    points = _shares("trick_points", trick_points, rules, rules.total_trick_points, is_played)
    won = None if tricks_won is None else _shares("tricks_won", tricks_won, rules, all_tricks, is_played)
    if bidder is None or rules.stock:
        _check_no_contract(rules, bidder, partner is not None or bid is not None or conceded or moon)
        if not rules.stock and any(melds + points):
            raise RulesError(_NO_FIGURES)
        bid, trump = 0, trump if rules.stock else None
    else:
        bidder = whole("bidder", bidder, 0, rules.players - 1, RulesError)
    if meld is None and is_played:
        raise RulesError("meld is missing: give each seat's, with 0 for none")
    if bidder is not None or rules.stock:
        _check_trick_points(rules, points, conceded)
    if bid is None:
        raise RulesError("the bid is missing")
    if bidder is not None:
        partner, bid = _checked_partner(rules, bidder, partner), checked_contract(rules, bid)
        _check_moon(rules, moon, conceded)
    if won is not None:
        sides = sides_of(rules, (bidder, partner))
        _check_tricks_won(rules, won, all_tricks * is_played, points, sides, bidder)
    counted = [int(each > 0) for each in points] if won is None else won
    fields = settle_deal(rules, bidder, partner, bid, trump, conceded, moon, melds, points, counted)
    fields["tricks_won"] = won
    return DealScore(**fields, _rules=rules)


def _melds(meld: Iterable[int] | None, rules: Rules) -> tuple[int, ...]:
    figures = _given("meld", meld, rules)
    if len(figures) != rules.players and not rules.defenders_share_meld:
        raise RulesError(f"under these rules defenders do not share meld, so give each seat's: {figures}")
    return _by_seat("meld", figures, rules, MAX_MELD)


def _shares(
    name: str, shares: Iterable[int | None] | None, rules: Rules, total: int, is_played: bool
) -> tuple[int, ...]:
    """Each seat's share of `total`. One may be None: it gets the rest, or 0 if the deal was not played."""
    figures = _given(name, shares, rules)
    blanks = [place for place, each in enumerate(figures) if each is None]
    if len(blanks) > 1:
        raise RulesError(f"only one of {name} can be left to work out, got {quote(figures)}")
    numbers = _by_seat(name, [0 if each is None else each for each in figures], rules, total)
    rest = max(total - sum(numbers), 0) if is_played else 0
    return tuple(rest if place in blanks else number for place, number in enumerate(numbers))


def _given(name: str, figures: Iterable[int | None] | None, rules: Rules) -> list[int | None]:
    """One for each seat or for each team, still unchecked."""
    if figures is None:
        return [0] * rules.players
    listed, teams = one_a_seat(name, figures, "a number", rules.players + 1), _team_count(rules)
    if len(listed) not in (rules.players, teams):
        or_teams = f", or each of {teams} teams" if teams != rules.players else ""
        raise RulesError(
            f"{name} needs a number for each of {rules.players} seats{or_teams}, got {quote(figures)}"
        )
    return listed


def _by_seat(name: str, figures: list[int | None], rules: Rules, most: int) -> tuple[int, ...]:
    """A team's figure goes under its lowest seat."""
    whose = "seat" if len(figures) == rules.players else "team"
    numbers = [whole(f"{name} of {whose} {at}", each, 0, most, RulesError) for at, each in enumerate(figures)]
    return (*numbers, *[0] * (rules.players - len(numbers)))


def _team_count(rules: Rules) -> int:
    """Where the rules fix no teams, each seat counts as one."""
    return len(sides_of(rules)) or rules.players


def _check_no_contract(rules: Rules, bidder: int | None, has_contract: bool) -> None:
    if rules.stock and (bidder is not None or has_contract):
        raise RulesError(
            "a game with a stock has no bidder and no contract: give bidder=None and the figures"
        )
    if not rules.stock and rules.all_pass != "redeal" and not rules.misdeal_nines:
        raise RulesError(
            f"a deal needs a bidder: when all pass, the dealer takes it at {stuck_contract(rules)}"
        )
    if has_contract:
        raise RulesError(_NO_FIGURES)


def _check_moon(rules: Rules, moon: bool, conceded: bool) -> None:
    if moon and not rules.moon:
        raise RulesError("these rules have no moon: set the option moon to what it scores")
    if moon and conceded:
        raise RulesError("a bidder who has declared the moon cannot concede")


def _check_trick_points(rules: Rules, points: tuple[int, ...], conceded: bool) -> None:
    teams = _team_count(rules)
    given = list(points if any(points[teams:]) else points[:teams])
    if conceded and any(points):
        raise RulesError(f"a conceded deal has no trick points, got {given}")
    if not conceded and sum(points) != rules.total_trick_points:
        raise RulesError(
            f"trick points must add up to {rules.total_trick_points}, with the last trick and any buried "
            f"counters; {given} add up to {sum(points)}"
        )


def _check_tricks_won(
    rules: Rules,
    won: tuple[int, ...],
    tricks: int,
    points: tuple[int, ...],
    sides: tuple[tuple[int, ...], ...],
    bidder: int | None,
) -> None:
    if sum(won) != tricks:
        raise RulesError(f"tricks_won must add up to {tricks}; {list(won)} add up to {sum(won)}")
    for side in sides:
        may_have_buried = rules.widow and bidder in side
        if any(points[seat] for seat in side) and not any(won[seat] for seat in side) and not may_have_buried:
            raise RulesError(f"the side of seat {side[0]} has trick points but won no trick: {list(won)}")


def _checked_partner(rules: Rules, bidder: int, partner: int | None) -> int | None:
    possible = partners_for(rules, bidder)
    if partner is None:
        return possible[0] if possible and sides_of(rules) else None
    partner = whole("partner", partner, 0, rules.players - 1, RulesError)
    if not possible:
        raise RulesError(f"under these rules everyone plays alone, got partner {partner}")
    if partner == bidder:
        raise RulesError(
            f"the bidder (seat {bidder}) cannot be its own partner: give none if it played alone"
        )
    if partner not in possible:
        raise RulesError(
            f"under these rules only seat {possible[0]} can be seat {bidder}'s partner, got {partner}"
        )
    return partner
