"""The loop of play mode: read the keys, step the game, and draw a frame."""

from math import inf
from time import monotonic

from gizmoball.board.board import Board
from gizmoball.board.keycodes import BACKSPACE, ENTER, ESCAPE
from gizmoball.physics.geometry import STEP
from gizmoball.play.controls import FIRST_REPEAT
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import EDIT, QUIT, RESUME, PlayState
from gizmoball.terminal.decode import (
    CTRL_C,
    CTRL_D,
    CTRL_R,
    FOCUS_LOST,
    PASTE,
    PRESS,
    RELEASE,
    Click,
    Key,
)
from gizmoball.terminal.screen import PLAYING, RESIZED_OR_RESUMED, Terminal

FRAME = 1 / 60  # Seconds. A flipper's swing then takes five frames.
MOST_WORK = 1 / 50  # Seconds of simulating in one frame. Past it, the game slows down.
LONGEST_BACKLOG = 1 / 15  # Seconds. Game time that is later than this is dropped.
SLOW_MOTION = 0.25
PROGRESS_EVERY = 0.2  # Seconds between the frames that show a slow rewind or skip.
# For this many seconds after game over, a flipper's key is taken for a late flip, and
# not for the first letter of the player's initials.
LATE_FLIP = 0.7


class EscapeError(Exception):
    """The player has pressed Esc during a slow rewind or skip."""


def play(
    terminal: Terminal, board: Board, title: str, seed: int | None, note: str = ""
) -> PlayState:
    """Play a board until the player leaves it. Any `note` is shown below the field.

    Ctrl-C raises KeyboardInterrupt, and stays in the terminal's queue.
    """
    with terminal.interruptible():
        state = PlayState(board, title, seed, high_scores())
    try:
        Loop(terminal, state, footer=note or board.description).run()
    finally:
        state.save_score()  # However it ends, a high score is not lost.
    return state


