"""`Match`: a whole game among people and computer players, a step at a time."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Self

from .._core import Action, read_actions
from .._game import records
from .._game.deal import Deal, View, numbered_deal, view_of
from .._game.events import Event, Narrator
from .._game.names import Names, checked_names
from .._game.refusals import written
from .._game.sheet import ScoreSheet
from .._players.builtin import Player
from .._players.seating import seat_players, take_turn
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import MAX_TRIALS, resolve_seed, whole
from .._support.errors import IllegalActionError, PinochleError
from . import saved
from .saved import Players, resolve_seats

# A game keeps every deal, which takes a few kilobytes.
MAX_DEALS = 1_000_000


class Match:
    """A game that waits for its people, checks their moves, and can be saved at any point.

    Seat 0 deals first, and the cards are those of `play_game` with the same seed.

    Args:
        players: For each seat a computer player, or None for a person.
        rules: The rule set.
        seed: Gives the cards, and seeds the players that have no seed. Keep it from the people.
        names: A name for each seat, for the sheet and the events.

    >>> match = pn.Match([None, *[pn.players.RulePlayer()] * 2], rules="cutthroat", seed=1)
    >>> match.advance()
    >>> match.turn, match.view(0).totals
    (0, (0, 0, 0))
    """

    def __init__(
        self,
        players: Player | Iterable[Player | None],
        *,
        rules: RulesLike = DEFAULT_RULES,
        seed: int | None = None,
        names: Iterable[str] | None = None,
    ) -> None:
        rules = resolve_rules(rules)
        self._sheet = ScoreSheet(rules=rules, names=checked_names(names, rules, of_teams=False))
        self._players, self._seed = resolve_seats(players, self.rules), resolve_seed(seed)
        self._deals: list[Deal] = []
        self._first_steps: list[int] = []  # the step at which each deal was dealt
        self._lines: list[records.Verbatim] = []  # the record's line for each finished deal
        self._deal_next()

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._sheet.rules

    @property
    def seed(self) -> int:
        """The seed, which gives away every card."""
        return self._seed

    @property
    def players(self) -> Players:
        """For each seat its computer player, or None for a person."""
        return self._players

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat. Empty if they have none."""
        return self._sheet.names

    @property
    def turn(self) -> int | None:
        """The seat that acts next. None from the end of a deal until the next is dealt."""
        return self._deals[-1].turn

    @property
    def is_over(self) -> bool:
        """Whether the game has been won. `sheet.winners` says by whom."""
        return self._deals[-1].is_over and bool(self._sheet.winners)

    @property
    def deal(self) -> Deal:
        """A copy of the current deal. It shows every hand, so send a player a `view` instead."""
        return self._deals[-1].copy()

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Copies of all the deals so far, ending with the current one."""
        return tuple(deal.copy() for deal in self._deals)

    @property
    def sheet(self) -> ScoreSheet:
        """A copy of the score sheet, which has each deal as soon as it is over."""
        return copy.copy(self._sheet)

    @property
    def steps(self) -> int:
        """How many deals have been dealt and actions taken. Pass it to `events` later, to catch up."""
        return self._first_steps[-1] + self._deals[-1]._count()

    def view(self, seat: int | None) -> View:
        """What that `seat`, or for None an onlooker, may know of the current deal. It is safe to send.

        >>> match = pn.Match([None] * 5, seed=1)
        >>> len(match.view(2).hand), len(match.view(None).hand)
        (15, 0)
        """
        return view_of(self._deals[-1], seat)

    def events(self, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """What has happened, as that seat saw it. Like a view, it is safe to send.

        Args:
            seat: The viewer, whom the text calls "You". None is an onlooker.
            since: An earlier value of `steps`, to have only what came after it.

        >>> match = pn.Match([None] * 3, rules="cutthroat", names=["Ann", "Bob", "Cy"])
        >>> seen = match.steps
        >>> match.apply("bid 22")
        >>> [event.text for event in match.events(0, since=seen)]
        ['Bob bids 22.']
        """
        seat, since = self.view(seat)._viewer(), whole("since", since, 0, MAX_TRIALS)
        names, events = Names(self.names, self.rules, seat), list[Event]()
        for number, (deal, first) in enumerate(zip(self._deals, self._first_steps, strict=True)):
            if first + deal._count() > since:
                events += Narrator(view_of(deal, seat), names, number, first).events()
        if self.is_over:
            text = self._sheet._explained(names)
            events.append(Event(self.steps, len(self._deals) - 1, "win", None, None, (), None, text))
        return tuple(event for event in events if event.step > since)

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Take a person's action. One that is refused raises `IllegalActionError` and changes nothing.

        Args:
            action: An `Action` or its text; or all the cards to give or bury, as in "bury QC QC QC KS KS".
            seat: Who is asking. A server should always give it, so that nobody can move for another.

        >>> match = pn.Match([None] * 5)
        >>> match.apply("bid 45", seat=3)
        Traceback (most recent call last):
        pinochle.IllegalActionError: cannot bid 45: it is the turn of seat 1, not seat 3
        """
        if seat is not None:
            seat = whole("seat", seat, 0, self.rules.players - 1)
        self._check_turn(action, seat)
        self._deals[-1].apply(action)
        self._write_score()

    def step(self) -> bool:
        """Let one computer player act, or deal the next deal. False if there is nothing of that kind to do.

        >>> match = pn.Match([None, pn.players.RulePlayer(), None], rules="cutthroat")
        >>> match.step(), match.step(), match.turn
        (True, False, 2)
        """
        deal = self._deals[-1]
        if (turn := deal.turn) is None:
            if self._sheet.winners:
                return False
            self._deal_next()
        elif self._players[turn] is None:
            return False
        else:
            take_turn(deal, self._seated, len(self._deals) - 1)
            self._write_score()
        return True

    def advance(self, *, deal_on: bool = True, max_deals: int = 1_000) -> None:
        """Step until a person is on turn or the game is over.

        Args:
            deal_on: If false, it also stops at the end of a deal, for the score to be read. `step` deals on.
            max_deals: It is a `PinochleError` if so many deals pass with neither, as they can among computer
                players who bid too much to gain points.

        >>> match = pn.Match(pn.players.LearnedPlayer(), seed=1)
        >>> match.advance()
        >>> match.is_over, match.sheet.totals == pn.play_game(seed=1).totals
        (True, True)
        """
        finished = len(self._deals) - (self.turn is not None)
        last = finished + whole("max_deals", max_deals, 1, MAX_DEALS)
        while (deal_on or self.turn is not None) and self.step():
            if deal_on and len(self._deals) >= last and self.turn is None and not self.is_over:
                goal = "won" if self.rules.game_deals else f"reached {self.rules.target}"
                raise PinochleError(
                    f"nobody has {goal} after max_deals={max_deals} deals; the totals are "
                    f"{self._sheet.totals}. Players who bid too much may never get there: use better ones, "
                    "or raise max_deals",
                    code="too_large",
                    field="max_deals",
                )

    def undo(self) -> Action:
        """Go back to the last action that a person took, even in an earlier deal, and return it.

        >>> match = pn.Match([None, *[pn.players.RulePlayer()] * 2], rules="cutthroat", seed=1)
        >>> match.advance()
        >>> match.apply("pass")
        >>> match.advance()
        >>> match.undo(), match.turn
        (Action('pass'), 0)
        """
        for number in reversed(range(len(self._deals))):
            turns = self._deals[number]._turns()
            if places := [place for place, seat in enumerate(turns) if self._players[seat] is None]:
                break
        else:
            raise IllegalActionError("cannot undo: there is nothing to take back yet")
        for _ in self._sheet.deals[number:]:
            self._sheet.undo()
        del self._deals[number + 1 :], self._first_steps[number + 1 :], self._lines[number:]
        taken = [self._deals[-1].undo() for _ in turns[places[-1] :]]
        self._seat_players()
        return taken[-1]

    def take_back(self) -> tuple[Action, ...]:
        """Go back to a person's last decision, and return its actions.

        Unlike `undo`, it takes a whole pass or burial as one, and passes over a draw that was forced.

        >>> match = pn.Match([None] * 5, seed=1)
        >>> for action in ["bid 45", *["pass"] * 4, "trump S"]:
        ...     match.apply(action)
        >>> match.apply(f"bury {match.deal.widow}")
        >>> len(match.take_back()), match.view(1).cards_due
        (5, 5)
        """
        taken = [self.undo()]
        while self._deals[-1].legal_actions() == (Action("draw"),):
            taken = [self.undo()]
        deal = self._deals[-1]
        while deal.cards_due and (deal._turns()[-1], deal.actions[-1].kind) == (deal.turn, taken[0].kind):
            taken.insert(0, self.undo())
        return tuple(taken)

    def copy(self) -> Self:
        """An independent match at the same point, with the same player objects.

        >>> match = pn.Match([None] * 5)
        >>> match.copy() == match
        True
        """
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _sheet=self.sheet, _deals=list(self.deals))
        twin._first_steps, twin._lines = self._first_steps.copy(), self._lines.copy()
        twin._seat_players()
        return twin

    __copy__ = copy

    def to_json(self) -> str:
        """A versioned record of the whole game. It holds the seed, so keep it from the people.

        >>> match = pn.Match([None] * 5)
        >>> pn.Match.from_json(match.to_json()) == match
        True
        """
        # A game is saved after every move, so each finished deal is written only once.
        self._lines += [saved.line_of(deal) for deal in self._deals[len(self._lines) : -1]]
        lines = [*self._lines, saved.line_of(self._deals[-1])]
        # Seeds are text, since programs that read JSON into floats would round them.
        seed, players = str(self._seed), list(map(saved.described, self._players))
        return records.write(
            records.SAVED_GAME, self.rules, seed=seed, names=self.names, players=players, deals=lines
        )

    @classmethod
    def from_json(
        cls, text: str | bytes | bytearray, *, players: Player | Iterable[Player | None] | None = None
    ) -> Self:
        """The match in a record, or a game that `pinochle play` saved, with every action checked.

        Args:
            text: The record.
            players: In place of the saved ones: a list as for `Match`, or one player for every computer's
                seat. It is needed if the match had players of your own.

        >>> saved = pn.Match([None, *[pn.players.RulePlayer()] * 4]).to_json()
        >>> pn.Match.from_json(saved, players=pn.players.LearnedPlayer()).players[:2]
        (None, LearnedPlayer())
        """
        game = saved.read(text, players)
        match = cls(game["players"], rules=game["rules"], seed=game["seed"], names=game["names"])
        for number, actions in enumerate(game["deals"], 1):
            place = f"deal {number} of the saved game"
            if number > 1:
                if match.turn is not None or match.is_over:
                    raise records.damaged(
                        f"{place} follows {'a win' if match.is_over else 'an unfinished deal'}"
                    )
                match._deal_next()
            records.replay(match._deals[-1], actions, place)
            match._write_score()
        return match

    def _check_turn(self, action: Action | str, seat: int | None) -> None:
        """Refuse the action unless that seat, or for None any person, may act now."""
        turn, field = self.turn, "action"
        if turn is None and self.is_over:
            why, code = "the game is over", "game_over"
        elif turn is None:
            why, code = "the deal is over, and advance() deals the next", "deal_over"
        elif seat not in (None, turn):
            why, code, field = f"it is the turn of seat {turn}, not seat {seat}", "out_of_turn", "seat"
        elif self._players[turn] is not None:
            why, code = f"seat {turn} is a computer player, which acts in advance()", "out_of_turn"
        else:
            return
        raise IllegalActionError(f"cannot {written(read_actions(action))}: {why}", code=code, field=field)

    def _deal_next(self) -> None:
        deal = numbered_deal(self.rules, self._seed, len(self._deals))
        deal._set_totals(self._sheet.totals)
        self._first_steps.append(self.steps + 1 if self._deals else 1)
        self._deals.append(deal)
        self._seat_players()

    def _seat_players(self) -> None:
        """Seed the built-in players for this deal, so that they choose just as they would in a run."""
        self._seated = seat_players(self._players, self._seed, len(self._deals) - 1)  # type: ignore[arg-type]

    def _write_score(self) -> None:
        if self._deals[-1].is_over and (score := self._deals[-1].score) is not None:
            self._sheet._append(score)

    def _content(self) -> tuple[object, ...]:
        return self._seed, self.names, list(map(saved.described, self._players)), self._deals

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Match) else NotImplemented

    def __repr__(self) -> str:
        state = "over" if self.is_over else "scored" if self.turn is None else f"seat {self.turn} to act"
        return f"<Match: {self.rules.name}, deal {len(self._deals)}, {state}, totals {self._sheet.totals}>"
