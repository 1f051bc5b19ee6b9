"""The conversation with the person: whose turn it is, what they type, and the commands."""

from __future__ import annotations

from rich.table import Table

from ... import Match, NotationError, PinochleError, View, advise, hint, read_move
from ..._support.errors import suggest
from ..._support.text import fold
from ..advice import show_choices, show_hint
from ..prompts import at_terminal, read_line, sentence
from ..review import review_deals, show_mistakes
from ..scoreboard import show_sheet
from ..terminal import console, user_text
from .saving import GameFile
from .screen import WORDS, question, show_turn
from .seat import act, person_in, play_on
from .story import story

_COMMANDS = {
    "hint": "what to do now, judged by what you can see",
    "advice": "the best choices, with what each is worth",
    "undo": "go back to your last decision",
    "table": "the deal so far, with the auction, the meld and every trick",
    "score": "the score sheet",
    "review": "your costliest decisions in the last deal",
    "rules": "the rules of this game",
    "save": "with a FILE, name where the game is saved after each move",
    "quit": "save the game and leave",
    "help": "this list",
}
_ALIASES = {"?": "help", "exit": "quit"}
_CHOICES_ADVISED = 5


class Session:
    """One run of the program. All that it shows of a deal comes from the person's view and events."""

    def __init__(self, match: Match, file: GameFile, *, stderr: bool) -> None:
        self.match, self.file, self.stderr = match, file, stderr
        self.seat, self.out = person_in(match), console(stderr=stderr)
        self._moved = False
        self._told = self._before_the_deal()  # the last step that has been shown

    @property
    def view(self) -> View:
        return self.match.view(self.seat)

    def play(self) -> None:
        """Play until the person leaves, or a game with piped input is won. Either raises EOFError."""
        while True:
            play_on(self.match, self.seat)
            self._keep()
            self._tell()
            if self.view.is_over:
                self._score(notes=False)
            else:
                show_turn(self.out, self.view, self.match.sheet.seat_names)
            while not self._converse():
                pass

    def save(self, *, leaving: bool = False) -> str | None:
        """Bring the file up to date, and return its name if there is one."""
        if not self.file.asked_for and (self.match.is_over or not self._moved):
            self.file.discard()
        else:
            # If the person made no move here, a newer save from another window is left alone.
            self.file.keep(self.match.to_json(), verify=leaving and self._moved)
        return self.file.path

    def _converse(self) -> bool:
        """One question and its answer. Returns whether the table must be drawn again."""
        view, line = self.view, ""
        if not view.is_over:
            line = read_line(f"{question(view)}> ", stderr=self.stderr)
        elif at_terminal():  # pause, so that the result does not scroll away unread
            onward = "to leave" if self.match.is_over else "for the next deal"
            line = read_line(f"\nEnter {onward}, or 'review'> ", stderr=self.stderr)
        elif not self.match.is_over:
            self.out.print("\nType 'review' to go over that deal.", style="dim")
        word, _, rest = line.partition(" ")
        command = _ALIASES.get(fold(word), fold(word))
        try:
            if command in _COMMANDS:
                return self._obey(command, rest.strip())
            if not view.is_over:
                act(self.match, read_move(line, view))
                self._keep(moved=True)
            elif line:
                raise PinochleError("this deal is over: press Enter, or type 'help'")
            elif not self.match.step():
                raise EOFError
        except PinochleError as slip:
            near = suggest(command, (*_COMMANDS, *WORDS))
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
        elif command in ("hint", "advice") and self.view.is_over:
            raise PinochleError("there is nothing to decide: the deal is over")
        elif command == "table":
            self._told = self._before_the_deal()
        else:
            {
                "hint": self._hint,
                "advice": self._advice,
                "undo": self._undo,
                "score": self._score,
                "review": self._review,
                "rules": self._rules,
                "help": self._help,
            }[command]()
        return command in ("undo", "table")

    def _before_the_deal(self) -> int:
        return self.match.steps - len(self.view.actions) - 1

    def _tell(self) -> None:
        events, last = self.match.events(self.seat, since=self._told), None
        for part in story(events, self.view, self.match.sheet.seat_names):
            if last is None or isinstance(part, Table) or isinstance(last, Table):
                self.out.print()
            self.out.print(last := part)
        self._told = self.match.steps

    def _keep(self, *, moved: bool = False) -> None:
        self._moved |= moved
        try:
            self.save()
        except PinochleError as error:
            self.out.print(f"{sentence(str(error))}. Try 'save FILE'.")

    def _undo(self) -> None:
        start, taken = self._before_the_deal(), self.match.take_back()
        self._keep(moved=True)
        self.out.print(f"Took back: {', '.join(map(str, taken))}.")
        self._told = self.match.steps if self._before_the_deal() == start else self._before_the_deal()

    def _score(self, *, notes: bool = True) -> None:
        self.out.print()
        show_sheet(self.out, self.match.sheet, notes=notes)

    def _review(self) -> None:
        number = max(len(self.match.sheet.deals), 1)
        found = review_deals({number: self.match.deals[number - 1]}, [self.seat], seed=self.match.seed)
        show_mistakes(self.out, found, self.match.sheet.seat_names)

    def _rules(self) -> None:
        self.out.print(self.match.rules.describe())

    def _hint(self) -> None:
        show_hint(self.out, hint(self.view, seed=self.match.seed))

    def _advice(self) -> None:
        choices = advise(self.view, seed=self.match.seed)
        # Passing, conceding and the like are always listed, even if they are not among the best.
        also = [choice for choice in choices[_CHOICES_ADVISED:] if choice.action.kind in WORDS]
        show_choices(self.out, [*choices[:_CHOICES_ADVISED], *also])

    def _help(self) -> None:
        rules = self.match.rules
        auction = not rules.stock
        choices = [
            (auction, "45, pass", "a bid, or p to pass"),
            (
                auction and rules.misdeal_nines,
                "misdeal",
                f"with {rules.misdeal_nines} nines, at your first turn",
            ),
            (auction, "H, hearts", "a trump suit"),
            (True, "AS, 10H, qd", "a card; those in [brackets] are legal"),
            (
                rules.widow or rules.passing,
                "JC JC QD",
                "cards to give or bury, all at once or a few at a time",
            ),
            (auction, "concede", "throw the hand in, as the bidder, before the first lead"),
            (auction and rules.moon, "moon", "undertake to win every trick, as the bidder, before you lead"),
            (rules.stock, "1, KS QS, dix", "a meld on offer, by its number or its cards"),
            (rules.stock, "draw, d", "draw without melding any more"),
            (True, "Enter", "the only legal choice, if there is just one"),
        ]
        lines = ["Type a choice by itself, or in full, as in 'play AS':"]
        lines += [f"  {typed:<15}{meaning}" for applies, typed, meaning in choices if applies]
        lines += ["or a command:", *(f"  {name:<15}{meaning}" for name, meaning in _COMMANDS.items())]
        self.out.print("\n".join(lines))
