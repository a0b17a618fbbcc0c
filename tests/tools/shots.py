"""Single shots on a table: launches, catches, and shots from a cradle.

A ball is cradled when it lies still between a raised flipper and the slope behind it.
To shoot it, a player lets the flipper fall, waits while the ball rolls out along it,
and flips. The length of that wait aims the shot.
"""

from copy import deepcopy
from functools import cache
from itertools import count, groupby, takewhile
from math import dist
from typing import NamedTuple

from gizmoball.board.events import HIT
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import WALLS, KeyMove
from gizmoball.board.kinds import METER_SECONDS, Target
from gizmoball.boardfile.reader import read_text
from gizmoball.boardfile.writer import write_lines
from gizmoball.game.simulation import Simulation
from gizmoball.physics.geometry import STEPS_PER_SECOND

LEFT, RIGHT, LAUNCH = 90, 77, 32
KEYS = {"left flipper": LEFT, "right flipper": RIGHT}

# Times are in seconds, and lengths in L.
WAIT_STEP = 1 / 60
WAITS = [n * WAIT_STEP for n in range(6, 90)]  # From 0.1 s, until the ball has gone.
LAUNCH_MOMENTS = [n * METER_SECONDS / 60 for n in range(61)]  # 20 to 50 L/s, by halves.
CATCH_SECONDS = 8
SHOT_SECONDS = 4
SETTLE_SECONDS = 2
CRADLE_REACH, CRADLE_SPEED = 0.15, 0.5  # A cradled ball is this near, and this slow.


def play(sim, seconds):
    """Step a game for so long, and yield the events of each step."""
    for _ in range(round(seconds * STEPS_PER_SECOND)):
        yield sim.step()


def wait(sim, seconds):
    for _ in play(sim, seconds):
        pass


@cache
def edited(board, *commands):
    """Return a board with more commands at the end of its file."""
    return read_text("".join(write_lines(board)) + "\n" + "\n".join(commands)).board


def without_targets(board):
    """Return a board as a ball finds it when all its targets have dropped."""
    targets = [gizmo for gizmo in board.gizmos if isinstance(gizmo, Target)]
    return edited(board, *[f"Delete {target.name}" for target in targets])


class Cradle:
    """Where a ball lies behind a raised flipper, and the slope that leads to it."""

    def __init__(self, board, flipper):
        self.flipper, self.key = flipper, KEYS[flipper.role]
        self.uphill = 1 if self.key == RIGHT else -1  # Along x.
        x, y = flipper.centre
        self.x, self.y = x + 1.25 * self.uphill, y - 0.6
        cells = ((int(self.x) + n * self.uphill, flipper.y - n) for n in count())
        slope = takewhile(lambda cell: board.gizmo_at(flipper.platform, *cell), cells)
        self.slope_width = len(list(slope))

    def holds(self, ball):
        return (
            ball.platform == self.flipper.platform
            and ball.speed < CRADLE_SPEED
            and dist((ball.x, ball.y), (self.x, self.y)) < CRADLE_REACH
        )

    def slope_meets(self, x, y):
        """Return True if a ball at a point would be on the slope, or just inside it."""
        along = (x - self.x) * self.uphill
        above = self.y - along - y
        return -0.2 < along < self.slope_width - 0.5 and -0.8 < above < 0.3


@cache
def cradles(board):
    return [Cradle(board, gizmo) for gizmo in board.gizmos if gizmo.role in KEYS]


# Launches


def launched(board, moment):
    """Return a new game, just after a launch at some moment of the meter's sweep."""
    sim = Simulation(board, seed=round(moment * STEPS_PER_SECOND))
    wait(sim, moment)
    sim.key(KeyMove(LAUNCH, "down"))
    return sim


def launch_score(board, moment):
    """Return what a launch scores in its first three seconds."""
    sim = launched(board, moment)
    wait(sim, 3)
    return sim.scoreboard.score


def can_be_cradled(board, moment, key):
    """Return True if a launch ends in a cradle, with one key held all the while."""
    sim = launched(board, moment)
    sim.key(KeyMove(key, "down"))
    raised = [cradle for cradle in cradles(board) if cradle.key == key]
    return any(
        cradle.holds(sim.balls[0])
        for _ in play(sim, CATCH_SECONDS)
        for cradle in raised
    )


def cradled_share(board):
    """Return the share of launches that one flipper key or the other can cradle."""
    caught = [
        can_be_cradled(board, moment, LEFT) or can_be_cradled(board, moment, RIGHT)
        for moment in LAUNCH_MOMENTS
    ]
    return sum(caught) / len(caught)


# Shots from a cradle


@cache
def cradled(board, cradle):
    """Return a game to copy, in which the first ball has settled in a cradle."""
    flipper = cradle.flipper
    platform = "default" if flipper.platform == WALLS else flipper.platform
    above = f"{cradle.x + 0.2 * cradle.uphill:.2f} {cradle.y - 0.22:.2f}"
    sim = Simulation(
        edited(board, f"Move {board.balls[0].name} {above} PLATFORM={platform}")
    )
    sim.key(KeyMove(cradle.key, "down"))
    wait(sim, SETTLE_SECONDS)
    assert cradle.holds(sim.balls[0]), f"{flipper.name} has no cradle"
    return sim


class Shot(NamedTuple):
    hit: Gizmo | None  # The first gizmo that scores.
    risky: bool  # The ball is not soon back on a slope, or safe on another platform.


def shoot(board, cradle, seconds):
    """Return what becomes of a cradled ball, after a wait of so many seconds."""
    sim = deepcopy(cradled(board, cradle))
    sim.key(KeyMove(cradle.key, "up"))
    wait(sim, seconds)
    sim.key(KeyMove(cradle.key, "down"))
    ball, away, hits = sim.balls[0], sim.time + 0.2, []
    scoring = {gizmo.name: gizmo for gizmo in board.gizmos if gizmo.points}
    floor = [c for c in cradles(board) if c.flipper.platform == ball.platform]
    risky = True
    for events in play(sim, SHOT_SECONDS):
        hits += [e.gizmo for e in events if e.kind == HIT and e.gizmo in scoring]
        if ball.platform != cradle.flipper.platform:
            risky = False
            break
        if sim.time > away and ball.vy > 0 and ball.y > cradle.y - 0.5:
            risky = not any(each.slope_meets(ball.x, ball.y) for each in floor)
            break
    return Shot(scoring[hits[0]] if hits else None, risky)


@cache
def shots(board, cradle):
    """Return the shot for each of WAITS, from a cradle."""
    return [shoot(board, cradle, seconds) for seconds in WAITS]


def windows(board):
    """Return each main-floor bank's longest unbroken run of waits that hit it, in s."""
    longest = {g.bank: 0 for g in board.gizmos if g.bank and g.platform == WALLS}
    for cradle in cradles(board):
        banks = [shot.hit and shot.hit.bank for shot in shots(board, cradle)]
        for bank, run in groupby(banks):
            if bank in longest:
                longest[bank] = max(longest[bank], len(list(run)) * WAIT_STEP)
    return longest
