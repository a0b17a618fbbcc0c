"""The commands that print a board or a game with no screen: show and run."""

import json
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from time import monotonic

from gizmoball.board.board import Board
from gizmoball.board.events import Event
from gizmoball.board.items import FIELD, KeyMove, Platform
from gizmoball.boardfile.locate import Source, load, locate
from gizmoball.boardfile.problems import BoardFile
from gizmoball.errors import BoardError
from gizmoball.physics.geometry import STEP, STEPS_PER_SECOND
from gizmoball.render.report import (
    as_data,
    event_data,
    in_words,
    key_roles,
    portrait,
    summary,
)
from gizmoball.render.scene import Scene
from gizmoball.simulation import Simulation
from gizmoball.terminal.stdio import BAD_FILE, SUCCESS, complain, is_terminal, say

PROGRESS_EVERY = 0.5  # Seconds on the clock.


def fetch(source: Source, options: Namespace) -> BoardFile | None:
    """Load a board and report its problems; return None if it is refused."""
    try:
        loaded = load(source, options.skip_bad_lines)
    except BoardError as error:
        complain(str(error).split("\n"))
        return None
    complain(loaded.reports)
    return loaded


def show(options: Namespace) -> int:
    """Print a board's pictures and legend."""
    loaded = fetch(locate(options.board), options)
    if loaded is None:
        return BAD_FILE
    say(portrait(loaded.board))
    return SUCCESS


def run(options: Namespace) -> int:
    """Play a board with scripted keys, and print how it stands or what happens."""
    loaded = fetch(locate(options.board), options)
    if loaded is None:
        return BAD_FILE
    board = loaded.board
    game = Simulation(board, options.seed)
    keys: defaultdict[int, list[KeyMove]] = defaultdict(list)
    for time, move in sorted(options.key, key=lambda timed: timed[0]):
        keys[to_steps(time)].append(move)
    for key in sorted({move.key for _, move in options.key} - set(key_roles(board))):
        complain([f"warning: this board has no use for key number {key}"])
    scene = None if options.json else Scene(board, board.platforms, 1)
    with closing(Progress(options.seconds)) as progress:
        for stop in stops(options.seconds, options.every):
            for events in advance(game, stop, keys, progress):
                if options.events:
                    progress.close()
                    say(event_line(event, board, options.json) for event in events)
            progress.close()
            if not options.events:
                say(state_lines(game, scene))
    if not (options.json or options.events):
        say(summary(game))
    return SUCCESS


def event_line(event: Event, board: Board, as_json: bool) -> str:
    """Return one event, for a script or for a person."""
    if as_json:
        return json.dumps(event_data(event))
    gizmo, cause = event.gizmo, event.cause
    cause = name_or_wall(board, cause) if isinstance(cause, str) else cause
    event = event._replace(gizmo=name_or_wall(board, gizmo), cause=cause)
    return f"{event.time:8.3f}  {in_words(event)}"


def name_or_wall(board: Board, name: str) -> str:
    """Return a name from an event, where a platform's name stands for its walls."""
    is_platform = isinstance(board.find(name), Platform) and name != FIELD.name
    return f"the wall of {name}" if is_platform else name


def state_lines(game: Simulation, scene: Scene | None) -> list[str]:
    """Return how a game stands: as a picture, or with no scene as JSON."""
    if scene is None:
        return [json.dumps(as_data(game))]
    return [f"Time {round(game.time, 3):,} s", *scene.in_play(game).lines()]


def to_steps(seconds: float) -> int:
    """Return the step that is nearest to a time."""
    return round(seconds * STEPS_PER_SECOND)


def stops(seconds: float, every: float | None) -> Iterator[int]:
    """Yield the steps at which to print, each once.

    >>> list(stops(2.5, None)), list(stops(2.5, 1)), list(stops(0.025, 1e-9))
    ([300], [0, 120, 240, 300], [0, 1, 2, 3])
    """
    end, count = to_steps(seconds), 0
    while every and (step := to_steps(count * max(every, STEP))) < end:
        yield step
        count += 1
    yield end


class Progress:
    """A line that counts up during a long run, if a person is there to see it."""

    def __init__(self, seconds: float) -> None:
        """Start the clock."""
        self.seconds = seconds
        self.due = monotonic() + PROGRESS_EVERY
        self.shown = ""

    def update(self, time: float) -> None:
        """Show how far the game has got, unless that was done just now."""
        if monotonic() > self.due and is_terminal(sys.stderr):
            self.due = monotonic() + PROGRESS_EVERY
            share = time / self.seconds
            self.shown = f"{time:,.0f} of {self.seconds:,.0f} s ({share:.0%})"
            print(self.shown, end="\r", file=sys.stderr, flush=True)

    def close(self) -> None:
        """Rub the line out."""
        if self.shown:
            print(" " * len(self.shown), end="\r", file=sys.stderr, flush=True)
            self.shown = ""


def advance(
    game: Simulation, stop: int, keys: dict[int, list[KeyMove]], progress: Progress
) -> Iterator[list[Event]]:
    """Play up to a step, pressing each key as its step begins; yield what happens."""
    while game.steps < stop:
        for move in keys.get(game.steps, ()):
            game.key(move)
        if events := game.step():
            yield events
        if game.steps % 30 == 0:
            progress.update(game.time)
