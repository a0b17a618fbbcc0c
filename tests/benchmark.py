"""Measure speed and memory. Run it by hand, on an idle machine:

    .venv/bin/pip install pymunk
    .venv/bin/python tests/benchmark.py [PART...]

The parts are race, drawing, pile, platforms, loading, memory and start.
Without pymunk, the race has only one runner.
"""

import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tables import as_text, board, deepest_overlap, game, heap, run, scattered  # noqa: E402

SEEDS = range(5)
SECONDS = 60


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def pymunk_space(text):
    """Return the same board in pymunk, and its balls' bodies."""
    import pymunk

    layout = board(text)
    space = pymunk.Space()
    space.gravity = 0, 25
    space.collision_slop = 0.01  # The default suits pixels; our balls are 0.5 across.
    fixed = space.static_body
    corners = [(-1, -1), (21, -1), (21, 21), (-1, 21)]
    shapes = [pymunk.Segment(fixed, corners[n - 1], corners[n], 1) for n in range(4)]
    for gizmo in layout.gizmos:
        outline = gizmo.corners()
        disc = pymunk.Circle(fixed, 0.5, gizmo.centre)
        shapes.append(pymunk.Poly(fixed, outline) if outline else disc)
    bodies = []
    for ball in layout.balls:
        bodies.append(pymunk.Body(1, float("inf")))
        bodies[-1].position, bodies[-1].velocity = (ball.x, ball.y), (ball.vx, ball.vy)
        shapes.append(pymunk.Circle(bodies[-1], 0.25))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*bodies, *shapes)
    return space, bodies


def run_pymunk(pair, seconds):
    space, bodies = pair
    for _ in range(round(seconds * 120)):
        for body in bodies:
            velocity = body.velocity
            body.velocity = velocity * (1 - (0.025 + 0.025 * velocity.length) / 120)
        for _ in range(4):
            space.step(1 / 480)


def race():
    """Both engines on the same boards, taking turns, timed in ten-second laps."""
    engines = {"ours": (game, run)}
    if find_spec("pymunk"):
        engines["pymunk"] = pymunk_space, run_pymunk
    for balls in 1, 100, 200:
        laps = {name: [] for name in engines}
        for seed in SEEDS:
            for name, (build, play) in engines.items():
                world = build(as_text(*scattered(seed, balls=balls)))
                laps[name].append(
                    [timed(play, world, 10) for _ in range(SECONDS // 10)]
                )
        for count in 1, 3, 6:
            speeds = {
                name: median(10 * count / sum(times[:count]) for times in runs)
                for name, runs in laps.items()
            }
            report = ", ".join(f"{name} {speed:.1f}x" for name, speed in speeds.items())
            if "pymunk" in speeds:
                report += f", ratio {speeds['ours'] / speeds['pymunk']:.2f}"
            print(f"{balls} balls, first {10 * count} s: {report}", flush=True)


PARTS = [race]

if __name__ == "__main__":
    for part in PARTS:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
