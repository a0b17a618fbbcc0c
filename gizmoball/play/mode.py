"""The loop of play mode: keys in, steps on, a frame out."""

from enum import Enum, auto
from time import monotonic

from ..board import Board
from ..canvas import Canvas
from ..geometry import STEP
from ..keyboard import CTRL_C, CTRL_D, CTRL_R, PRESS, RELEASE, Key
from ..keys import ENTER, ESCAPE, key_name
from ..terminal import RELEASES, Terminal
from .controls import Controls
from .match import LIVES, LONGEST_REWIND, NUDGE, Match
from .view import Line, View, key_lines

FRAME = 1 / 60  # Seconds. A flipper's swing then takes five frames.
MOST_WORK = 1 / 50  # Of stepping, in a frame. Past this, the game slows down.
MOST_OWED = 1 / 15  # Time lost beyond this is never made up.
SLOW_MOTION = 0.25
GAP = "", ""  # A blank line in the panel.

MENU = {
    "1": "Resume",
    "2": "Single step",
    "3": "Slow motion",
    "4": "Rewind a second",
    "5": "Nudge",
    "6": "Restart",
    "7": "Edit (Ctrl-R)",
    "8": "Quit",
    "9": "Edit, keeping the balls",
}
LAST_MENU = {"1": "Play again"} | {digit: MENU[digit] for digit in "478"}


class Way(Enum):
    """How a player leaves play mode."""

    EDIT = auto()
    KEEP_BALLS = auto()
    QUIT = auto()


