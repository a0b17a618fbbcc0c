"""The loop of play mode: keys in, steps on, a frame out."""

from time import monotonic
from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.board.keycodes import ENTER, ESCAPE, key_name
from gizmoball.boardfile.locate import blurb
from gizmoball.physics.geometry import STEP
from gizmoball.play.controls import Controls
from gizmoball.play.match import LIVES, NUDGE, Match
from gizmoball.play.rewind import LONGEST_REWIND, Recorder
from gizmoball.play.view import Line, View, key_lines
from gizmoball.render.canvas import Canvas
from gizmoball.simulation import Simulation
from gizmoball.terminal.decode import CTRL_C, CTRL_D, CTRL_R, PRESS, RELEASE, Key
from gizmoball.terminal.screen import RELEASES, Terminal

FRAME = 1 / 60  # Seconds. A flipper's swing then takes five frames.
MOST_WORK = 1 / 50  # Of stepping, in a frame. Past this, the game slows down.
MOST_OWED = 1 / 15  # Time lost beyond this is never made up.
SLOW_MOTION = 0.25
GAP = "", ""  # A blank line in the panel.

RESUME, ONE_STEP, SLOW, REWIND, SHAKE, RESTART, EDIT, QUIT, KEEP = list("123456789")
MENU = {
    RESUME: "Resume",
    ONE_STEP: "Single step",
    SLOW: "Slow motion",
    REWIND: "Rewind a second",
    SHAKE: "Nudge",
    RESTART: "Restart",
    EDIT: "Edit (Ctrl-R)",
    QUIT: "Quit",
    KEEP: "Edit, keeping the balls",
}
LAST_MENU = {RESUME: "Play again"} | {each: MENU[each] for each in (REWIND, EDIT, QUIT)}


BEST_SCORES: dict[str, int] = {}  # By board, until the program ends.


class Ending(NamedTuple):
    """How the player left: EDIT, QUIT or KEEP; and the game as it stood."""

    choice: str
    game: Simulation


def play(
    terminal: Terminal, board: Board, title: str, seed: int | None, note: str = ""
) -> Ending:
    """Play a board until the player leaves it."""
    mode = PlayMode(terminal, board, title, seed)
    mode.best, mode.footer = BEST_SCORES.get(title, 0), note or blurb(board)
    choice = mode.run()
    BEST_SCORES[title] = mode.best
    return Ending(choice, mode.match.game)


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
        self.way_out = ""
        self.restart()

    def run(self) -> str:
        """Play until the player chooses EDIT, QUIT or KEEP, and return which."""
        self.terminal.wanted = RELEASES
        then = monotonic()
        while not self.way_out:
            now = monotonic()
            if now - then > 1:  # We were suspended, and may have missed a release.
                self.start_afresh()
            if self.terminal.fits():  # Otherwise time stands still.
                self.view.fit(*self.terminal.size())
                self.catch_up(now - then)
                self.terminal.show(self.screen())
            then = now
            self.take_keys(until=now + FRAME)
        self.note_score()
        return self.way_out

    @property
    def match(self) -> Match:
        """The match as it now stands."""
        return self.recorder.match

    def note_score(self) -> None:
        """Count this game towards the best score, as it ends or is given up."""
        self.best = max(self.best, self.match.game.scoreboard.score)

    def restart(self) -> None:
        """Begin a new game."""
        self.recorder = Recorder(Match(self.board, self.seed))
        self.paused = False
        self.owed = 0.0  # Game time that has passed on the clock, and is not played.
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget the keys and the trail, as the game has jumped."""
        self.recorder.let_go()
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
            self.recorder.move(move)
        self.view.watch(self.match.game)
        self.recorder.step()
        if self.match.over:
            self.note_score()

    # Keys

    def take_keys(self, until: float) -> None:
        """Obey keys until the next frame is due."""
        while not self.way_out and (event := self.terminal.read(until - monotonic())):
            if isinstance(event, Key):
                self.obey(event)
        if self.controls.releases != self.terminal.releases:  # It has just answered.
            self.start_afresh()

    def obey(self, key: Key) -> None:
        """Do what a key means. While there is a menu, its digits come first."""
        if key.way == RELEASE:
            self.give_to_board(key)
        elif key.text in (CTRL_C, CTRL_D):
            self.way_out = QUIT
        elif key.text == CTRL_R:
            self.way_out = EDIT
        elif key.number == ESCAPE:
            if key.way == PRESS:
                self.paused = not self.paused
            self.notice = ""
        elif key.text in self.menu():
            self.choose(key.text)
        elif key.number == ENTER and self.menu() and ENTER not in self.controls.meant:
            self.choose(RESUME)
        elif key.number == self.controls.view_key:
            self.view.next()
        else:
            self.give_to_board(key)

    def give_to_board(self, key: Key) -> None:
        """Pass a key on. This works while paused too, for use with single steps."""
        for move in self.controls.handle(key, self.match.game.time):
            self.recorder.move(move)

    def menu(self) -> dict[str, str]:
        """Return the numbered choices that are on offer."""
        if self.match.over:
            return LAST_MENU
        slow = {SLOW: f"{MENU[SLOW]} ({'on' if self.slow else 'off'})"}
        return MENU | slow if self.paused else {}

    def choose(self, choice: str) -> None:
        """Carry out a choice from the menu."""
        self.notice = ""
        if choice == RESTART or (choice == RESUME and self.match.over):
            self.note_score()
            self.restart()
        elif choice == RESUME:
            self.paused = False
        elif choice == ONE_STEP:
            self.step()
        elif choice == SLOW:
            self.slow, self.paused = not self.slow, False
        elif choice == REWIND:
            self.rewind()
        elif choice == SHAKE:
            self.recorder.move(NUDGE)
            self.paused = False
        else:
            self.way_out = choice

    def rewind(self) -> None:
        """Go back a second, and wait there."""
        self.paused = True
        if self.recorder.rewind():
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
            (f"{self.title}  (slow)" if self.slow else self.title, "bold"),
            (
                f"{f'Score {game.scoreboard.score:,}':15} Best {self.best:,}",
                "yellow bold",
            ),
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
            ours += [(key_name(controls.view_key).title(), "next view")]
        ours += [("Esc", "menu"), ("Ctrl-R", "edit")]
        theirs = key_lines(controls.listing(), width, room - len(ours))
        return theirs + key_lines(ours, width, len(ours))
