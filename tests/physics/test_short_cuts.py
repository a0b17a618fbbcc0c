"""A game is the same, to the last bit, with the short cuts off."""

from pathlib import Path
from unittest.mock import patch

import pytest
from game_helpers import NO_FRICTION, game, press, run, state
from physics_helpers import lenient, stored
from random_cases import for_random_cases

from gizmoball.physics import world

BOARDS = Path(__file__).parents[2] / "boards"
SLOPE = "".join(f"Triangle T{n} {n} {n}\n" + f"Rotate T{n}\n" * 3 for n in range(20))


def floor(kind="Square", properties=""):
    return "".join(f"{kind} S{x} {x} 10 {properties}\n" for x in range(20))


def history(sim, seconds, short_cuts):
    """Return all that can be seen after each step. The keys are tapped as it plays."""
    seen, take = [], world.take_short_cut if short_cuts else lambda *_: None
    with patch.object(world, "take_short_cut", take):
        for step in range(round(seconds * 120)):
            if step % 100 in (60, 90):
                for key in "space", "z", "m":
                    press(sim, key, "down" if step % 100 == 60 else "up")
            for ball in [] if short_cuts else sim.balls:
                ball.clearance = 0.0  # This makes the broad phase search every time.
            events = sim.step()
            resting = [(ball.asleep, ball.at_rest) for ball in sim.balls]
            seen.append((events, state(sim), resting))
    return seen


def assert_same(make, text, seconds):
    with_them, without = (history(make(text), seconds, on) for on in (True, False))
    for one, other in zip(with_them, without, strict=True):
        assert one == other


CASES = {
    "rolling": stored("rolling"),
    "rolling to a stop": "Friction 4 0\nBall B 2 19.75 3 0",
    "hopping to a stop": "Friction 1 0\nBall B 2 19.5 3 0",
    "hopping on the ceiling": "Gravity -25\nFriction 1 0\nBall B 2 0.5 3 0",
    "stopping in space": "Gravity 0\nFriction 20 0\nBall B 2 2 3 0",
    "stopped by friction at once": "Friction 1000 0\nBall B 2 2 3 0",
    "down a slope": SLOPE + "Ball B 1 0.6464466094067263 0 0",
    "over seams": NO_FRICTION + floor() + "Ball B 0.5 9.75 6 0",
    "off an edge": "Square S 5 5\nBall B 5.2 4.75 1 0",
    "off a circle": "Circle C 10 10\nBall B 10.51 9.749 0 0",
    "on kickers": floor(properties="KICK=9") + "Ball B 2.5 9 0.3 0",
    "on soft squares": floor(properties="BOUNCE=60") + "Ball B 2.5 8 0.3 0",
    "on targets": floor("Target") + "Ball B 2.5 9 0.1 0",
    "into an absorber": "Absorber A 0 19 20 20\nConnect A A\nBall B 5 18 0 0",
    "at the top speed": NO_FRICTION + "Ball B 5.5 10 0 199.5",
    "two asleep": "Ball A 5 19.75 0 0\nBall B 5 19.25 0 0",
    "asleep on a flipper": "LeftFlipper F 5 5\nRotate F\nKeyConnect key 32 down F\n"
    "Ball B 6 4.75 0 0",
}


@pytest.mark.parametrize("name", CASES)
def test_an_example_is_the_same(name):
    assert_same(game, CASES[name], 4)


@pytest.mark.parametrize("path", sorted(BOARDS.glob("*.txt")), ids=lambda p: p.stem)
def test_a_shipped_board_is_the_same(path):
    assert_same(game, path.read_text(), 6)


@for_random_cases(quick=10, slow=150)
def test_a_ball_among_random_bumpers_is_the_same(rng):
    lines = [f"Gravity {rng.choice([25, 25, -25, 3, 1000, 0])}"]
    lines += [f"Friction {rng.choice(['0 0', '0.025 0.025', '1 0', '3 0'])}"]
    lines += ["Platform P 0 0 6 4 1"]
    for n in range(rng.randrange(9)):
        kind = rng.choice(["Square", "Circle", "Triangle", "Target"])
        lines += [f"{kind} g{n} {rng.randrange(6)} {rng.randint(1, 3)} PLATFORM=P"]
        lines += [f"Rotate g{n}"] * rng.randrange(4)
    lines += [f"Ball B {rng.uniform(1, 5)} 0.75 {rng.uniform(-4, 4)} 0 PLATFORM=P"]
    assert_same(lenient, "\n".join(lines), 5)


@pytest.mark.parametrize("speed", [0, 0.1], ids=["asleep", "rolling"])
def test_a_ball_falls_through_a_target_that_drops_under_it(speed):
    sim = run(game(f"Target T 5 5\nBall B 5.5 4.75 {speed} 0"), 0.5)
    sim.gizmos.named("T").down = True
    sim.step()
    assert sim.balls[0].vy == pytest.approx(25 / 120, rel=0.01)


@pytest.mark.parametrize("name", ["rolling", "hopping to a stop", "down a slope"])
def test_most_steps_of_a_lone_ball_take_a_short_cut(name):
    with patch.object(world, "Nearby", wraps=world.Nearby) as full_steps:
        run(game(CASES[name]), 1.5)
    assert full_steps.call_count <= 180 / 4
