"""Play the slow-contact experiments here and in pymunk, beside their formulas.

.venv/bin/pip install pymunk
.venv/bin/python tests/tools/second_opinion.py
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = str(ROOT), str(ROOT / "tests")

from benchmark import pymunk_space, stored
from game_helpers import NO_FRICTION, as_text, game, pyramid, run

PYMUNK_STEP = 1 / 4800  # Short, as this is about truth and not about speed.


def ours(text, seconds):
    """Return each ball's y and vx, after so many seconds."""
    return [(ball.y, ball.vx) for ball in run(game(text), seconds).balls]


def theirs(text, seconds):
    """The same from pymunk. It has no rule for resting, so nothing bounces there."""
    space, bodies = pymunk_space(text)
    space.collision_slop = 0.0001
    for shape in space.shapes:
        shape.elasticity = 0
    laws = game(text).laws
    for _ in range(round(seconds * 120)):
        for body in bodies:
            body.velocity *= laws.keep - laws.drag * body.velocity.length
        for _ in range(round(1 / 120 / PYMUNK_STEP)):
            space.step(PYMUNK_STEP)
    return [(body.position.y, body.velocity.x) for body in bodies]


def each_vx(balls):
    return " ".join(f"{vx:+.3f}" for _, vx in balls)


def total_vx(balls):
    return f"{sum(vx for _, vx in balls):+.3f}"


def height(balls):
    return f"{19.75 - min(y for y, _ in balls):.3f}"


DRIFTING = as_text([], [(x, y, 0.1, 0) for x, y, _, _ in pyramid(5)])
STANDING = "Friction 1 0\n" + as_text([], pyramid(6))
TRIALS = [  # What is played, for how long, what is measured, and what it should be.
    ("pyramid3: vx", stored("pyramid3"), 0.4, each_vx, "0, -1.357, 1.357"),
    ("off-centre: vx", stored("off-centre"), 0.4, each_vx, "1.067, -1.067"),
    ("slope-stops-dead: vx", stored("slope-stops-dead"), 1.5, each_vx, "about 2"),
    ("15 drifting: total vx", NO_FRICTION + DRIFTING, 1, total_vx, "1.5"),
    ("21 with friction: height", STANDING, 20, height, "0"),
]

if __name__ == "__main__":
    for name, text, seconds, measure, expected in TRIALS:
        print(f"{name}, expected {expected}")
        for engine in ours, theirs:
            print(f"    {engine.__name__:8}{measure(engine(text, seconds))}")
