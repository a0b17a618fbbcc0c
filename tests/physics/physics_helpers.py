"""What the tests of the physics share."""

from pathlib import Path

import pytest
from game_helpers import run

from gizmoball.boardfile.reader import read_text
from gizmoball.game.simulation import Simulation


def stored(name):
    return (Path(__file__).parent / "boards" / f"{name}.txt").read_text()


def lenient(text):
    """Return a game without the lines that do not fit."""
    return Simulation(read_text(text).board)


def settled(sim, most_seconds):
    """Play until every ball is asleep, or the time is up."""
    while sim.time < most_seconds and not all(ball.asleep for ball in sim.balls):
        run(sim, 0.25)
    return sim


def slow(*cases):
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