class Loop:
    """Joins a player's state to a terminal and the clock."""

    def __init__(self, terminal: Terminal, state: PlayState, footer: str) -> None:
        """Start the loop with no game time waiting to be simulated."""
        self.terminal, self.state, self.footer = terminal, state, footer
        self.backlog = 0.0  # Game time that has passed, and is not yet simulated.
        self.last_played = 0.0  # The clock's time when the game last moved.
        # When each key was last sent, so that one still held at game over is noticed.
        self.last_sent: dict[int, float] = {}
        self.progress_due = 0.0  # When a slow choice from the menu next says so.

    def run(self) -> None:
        """Until the player leaves: play the steps that are due, draw, and read keys."""
        terminal, state = self.terminal, self.state
        terminal.wanted_modes = PLAYING
        then = monotonic()
        while not state.way_out:
            now = monotonic()
            # A terminal that reports key releases says so soon after the start.
            if state.controls.releases != terminal.releases:
                state.reset_keys_and_trail(terminal.releases)
            if fits := terminal.fits():
                state.view.fit(*terminal.size())
                with terminal.interruptible():
                    self.catch_up(now - then)
                    picture = screen(state, self.footer)
                terminal.show(picture)
            if state.menu() or not fits:  # Time stands still, so sleep.
                self.take(terminal.read())
                now = monotonic()
            then = now
            self.take_keys(until=now + FRAME)

    def catch_up(self, seconds: float) -> None:
        """Play the steps for so many more real seconds, or all there is time for."""
        if self.state.menu():
            return
        self.backlog += seconds * (SLOW_MOTION if self.state.slow else 1)
        self.backlog = min(self.backlog, LONGEST_BACKLOG)
        self.last_played = monotonic()
        while self.backlog >= STEP and monotonic() < self.last_played + MOST_WORK:
            self.backlog -= STEP
            self.state.step()

    def take_keys(self, until: float) -> None:
        """Obey keys until the next frame is due."""
        terminal, state = self.terminal, self.state
        while not state.way_out and (key := terminal.read(until - monotonic())):
            self.take(key)

    def take(self, key: Key | Click | None) -> None:
        """Deal with one thing read from the terminal. Clicks and pastes are ignored.

        A resize or `fg` pauses the game. So does losing focus, if the board has keys.
        """
        state = self.state
        if key in (FOCUS_LOST, RESIZED_OR_RESUMED):
            # No release will be reported for a key that was down.
            state.reset_keys_and_trail(self.terminal.releases)
            if key == RESIZED_OR_RESUMED or state.controls.board_keys:
                state.paused |= not state.match.over
        elif isinstance(key, Key) and key.kind != PASTE:
            self.obey(key)

    def obey(self, key: Key) -> None:
        """Give a key to the initials, the menu, the view or the board, in that order.

        Ctrl-C, Ctrl-D and Ctrl-R leave play mode at any time.
        """
        state, menu = self.state, self.state.menu()
        typed = key.best_match([*map(ord, menu), *state.controls.board_keys])
        if key.kind == RELEASE:
            self.give_to_board(key)
        elif key.text == CTRL_C:
            self.terminal.unread.appendleft(key)  # As after an `interruptible` block.
            raise KeyboardInterrupt
        elif key.text in (CTRL_D, CTRL_R):
            state.way_out = EDIT if key.text == CTRL_R else QUIT
        elif not self.terminal.fits():
            return  # The player cannot see what a key would do.
        elif state.match.over and self.is_left_over(key):
            self.last_sent[key.number] = monotonic()
        elif state.initials is not None:
            self.take_initial(key)
        elif typed and chr(typed) in menu:
            self.choose(chr(typed))
        elif key.number == ESCAPE:
            if key.kind == PRESS:
                state.paused = not state.paused
            state.notice = ""
        elif key.number == ENTER and menu and (state.match.over or typed is None):
            self.choose(RESUME)  # But in a pause, a board that uses Enter gets it.
        elif key.number == state.controls.view_key:
            state.view.turn(-1 if key.backwards else 1)
        else:
            self.give_to_board(key)

    def choose(self, choice: str) -> None:
        """Carry out a choice from the menu, which may be slow on a crowded board."""
        self.progress_due = monotonic() + PROGRESS_EVERY
        try:
            with self.terminal.interruptible():
                self.state.choose(choice, self.show_progress)
        except EscapeError:
            self.state.reset_keys_and_trail(self.terminal.releases)
            self.state.notice = "Stopped."

    def show_progress(self, text: str) -> None:
        """Show now and then how a slow choice is going, and let Esc stop it."""
        if monotonic() >= self.progress_due:
            if self.terminal.skip_past(chr(ESCAPE)):
                raise EscapeError
            self.terminal.show(screen(self.state, f"{text} Esc stops."))
            self.progress_due = monotonic() + PROGRESS_EVERY

    def is_left_over(self, key: Key) -> bool:
        """Return True if a key, after game over, has not been let go since the game.

        Most terminals report no releases, and send a held key again and again. So a
        key has been let go once it has been silent for longer than any repeat takes.
        A board's key that is first pressed just after the end is left over too.
        """
        now, state = monotonic(), self.state
        is_late_flip = (
            state.initials is not None
            and key.best_match(state.controls.board_keys) is not None
            and now < self.last_played + LATE_FLIP
        )
        return is_late_flip or now < self.last_sent.get(key.number, -inf) + FIRST_REPEAT

    def take_initial(self, key: Key) -> None:
        """Take a key while initials are being asked for."""
        if key.kind != PRESS:
            return
        if key.number in (ENTER, ESCAPE):
            self.state.save_score()
        elif key.number == BACKSPACE:
            self.state.type_initial("")
        elif key.text.isalnum():
            self.state.type_initial(key.text)

    def give_to_board(self, key: Key) -> None:
        """Pass a key to the board. This works in a pause too, for single steps."""
        self.last_sent[key.number] = -inf if key.kind == RELEASE else monotonic()
        for move in self.state.controls.handle(key, self.state.match.simulation.time):
            self.state.recorder.move(move)
