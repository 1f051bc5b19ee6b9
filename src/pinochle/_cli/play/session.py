"""The conversation with the person: whose turn it is, what they type, and the commands."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from ... import advise
from ..._cards.suits import fold
from ..._support.errors import NotationError, PinochleError, suggest
from ..._support.signals import signals_deferred
from ..prompts import at_terminal, read_line, sentence
from ..scoreboard import show_sheet
from ..terminal import console, table, user_text
from .match import Match
from .moves import question, read_move
from .saving import GameFile
from .screen import show_turn
from .story import Story

HELP = """\
Type a choice by itself, or in full ('bid 45', 'trump H', 'play AS'):
  45, pass      a bid, or p to pass
  H, hearts     a trump suit
  AS, 10H, qd   a card; those in [brackets] are legal
  JC JC QD      cards to give or bury, all at once or a few at a time
  concede       throw the hand in, as the bidder, before the first lead
  Enter         the only legal choice, if there is just one
or a command:
  hint          the best choices, judged by what you can see
  undo          go back to your last decision
  table         the deal so far, with the meld and every trick
  score         the score sheet
  save [FILE]   name the file in which the game is saved after each move
  quit          save the game and leave"""

_COMMANDS = ("hint", "undo", "table", "score", "save", "quit", "help")
_HINTS = 5
_ALIASES = {"?": "help", "exit": "quit", "meld": "table", "tricks": "table"}


class Session:
    """One run of the program."""

    def __init__(self, match: Match, file: GameFile, *, stderr: bool) -> None:
        self.match, self.file, self.stderr = match, file, stderr
        self.out = console(stderr=stderr)
        self._told = 0  # how much of this deal's story has been shown
        self._moved = False

    def play(self) -> None:
        """Go on until the game is won. Leaving before that is an EOFError."""
        self._announce_deal()
        while True:
            self.match.let_others_act()
            self._keep()
            self._tell()
            view, sheet = self.match.view, self.match.sheet
            if view.is_over:
                self._score()
                if sheet.winners:
                    return
            else:
                show_turn(self.out, view, sheet)
            while not self._converse():
                pass

    def save(self, *, leaving: bool = False) -> str | None:
        """Bring the file up to date, and return its name if there is one."""
        match = self.match
        if not self.file.asked_for and (match.sheet.winners or not match.has_begun):
            self.file.discard()
        else:
            # A window that only looked has nothing to add to what another has saved since.
            self.file.keep(match.to_json(), verify=leaving and self._moved)
        return self.file.path

    def _converse(self) -> bool:
        """One question and its answer. Returns whether the table must be drawn again."""
        view = self.match.view
        line = ""
        if not view.is_over:
            line = read_line(f"{question(view)}> ", stderr=self.stderr)
        elif at_terminal():  # or the result would scroll away unread
            line = read_line("\nEnter for the next deal> ", stderr=self.stderr)
        word, _, rest = line.partition(" ")
        command = _ALIASES.get(fold(word), fold(word))
        try:
            if command in _COMMANDS:
                return self._obey(command, rest.strip())
            if view.is_over and line:
                raise PinochleError("this deal is over: press Enter, or type 'help'")
            if view.is_over:
                self.match.next_deal()
                self._announce_deal()
            else:
                with self._move():
                    self.match.act(read_move(line, view))
        except PinochleError as slip:
            near = suggest(command, (*_COMMANDS, "pass", "concede"))
            misspelt = isinstance(slip, NotationError) and len(line) > 3 and near.endswith("?") and not rest
            self.out.print(sentence(near if misspelt else str(slip)))
            return False
        return True

    def _obey(self, command: str, argument: str) -> bool:
        if command == "save":
            self.file.save_as(self.match.to_json(), argument.strip("'\""))
            self.out.print(user_text(f"Saved in {self.file.path}."), soft_wrap=True)
        elif argument and command != "help":
            raise PinochleError(f"'{command}' takes nothing after it")
        elif command == "quit":
            raise EOFError
        elif command == "undo":
            self._undo()
        elif command == "table":
            self._announce_deal()
        elif command == "score":
            self._score()
        elif command == "hint":
            self._hint()
        else:
            self.out.print(HELP)
        return command in ("undo", "table")

    def _announce_deal(self) -> None:
        view = self.match.view
        deals = "You deal" if view.dealer == view.seat else f"{self.match.names[view.dealer]} deals"
        self.out.print(Text(f"\nDeal {self.match.number}. {deals}.", "bold"))
        self._told = 0

    def _tell(self) -> None:
        events = list(Story(self.match.view, self.match.names))
        last = None
        for event in events[self._told :]:
            if last is None or isinstance(event, Table) or isinstance(last, Table):
                self.out.print()
            self.out.print(last := event)
        self._told = len(events)

    @contextlib.contextmanager
    def _move(self) -> Iterator[None]:
        """Around the person's move. It is saved before the computer thinks, and signals wait until then."""
        with signals_deferred():
            yield
            self._moved = True
            self._keep()

    def _keep(self) -> None:
        try:
            self.save()
        except PinochleError as error:
            self.out.print(f"{sentence(str(error))}. Try 'save FILE'.")

    def _undo(self) -> None:
        number = self.match.number
        with self._move():
            taken = self.match.undo()
        self.out.print(f"Took back: {', '.join(map(str, taken))}.")
        if self.match.number != number:
            self._announce_deal()
        else:
            self._told = len(list(Story(self.match.view, self.match.names)))

    def _score(self) -> None:
        self.out.print()
        show_sheet(self.out, self.match.sheet)

    def _hint(self) -> None:
        view = self.match.view
        if view.is_over:
            raise PinochleError("there is nothing to decide: the deal is over")
        rows = table("Best choices", "Gain", "Error", numbers=["Gain", "Error"])
        for place, choice in enumerate(advise(view, seed=self.match.seed)):
            # Bids or cards can fill the list, and the question is often whether to go on at all.
            if place < _HINTS or choice.action.kind in ("pass", "concede"):
                rows.add_row(str(choice.action), f"{choice.value.mean:+.1f}", f"{choice.value.error:.1f}")
        self.out.print(rows)
        self.out.print("The gain is your side's expected points in this deal, less the others'.", style="dim")
        if view.phase in ("passing", "bury"):
            self.out.print("These are choices for one card. Ask again once it has gone.", style="dim")
