"""What must hold for any stack, well or pile that has no flipper or absorber."""

from math import atan2, dist, pi
from random import Random

import pytest
from game_helpers import assert_sound, energy
from physics_helpers import lenient, settled, slow
from random_cases import for_random_cases

GRAVITIES = [25, 25, -25, 3, 200, 1000, -1000]


def laws(rng, frictions, gravities=GRAVITIES):
    return f"Gravity {rng.choice(gravities)}\nFriction {rng.choice(frictions)}\n"


def well(rng, width, height, left=0, name=""):
    """Return bumpers and balls in part of platform P, often exactly in line."""
    lines = []
    for n in range(rng.randint(0, width * height // 3)):
        kind = rng.choice(["Square", "Circle", "Triangle", "Triangle"])
        x, y = left + rng.randrange(width), rng.randrange(height)
        lines.append(f"{kind} {name}g{n} {x} {y} PLATFORM=P")
        lines += [f"Rotate {name}g{n}"] * rng.randrange(4)
    top, aside = rng.choice([0, 0, 0.1, 1, 10, 100]), rng.choice([0, 0, 1e-6, 0.05])
    for n in range(rng.randint(1, width * height * 2)):
        x = left + rng.randint(1, width * 4 - 1) / 4 + rng.uniform(-aside, aside)
        y = rng.randint(1, height * 4 - 1) / 4
        vx, vy = rng.uniform(-top, top), rng.uniform(-top, top)
        lines.append(f"Ball {name}b{n} {x} {y} {vx} {vy} PLATFORM=P")
    return "\n".join(lines) + "\n"


def random_well(rng, frictions, gravities=GRAVITIES):
    width, height = rng.randint(1, 4), rng.randint(2, 6)
    platform = f"Platform P 0 0 {width} {height} 1\n"
    return lenient(
        laws(rng, frictions, gravities) + platform + well(rng, width, height)
    )


def normals(sim, ball):
    """Return the normal of all that a ball touches, found the slow way."""
    shapes = sim.worlds["P"].index.shapes
    touches = [shape.touch(ball.x, ball.y) for shape in shapes]
    for other in sim.balls:
        if apart := dist((ball.x, ball.y), (other.x, other.y)):
            x, y = ball.x - other.x, ball.y - other.y
            touches.append((apart - 0.5, x / apart, y / apart))
    return [(nx, ny) for gap, nx, ny in touches if gap < 0.002]


def is_held_up(normals, gravity):
    """A ball needs a support straight below it, or one on each side to wedge it.

    Two that are over half a turn apart both push it down, and so hold nothing.
    """
    up = -1 if gravity > 0 else 1
    angles = [atan2(nx, ny * up) for nx, ny in normals]  # From straight up.
    left = max((angle for angle in angles if angle < 1e-6), default=-pi)
    right = min((angle for angle in angles if angle > -1e-6), default=pi)
    return min(-left, right) < 1e-6 or right - left < pi


@pytest.mark.parametrize(
    ("normals", "held"),
    [
        ([], False),
        ([(0, -1)], True),
        ([(0.6, -0.8)], False),
        ([(0.6, -0.8), (-1, 0)], True),
        ([(1, 0), (-1, 0)], False),
        ([(0.6, 0.8), (-0.6, 0.8)], False),
    ],
)
def test_the_check_for_a_ball_in_the_air(normals, held):
    assert is_held_up(normals, 25) == held


@for_random_cases(quick=10, slow=60)
def test_energy_never_rises_and_nothing_sinks(rng):
    sim = random_well(rng, ["0 0", "0 0", "0.025 0.025", "1 0"], [0, *GRAVITIES])
    for _ in range(120):
        before = energy(sim)
        sim.step()
        assert energy(sim) <= before + 1e-9 * abs(before) + 1e-8
    assert_sound(sim)


@for_random_cases(quick=5, slow=30)
def test_with_friction_every_ball_falls_asleep_and_none_in_the_air(rng):
    sim = settled(random_well(rng, ["1 0", "1 0.1", "3 0"]), 40)
    for ball in sim.balls:
        assert ball.asleep and ball.speed == 0
        assert is_held_up(normals(sim, ball), sim.laws.gravity)


@pytest.mark.parametrize("seed", [125, 334, *slow(481, 902)])
def test_a_ball_that_is_wedged_or_all_but_balanced_falls_asleep(seed):
    sim = settled(random_well(Random(seed), ["0.025 0.025"]), 300)
    assert all(ball.asleep for ball in sim.balls)


@for_random_cases(quick=8, slow=20)
def test_the_energy_that_friction_takes_is_never_given_back(rng):
    sim = random_well(rng, ["6 0"])
    for _ in range(60):
        taken = sum(ball.speed**2 / 2 for ball in sim.balls) * (1 - 0.95**2)
        most = energy(sim) - taken
        sim.step()
        assert energy(sim) <= most + 1e-9 * abs(most) + 1e-8


@for_random_cases(quick=3, slow=12)
def test_a_path_never_depends_on_balls_that_are_out_of_reach(rng):
    wall = "".join(f"Square w{y} 3 {y} PLATFORM=P\n" for y in range(4))
    setup = laws(rng, ["0 0", "0.025 0.025", "1 0"], [0, *GRAVITIES])
    setup += "Platform P 0 0 7 4 1\n" + wall
    near, far = well(rng, 3, 4, name="near"), well(rng, 3, 4, left=4, name="far")
    alone, together = lenient(setup + near), lenient(setup + far + near)
    twins = [ball for ball in together.balls if ball.name.startswith("near")]
    for _ in range(120):
        alone.step()
        together.step()
        for ball, twin in zip(alone.balls, twins, strict=True):
            assert (ball.x, ball.y, ball.vx, ball.vy) == (
                twin.x,
                twin.y,
                twin.vx,
                twin.vy,
            )
