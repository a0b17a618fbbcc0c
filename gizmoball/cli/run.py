"""The run subcommand: play a board with no screen, as fast as possible."""

import json
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from time import process_time

from gizmoball.board.board import Board
from gizmoball.board.events import Event
from gizmoball.board.items import FIELD, KeyMove, Platform
from gizmoball.board.wiring import key_roles
from gizmoball.game.simulation import Simulation
from gizmoball.physics.geometry import STEP, STEPS_PER_SECOND
from gizmoball.render.report import as_data, event_data, in_words, summary
from gizmoball.render.scene import Scene
from gizmoball.terminal.stdio import complain, is_terminal, say

PROGRESS_AFTER = 0.5  # Seconds of work. A quicker run shows no progress line.
PROGRESS_WIDTH = len("1,000,000 of 1,000,000 s")


def run(board: Board, options: Namespace) -> None:
    """Play a board with the keys from the options, and print its states or events."""
    simulation = Simulation(board, options.seed)
    keys: defaultdict[int, list[KeyMove]] = defaultdict(list)  # By step number.
    for time, move in sorted(options.key, key=lambda timed: timed[0]):
        keys[to_steps(time)].append(move)
    for key in sorted({move.key for _, move in options.key} - set(key_roles(board))):
        complain([f"warning: this board has no use for key number {key}"])
    scene = None if options.json else Scene(board, board.platforms, 1)
    try:
        for stop in steps_to_print(options.seconds, options.every):
            while simulation.steps < stop:
                for move in keys.get(simulation.steps, ()):
                    simulation.key(move)
                if (events := simulation.step()) and options.events:
                    show_progress("")
                    say(event_line(event, board, options.json) for event in events)
                if simulation.steps % STEPS_PER_SECOND == 0:
                    show_progress(f"{simulation.time:,.0f} of {options.seconds:,.0f} s")
            if not options.events:
                show_progress("")
                say(state_lines(simulation, scene))
    finally:
        show_progress("")
    if not (options.json or options.events):
        say(summary(simulation))


def event_line(event: Event, board: Board, as_json: bool) -> str:
    """Return an event as a line of JSON, or as its time and a sentence."""
    if as_json:
        return json.dumps(event_data(event))
    gizmo, cause = event.gizmo, event.cause
    cause = name_or_wall(board, cause) if isinstance(cause, str) else cause
    event = event._replace(gizmo=name_or_wall(board, gizmo), cause=cause)
    return f"{event.time:8.3f}  {in_words(event)}"


def name_or_wall(board: Board, name: str) -> str:
    """Return a name, or "the wall of P" for any platform P but the default one."""
    is_platform = isinstance(board.find(name), Platform) and name != FIELD.name
    return f"the wall of {name}" if is_platform else name


def state_lines(simulation: Simulation, scene: Scene | None) -> list[str]:
    """Return a game's state as a picture. With --json, scene is None: return JSON."""
    if scene is None:
        return [json.dumps(as_data(simulation))]
    return [
        f"Time {round(simulation.time, 3):,} s",
        *scene.game_picture(simulation).lines(),
    ]


def to_steps(seconds: float) -> int:
    """Return the number of the simulation step that is nearest to a time."""
    return round(seconds * STEPS_PER_SECOND)


def steps_to_print(seconds: float, every: float | None) -> Iterator[int]:
    """Yield the steps at which to print: at each interval if any, and at the end.

    >>> list(steps_to_print(2.5, None)), list(steps_to_print(2.5, 1))
    ([300], [0, 120, 240, 300])
    >>> list(steps_to_print(0.025, 1e-9))  # No step is printed twice.
    [0, 1, 2, 3]
    """
    end, count = to_steps(seconds), 0
    while every and (step := to_steps(count * max(every, STEP))) < end:
        yield step
        count += 1
    yield end


def show_progress(text: str) -> None:
    """Write over the progress line, if stderr is a terminal. "" erases the line."""
    if process_time() > PROGRESS_AFTER and is_terminal(sys.stderr):
        print(text.ljust(PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)