class PlayMode:
    """A player, a board and a terminal."""

    def __init__(
        self, terminal: Terminal, board: Board, title: str, seed: int | None
    ) -> None:
        """Get a game ready."""
        self.terminal, self.board, self.title, self.seed = terminal, board, title, seed
        self.view = View(board)
        self.best = 0
        self.footer = ""
        self.slow = False
        self.way_out: Way | None = None
        self.restart()

    def run(self) -> Way:
        """Play until the player leaves. Time stands still on too small a terminal."""
        self.terminal.wanted = RELEASES
        then = monotonic()
        while self.way_out is None:
            now = monotonic()
            if self.terminal.fits():
                self.view.fit(*self.terminal.size())
                self.catch_up(now - then)
                self.terminal.show(self.screen())
            then = now
            self.take_keys(until=now + FRAME)
        self.best = max(self.best, self.match.game.score)
        return self.way_out

    def restart(self) -> None:
        """Begin a new game."""
        self.match = Match(self.board, self.seed)
        self.paused = False
        self.owed = 0.0  # Game time that has passed on the clock, and is not played.
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget the keys and the trail, as the game has jumped."""
        self.match.let_go()
        self.controls = Controls(self.board, self.terminal.releases)
        self.view.trail.clear()
        self.notice = ""

    # Time

    def catch_up(self, seconds: float) -> None:
        """Play the whole steps that are due, or as many as there is time for."""
        if self.paused or self.match.over:
            return
        self.owed += seconds * (SLOW_MOTION if self.slow else 1)
        self.owed = min(self.owed, MOST_OWED)
        deadline = monotonic() + MOST_WORK
        while self.owed >= STEP and monotonic() < deadline:
            self.owed -= STEP
            self.step()

    def step(self) -> None:
        """Play one step."""
        for move in self.controls.tick(self.match.game.time):
            self.match.move(move)
        self.view.watch(self.match.game)
        self.match.step()
        if self.match.over:
            self.best = max(self.best, self.match.game.score)

    # Keys

    def take_keys(self, until: float) -> None:
        """Obey keys until the next frame is due."""
        while self.way_out is None and (
            event := self.terminal.read(until - monotonic())
        ):
            if isinstance(event, Key):
                self.obey(event)
        if self.controls.releases != self.terminal.releases:  # It has just answered.
            self.start_afresh()

    def obey(self, key: Key) -> None:
        """Do what a key means. While there is a menu, its digits come first."""
        if key.way == RELEASE:
            self.give_to_board(key)
        elif key.text in (CTRL_C, CTRL_D):
            self.way_out = Way.QUIT
        elif key.text == CTRL_R:
            self.way_out = Way.EDIT
        elif key.number == ESCAPE:
            self.paused ^= key.way == PRESS
            self.notice = ""
        elif key.text in self.menu():
            self.choose(key.text)
        elif key.number == ENTER and self.menu() and ENTER not in self.controls.meant:
            self.choose("1")
        elif key.number == self.controls.view_key:
            self.view.next()
        else:
            self.give_to_board(key)

    def give_to_board(self, key: Key) -> None:
        """Pass a key on. This works while paused too, for use with single steps."""
        for move in self.controls.handle(key, self.match.game.time):
            self.match.move(move)

    def menu(self) -> dict[str, str]:
        """Return the numbered choices that are on offer."""
        if self.match.over:
            return LAST_MENU
        slow = {"3": f"{MENU['3']} ({'on' if self.slow else 'off'})"}
        return MENU | slow if self.paused else {}

    def choose(self, digit: str) -> None:
        """Carry out a choice from the menu."""
        self.notice = ""
        if digit == "6" or (digit == "1" and self.match.over):
            self.best = max(self.best, self.match.game.score)
            self.restart()
        elif digit == "2":
            self.step()
        elif digit == "4":
            self.rewind()
        elif digit in "789":
            self.way_out = {"7": Way.EDIT, "8": Way.QUIT, "9": Way.KEEP_BALLS}[digit]
        else:
            self.paused = False
            self.slow ^= digit == "3"
            if digit == "5":
                self.match.move(NUDGE)

    def rewind(self) -> None:
        """Go back a second, and wait there."""
        self.paused = True
        if self.match.rewind():
            self.start_afresh()
        elif self.match.game.steps:
            self.notice = f"Rewind goes back {LONGEST_REWIND} seconds at most."

    # The screen

    def screen(self) -> Canvas:
        """Return this frame."""
        game, canvas = self.match.game, Canvas(*self.view.size)
        column = self.view.draw(canvas, game)
        lines = [*self.score_lines(), GAP, *self.view.platform_lines(game), GAP]
        room = canvas.height - 1 - len(lines)
        lines += self.menu_lines() or self.help_lines(canvas.width - column, room)
        canvas.write_lines(column, 0, lines)
        canvas.write(0, canvas.height - 1, self.notice or self.footer)
        return canvas

    def score_lines(self) -> list[Line]:
        """Return the top of the panel."""
        game, ball = self.match.game, self.view.ball(self.match.game)
        lives = " ".join(("o" * self.match.lives).ljust(LIVES, "-"))
        balls = (
            f"Balls left {lives}" if self.match.drains else "No drain: play for ever"
        )
        speed = f"Speed {ball.speed if ball else 0:.1f} L/s"
        return [
            (self.title + "  (slow)" * self.slow, "bold"),
            (f"{f'Score {game.score:,}':15} Best {self.best:,}", "yellow bold"),
            (balls, ""),
            (f"{speed:15} Time {game.time:.2f}" if self.menu() else speed, ""),
        ]

    def menu_lines(self) -> list[Line]:
        """Return the menu, or nothing during play."""
        lines = [(f"{digit}  {label}", "") for digit, label in self.menu().items()]
        heading = " GAME OVER " if self.match.over else " PAUSED "
        return [(heading, "reverse bold"), *lines] if lines else []

    def help_lines(self, width: int, room: int) -> list[Line]:
        """Return the board's keys, and then our own."""
        controls = self.controls
        ours = []
        if controls.hold_key:
            ours += [(key_name(controls.hold_key), "hold last flipper up")]
        if len(self.view.choices) > 1:
            ours += [(key_name(controls.view_key).replace("tab", "Tab"), "next view")]
        ours += [("Esc", "menu"), ("Ctrl-R", "edit")]
        theirs = key_lines(controls.listing(), width, room - len(ours))
        return theirs + key_lines(ours, width, len(ours))
