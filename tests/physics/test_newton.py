"""Slow contacts obey Newton: a ball that is pushed moves, unless something holds it."""

from math import sqrt
from random import Random

import pytest
from game_helpers import NO_FRICTION, as_text, assert_sound, game, pyramid, run
from physics_helpers import settled, stored
from pytest import approx
from random_cases import for_random_cases


def peak(formula):
    """Return the most that a formula reaches, for a cosine from 0 to 1."""
    return max(formula(n / 10_000) for n in range(10_000))


def random_heap(rng, most, speed=0.0):
    """Return a pyramid, a leaning column or a loose block, in mid-floor."""
    kind, count = rng.randrange(3), rng.randint(2, most)
    if kind == 0:
        spots = [ball[:2] for ball in pyramid(max(2, int(sqrt(2 * count) - 0.5)))]
    elif kind == 1:
        lean = rng.choice([1e-6, 0.001, 0.05])
        spots = [(10 + lean * (n % 2), 19.75 - 0.5 * n) for n in range(min(count, 8))]
    else:
        spots = [
            (9 + 0.55 * (n % 4) + rng.uniform(-0.02, 0.02), 19.75 - 0.51 * (n // 4))
            for n in range(count)
        ]
    return as_text([], [(x, y, speed, 0) for x, y in spots])


# By formula


def test_a_pyramid_of_three_collapses_at_the_speed_that_energy_gives():
    # With the top ball at an angle whose cosine is c, the lower two have this speed.
    # They leave when it stops growing.
    squared = peak(lambda c: 12.5 * (sqrt(3) / 2 - c) * 2 * c**2 / (1 + c**2))
    top, left, right = run(game(stored("pyramid3")), 0.4).balls
    assert sqrt(squared) == approx(1.36, abs=0.005)
    assert (left.vx, right.vx) == approx((-sqrt(squared), sqrt(squared)), rel=0.005)
    assert top.vx == approx(0, abs=1e-6)


def test_a_ball_recoils_as_another_rolls_off_it():
    start = (19.75 - 19.26) / 0.5
    squared = peak(lambda c: 12.5 * (start - c) * c**2 / (2 - c**2))
    upper, lower = run(game(stored("off-centre")), 0.4).balls
    assert upper.vx + lower.vx == approx(0, abs=1e-9)
    assert upper.vx == approx(sqrt(squared), rel=0.01)


def test_a_ball_on_a_slope_pushes_away_the_one_at_its_foot():
    sim = run(game(stored("slope-stops-dead")), 1.5)
    assert [ball.vx for ball in sim.balls] == approx([2, 2], abs=0.3)
    assert all(ball.x > 3 for ball in sim.balls)


@pytest.mark.parametrize("speed", [0.02, 0.5, 5])
@pytest.mark.parametrize("spacing", [0.5, 0.505])
def test_a_row_on_the_floor_is_a_newtons_cradle_however_slow_the_blow(speed, spacing):
    row = as_text([], [(5 + spacing * n, 19.75, 0, 0) for n in range(4)])
    sim = run(game(f"Friction 1e-9 0\n{row}Ball cue 4.499 19.75 {speed} 0"), 1)
    assert [ball.vx for ball in sim.balls] == approx([0, 0, 0, speed, 0], abs=1e-6)


def test_walls_hold_up_the_pyramid_that_an_open_floor_lets_fall():
    balls = [(0.25, 4.75, 0, 0), (0.75, 4.75, 0, 0), (0.5, 4.3169, 0, 0)]
    sim = run(game("Platform P 0 0 1 5 1\n" + as_text([], balls, "P")), 1)
    assert all(ball.asleep for ball in sim.balls)
    assert sim.balls[2].y == approx(4.75 - sqrt(3) / 4, abs=0.001)


# For any heap


@for_random_cases(quick=12, slow=40)
def test_clear_of_the_walls_and_with_no_friction_the_total_vx_stays_the_same(rng):
    heap = random_heap(rng, 28, speed=rng.choice([0, 0, 0.05, -1]))
    sim = game(f"Gravity {rng.choice([3, 25, 25, 200])}\n{NO_FRICTION}{heap}")
    total = sum(ball.vx for ball in sim.balls)
    while sim.time < 1.5 and all(1 < ball.x < 19 for ball in sim.balls):
        sim.step()
        assert sum(ball.vx for ball in sim.balls) == approx(total, abs=1e-7)


@for_random_cases(quick=4, slow=20)
def test_a_heap_ends_flat_if_the_floor_has_room(rng):
    sim = settled(game("Friction 1 0\n" + random_heap(rng, 21)), 20)
    assert all(ball.asleep and ball.y == approx(19.75) for ball in sim.balls)


@pytest.mark.slow
def test_a_pyramid_of_55_falls_to_the_height_that_the_floor_allows():
    sim = run(game("Friction 1 0\n" + as_text([], pyramid(10))), 6)
    assert_sound(sim)
    assert min(ball.y for ball in sim.balls) > 18.5  # It began at 15.85.


@pytest.mark.parametrize("seed", range(10))
def test_a_sleeping_ball_moves_when_one_is_laid_on_it_off_centre(seed):
    rng = Random(seed)
    aside = rng.choice([-1, 1]) * 10 ** rng.uniform(-4, -0.5)
    sim = game("Friction 1e-9 0\nBall under 10 19.75 0 0\nBall over 3 19.75 0 0")
    under, over = run(sim, 0.5).balls
    assert under.asleep
    over.x, over.y = 10 + aside, 19.75 - sqrt(0.25 - aside**2)
    over.wake()
    run(sim, 2)
    assert under.vx * aside < 0 and abs(under.vx) > 0.5
    assert under.vx + over.vx == approx(0, abs=1e-6)
