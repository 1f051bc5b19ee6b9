"""What `simulate` keeps of its deals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..._core import Counts, deal_figures
from ..._players.run_setup import RunSetup
from ..._players.seating import kinds_of
from ..._ruleset import Rules
from ..._runs.histogram import Histogram, joined
from ..._support.frozen import FrozenMap
from ..._support.notebook import html_table
from ..._support.results import Result
from ..._support.wording import name_players

# In the order of the core's Role, which has a fourth for the seats of a deal with no bidder.
ROLES = ("bidder", "partner", "defender")
FIGURES = ("meld", "trick_points", "points")


@dataclass(frozen=True, slots=True)
class Figures(Result):
    """Histograms of the `meld`, `trick_points` and `points` of one role or seat, over a run's deals.

    >>> roles = pn.simulate(1000, seed=1).by_role
    >>> roles["bidder"].meld.mean > roles["defender"].meld.mean
    True
    """

    meld: Histogram
    trick_points: Histogram
    points: Histogram


@dataclass(frozen=True, slots=True)
class Summary(Result):
    """How the deals of `simulate` went.

    Attributes:
        count: The number of deals.
        players: The kind in each seat: "learned", "rule", "random", "search", or the name of your own class.
        made_rate: The share of the contracts that were made, or 0 if there were none.
        conceded_rate: The share of them that were conceded.
        passed_out_rate: The share of the deals in which every seat passed.
        bids: A `Histogram` of all the contracts.
        bids_made: A `Histogram` of those that were made.
        by_role: `Figures` for "bidder", "partner" and "defender".
        by_seat: `Figures` for each seat.
        rules: The rule set.
        seed: Repeats the run, even if it was given none.

    >>> summary = pn.simulate(1000, rules="double-deck", seed=1)
    >>> summary.count, min(summary.bids), summary.made_rate > 0.5
    (1000, 50, True)
    """

    count: int
    made_rate: float
    conceded_rate: float
    passed_out_rate: float
    players: tuple[str, ...] = field(compare=False)
    bids: Histogram = field(repr=False)
    bids_made: Histogram = field(repr=False)
    by_role: Mapping[str, Figures] = field(repr=False)
    by_seat: tuple[Figures, ...] = field(repr=False)
    rules: Rules = field(repr=False)
    seed: int = field(repr=False)

    def _repr_html_(self) -> str:
        rows = [
            [name, *(f"{each.mean:.1f}" for each in (figures.meld, figures.trick_points, figures.points))]
            for name, figures in labelled(self)
        ]
        caption = f"{self.count:,} deals among {name_players(self.players)}, {self.rules.name} rules"
        if not self.rules.stock:
            caption += (
                f": {self.passed_out_rate:.1%} passed out; "
                f"{self.made_rate:.1%} of contracts made and {self.conceded_rate:.1%} conceded"
            )
        return html_table(caption, ["Mean", "Meld", "Trick points", "Score"], rows)


def labelled(summary: Summary) -> list[tuple[str, Figures]]:
    """Each role that anyone had, and then each seat."""
    roles = [(role.capitalize(), figures) for role, figures in summary.by_role.items() if figures.points]
    return roles + [(f"Seat {seat}", figures) for seat, figures in enumerate(summary.by_seat)]


def summarise(counts: Counts, setup: RunSetup) -> Summary:
    """The summary of at least one deal."""
    topics = deal_figures(counts)
    seats = range(setup.rules.players)

    def figures(places: Iterable[tuple[int, int]]) -> Figures:
        places = list(places)
        return Figures(*(joined(*(topics[name, seat, role] for seat, role in places)) for name in FIGURES))

    count = sum(topics["passed_out"].values())
    bids = joined(topics["made"], topics["set"], topics["conceded"])
    contracts = max(bids.count, 1)
    by_role = {name: figures((seat, role) for seat in seats) for role, name in enumerate(ROLES)}
    return Summary(
        count=count,
        made_rate=sum(topics["made"].values()) / contracts,
        conceded_rate=sum(topics["conceded"].values()) / contracts,
        passed_out_rate=topics["passed_out"].get(1, 0) / count,
        bids=bids,
        bids_made=Histogram(topics["made"]),
        by_role=FrozenMap(by_role),
        by_seat=tuple(figures((seat, role) for role in range(len(ROLES) + 1)) for seat in seats),
        players=kinds_of(setup.players),
        rules=setup.rules,
        seed=setup.seed,
    )
