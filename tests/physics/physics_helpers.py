"""What the tests of the physics share."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import run

from gizmoball.boardfile.reader import read_text
from gizmoball.simulation import Simulation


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


def for_random_cases(quick, slow):
    """Give a test so many random generators in the quick run, and more in the slow."""

    def decorate(check):
        @pytest.mark.parametrize(
            "count", [quick, pytest.param(slow, marks=pytest.mark.slow)]
        )
        def test(count):
            seeds = given(st.integers(0, 10**9))
            settings(max_examples=count)(seeds(lambda seed: check(Random(seed))))()

        return test

    return decorate
