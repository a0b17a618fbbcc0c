"""A player at a board, game after game: the menu's choices and the high scores."""

from gizmoball.board.board import Board
from gizmoball.board.events import Event
from gizmoball.board.items import NUDGE
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.aims import Advice
from gizmoball.play.controls import Controls
from gizmoball.play.match import Match
from gizmoball.play.rewind import LONGEST_REWIND, Progress, Recorder
from gizmoball.play.scores import Entry, Scores, with_entry
from gizmoball.play.view import PlayView
from gizmoball.render.report import in_words

LONGEST_SKIP = 5  # The most seconds that "Step to the next event" plays.
MOST_INITIALS = 3
MOST_NUDGES = 3  # In one life. With more, the game is practice.
NEW_BEST = "A new best!"

# Each choice is known by its digit.
RESUME, ONE_STEP, SLOW, REWIND, NUDGE_BALLS = "1", "2", "3", "4", "5"
RESTART, EDIT, QUIT, KEEP_BALLS, NEXT_EVENT = "6", "7", "8", "9", "0"
MENU = {
    RESUME: "Resume",
    ONE_STEP: "Single step",
    SLOW: "Slow motion",
    REWIND: "Rewind a second",
    NUDGE_BALLS: "Nudge",
    RESTART: "Restart",
    EDIT: "Edit (Ctrl-R)",
    QUIT: "Quit",
    KEEP_BALLS: "Edit, keeping the balls",
    NEXT_EVENT: "Step to the next event",
}
# The menu after game over.
LAST_MENU = {RESUME: "Play again (Enter)"} | {n: MENU[n] for n in (REWIND, EDIT, QUIT)}


class PlayState:
    """Everything in play mode except the terminal and the clock."""

    def __init__(
        self, board: Board, title: str, seed: int | None, scores: Scores
    ) -> None:
        """Get a game ready."""
        self.board, self.title, self.seed, self.scores = board, title, seed, scores
        self.view = PlayView(board)
        self.slow = False
        self.way_out = ""  # EDIT, QUIT or KEEP_BALLS, once the player chooses to leave.
        self.restart(releases=False)

    @property
    def match(self) -> Match:
        """The match as it now stands."""
        return self.recorder.match

    @property
    def entry(self) -> Entry:
        """This game's line in the table of scores."""
        return Entry(self.initials or "---", self.match.simulation.scoreboard.score)

    @property
    def best(self) -> int:
        """The board's best stored score, or 0 if it has none."""
        return self.table[0].score if self.table else 0

    def restart(self, releases: bool) -> None:
        """Begin a new game, on a terminal that does or does not report key releases."""
        self.recorder = Recorder(Match(self.board, self.seed))
        self.paused = False
        self.aided_by = ""  # What has made this game practice, such as "rewind".
        self.initials: str | None = None  # As typed; None unless they are asked for.
        self.table = self.scores.table(self.board)  # This board's high scores.
        self.reset_keys_and_trail(releases)
        self.notice = self.scores.take_problem()  # A message to show below the field.

    def reset_keys_and_trail(self, releases: bool) -> None:
        """Release every key, and clear the balls' trail and the advice.

        The game itself goes on. `releases` says if the terminal reports key releases.
        """
        self.recorder.let_go()
        self.controls = Controls(self.board, releases)
        self.view.trail.clear()
        self.advice = Advice()

    def step(self) -> list[Event]:
        """Play one step, and return its events. A slow or single step is practice."""
        if self.match.over:
            return []
        if self.slow or self.paused:
            aid = "single steps" if self.paused else "slow motion"
            self.aided_by = self.aided_by or aid
        for move in self.controls.tick(self.match.simulation.time):
            self.recorder.move(move)
        self.view.extend_trail(self.match.simulation)
        events = self.recorder.step()
        if not self.aided_by:
            self.judge_score()
        return events

    # High scores

    def judge_score(self) -> None:
        """Announce a new best, and at the end ask for initials if they are earned."""
        if 0 < self.best < self.entry.score and NEW_BEST not in self.match.announced:
            self.match.announce(NEW_BEST)
        if self.match.over:
            self.table, entry = self.scores.table(self.board), self.entry
            if entry.score > 0 and with_entry(self.table, entry) != self.table:
                self.initials = ""

    def type_initial(self, text: str) -> None:
        """Add a character to the initials, or for "" take one off."""
        typed = self.initials or ""
        self.initials = (typed + text.upper())[:MOST_INITIALS] if text else typed[:-1]

    def save_score(self) -> None:
        """Enter the score that is waiting for its initials, if there is one."""
        if self.initials is not None:
            self.table, self.initials = self.scores.add(self.board, self.entry), None
            self.notice = self.scores.take_problem()

    # The menu

    def menu(self) -> dict[str, str]:
        """Return the menu's labels by digit, or {} if the game is running."""
        if self.match.over:
            return LAST_MENU
        labels = {SLOW: f"{MENU[SLOW]} ({'on' if self.slow else 'off'})"}
        if self.match.drains and not self.aided_by:
            left = MOST_NUDGES - self.match.nudges
            labels[NUDGE_BALLS] = f"Nudge ({f'{left} left' if left else 'as practice'})"
        return MENU | labels if self.paused else {}

    def choose(self, choice: str, progress: Progress = lambda _: None) -> None:
        """Carry out a choice from the menu."""
        self.notice = ""
        self.controls.seen.clear()  # After a menu's key, the next key is not a repeat.
        if choice == RESTART or (choice == RESUME and self.match.over):
            self.restart(self.controls.releases)
        elif choice == RESUME:
            self.paused = False
        elif choice == ONE_STEP:
            self.step()
        elif choice == NEXT_EVENT:
            self.notice = self.step_to_event(progress)
        elif choice == SLOW:
            self.slow, self.paused = not self.slow, False
        elif choice == REWIND:
            self.rewind(progress)
        elif choice == NUDGE_BALLS:
            self.nudge()
        else:
            self.way_out = choice

    def nudge(self) -> None:
        """Nudge and resume. After too many in one life, the game is practice."""
        self.recorder.move(NUDGE)
        self.paused = False
        if self.match.nudges > MOST_NUDGES and self.match.drains and not self.aided_by:
            self.aided_by = f"more than {MOST_NUDGES} nudges in a life"
            self.match.announce("Too many nudges")

    def step_to_event(self, progress: Progress) -> str:
        """Step until there is an event, and return that step's events in words."""
        for _ in range(LONGEST_SKIP * STEPS_PER_SECOND):
            progress("Looking for the next event.")
            if events := self.step():
                return "; ".join(map(in_words, events))
        return f"Nothing has happened for {LONGEST_SKIP} seconds."

    def rewind(self, progress: Progress) -> None:
        """Go back a second and pause. That makes the game practice."""
        self.paused = True
        if self.recorder.rewind(progress):
            self.aided_by = self.aided_by or "rewind"
            self.reset_keys_and_trail(self.controls.releases)
        elif self.match.simulation.steps:
            self.notice = f"Rewind goes back {LONGEST_REWIND} seconds at most."
