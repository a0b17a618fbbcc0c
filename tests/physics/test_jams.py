"""Balls that fit exactly between walls: they jam, and a step's work has a limit."""

from unittest.mock import patch

import pytest
from game_helpers import (
    NO_FRICTION,
    SPACE,
    as_text,
    assert_sound,
    energy,
    game,
    press,
    run,
)
from physics_helpers import stored
from pytest import approx

from gizmoball.physics import world
from gizmoball.physics.collision_queue import COLLISION_WORK, CollisionQueue

LANE = "Platform P 5 0 1 20 1\n"
FLIPPER = "LeftFlipper F 5 17\nKeyConnect key 32 down F\n"


def row(y, vx, vy):
    return [(0.25 + n / 2, y, vx, vy) for n in range(40)]


def velocities(sim):
    return [each for ball in sim.balls for each in (ball.vx, ball.vy)]


def collisions_in_a_step(sim):
    """Play a step, and count each ball's part in each collision."""
    count = CollisionQueue.after_collision
    with patch.object(CollisionQueue, "after_collision", autospec=True) as counted:
        counted.side_effect = count
        sim.step()
    return counted.call_count


# A jam takes only the motion that is jammed


def test_two_balls_abreast_in_a_lane_fall_as_one_would():
    sim = run(game(stored("abreast")), 0.5)
    (alone,) = run(game("Ball B 5 2 0 10"), 0.5).balls
    assert velocities(sim) == approx([0, alone.vy] * 2, abs=1e-4)


@pytest.mark.parametrize("vx", [0.1, 30, 150])
@pytest.mark.parametrize("other_vy", [10, -3])
def test_each_ball_in_a_jam_keeps_its_own_motion_along_the_lane(vx, other_vy):
    balls = [(5.25, 5, vx, 10), (5.75, 5, 0, other_vy)]
    sim = run(game(SPACE + LANE + as_text([], balls, "P")), 0.1, assert_sound)
    assert velocities(sim) == approx([0, 10, 0, other_vy])


@pytest.mark.parametrize("ahead", [1e-9, 1e-4, 0.002])
def test_balls_that_are_not_quite_abreast_fall_too(ahead):
    balls = [(5.25, 5, 1, 10), (5.75, 5 + ahead, 0, 8)]
    sim = run(game(SPACE + LANE + as_text([], balls, "P")), 0.1, assert_sound)
    assert all(ball.vy > 7.5 for ball in sim.balls)


def test_a_column_from_floor_to_ceiling_keeps_its_sideways_motion():
    balls = [(5, 0.25, 3, 2), (5, 0.75, 3, 0)]
    sim = game(SPACE + "Platform P 0 0 20 1 1\n" + as_text([], balls, "P"))
    assert velocities(run(sim, 0.1)) == approx([3, 0, 3, 0])


@pytest.mark.parametrize("keys", [[], ["space"]], ids=["still", "a flipper turns"])
def test_a_row_from_wall_to_wall_falls_whatever_blow_is_in_it(keys):
    sim = game(SPACE + FLIPPER + as_text([], row(5, 0, 4)))
    sim.balls[3].vx = 150
    for key in keys:
        press(sim, key)
    assert velocities(run(sim, 0.05, assert_sound)) == approx([0, 4] * 40)


def test_the_longest_row_that_has_room_bounces_and_does_not_jam():
    sim = run(game(SPACE + as_text([], row(5, 3, 0)[:39])), 0.25)
    assert velocities(sim) == approx([-3, 0] * 39)


# The limit on work


@pytest.fixture
def little_work(monkeypatch):
    """Allow a step about 300 collisions, so that small boards reach the limit."""
    monkeypatch.setattr(world, "MOST_WORK", 300 * COLLISION_WORK)


def test_ten_jammed_rows_take_few_collisions_in_one_step():
    assert collisions_in_a_step(game(stored("rows10-moving"))) < 15_000


def test_a_jam_that_is_too_big_for_one_step_ends_in_later_ones(little_work):
    balls = as_text([], row(5, 9, 4)[:20], "P")
    sim = game(NO_FRICTION + "Platform P 0 0 10 20 1\n" + balls)
    before = energy(sim)
    for _ in range(12):
        assert collisions_in_a_step(sim) <= 300
        assert energy(sim) <= before + 1e-9
        assert_sound(sim)
    assert all(ball.vx == 0 and ball.vy > 4 and ball.y > 5 for ball in sim.balls)


def test_a_step_that_is_cut_short_loses_time_and_no_motion(little_work):
    fast = [(0.3 + n * 0.505, 5, 90 * (-1) ** n, 0) for n in range(39)]
    sim = game(SPACE + as_text([], [*fast, (5, 10, 12, 0)]))
    before = energy(sim)
    assert_sound(run(sim, 1 / 120))
    assert 5 < sim.balls[-1].x < 5 + 12 / 120 - 0.01
    assert energy(sim) == approx(before)


def test_platforms_share_the_limit_by_their_numbers_of_balls(little_work):
    held = "".join(f"Ball h{n} .5 .5 0 0 PLATFORM=P\n" for n in range(360))
    upstairs = f"Platform P 0 0 1 1 1\nAbsorber A 0 0 1 1 PLATFORM=P\n{held}"
    sim = game(SPACE + as_text([], row(5, 1, 0)) + upstairs)
    assert 15 < collisions_in_a_step(sim) <= 30


def test_a_flipper_stalls_in_a_step_that_is_cut_short(little_work):
    sim = run(game(stored("squeeze21")), 1)
    press(sim, "space")
    assert run(sim, 0.3, assert_sound).worlds.bars["f"].angle == 0
