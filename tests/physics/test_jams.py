"""Balls that fit exactly between walls: they jam, and change nothing else."""

import pytest
from game_helpers import (
    SPACE,
    as_text,
    assert_sound,
    game,
    press,
    run,
    state,
)
from physics_helpers import stored
from pytest import approx

from gizmoball.errors import BoardError
from gizmoball.physics import collision_queue

LANE = "Platform P 5 0 1 20 1\n"
FLIPPER = "LeftFlipper F 5 17\nKeyConnect key 32 down F\n"


def row(y, vx, vy):
    return [(0.25 + n / 2, y, vx, vy) for n in range(40)]


def velocities(sim):
    return [each for ball in sim.balls for each in (ball.vx, ball.vy)]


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


# Every step is played whole


def test_ten_jammed_rows_do_not_slow_a_ball_that_falls_far_above_them():
    lone = "\nBall lone 10 2 0 0"
    crowded, alone = (
        run(game(stored("rows10-moving") + lone), 0.1),
        run(game(lone), 0.1),
    )
    assert state(crowded)[0][-1] == state(alone)[0][0]
    assert crowded.balls[-1].y == approx(2.125, abs=1e-3)


def test_balls_that_are_held_on_another_platform_do_not_change_a_pinch():
    pinch = FLIPPER.replace("17", "18") + "Rotate F\nBall b 5.7 19.75 0 0\n"
    pinch += "Platform P 0 0 1 1 1\nAbsorber A 0 0 1 1 PLATFORM=P\n"
    held = as_text([], [(0.5, 0.5, 0, 0)] * 160, "P")
    crowded, alone = game(pinch + held), game(pinch)
    for sim in crowded, alone:
        press(sim, "space")
        assert run(sim, 1).worlds.bars["F"].angle == 90
    assert state(crowded)[0][0] == state(alone)[0][0]
    assert crowded.balls[0].speed == approx(31.9, abs=0.05)


def test_a_step_with_too_many_collisions_stops_the_game_and_says_why(monkeypatch):
    monkeypatch.setattr(collision_queue, "MOST_TESTS", 1000)
    with pytest.raises(BoardError, match="too many collisions in one step; use fewer"):
        game(as_text([], row(5, 1, 0))).step()


def test_the_limit_is_for_one_step_of_one_platform(monkeypatch):
    monkeypatch.setattr(collision_queue, "MOST_TESTS", 100)
    boxes = "".join(
        f"Platform p{n} 0 0 1 1 1\nBall b{n} .5 .5 150 90 PLATFORM=p{n}\n"
        for n in range(20)
    )
    sim = run(game(SPACE + boxes), 0.25)
    assert [ball.speed for ball in sim.balls] == approx([(150**2 + 90**2) ** 0.5] * 20)


@pytest.mark.slow
def test_a_full_field_at_an_ordinary_speed_is_far_below_the_limit(monkeypatch):
    monkeypatch.setattr(collision_queue, "MOST_TESTS", collision_queue.MOST_TESTS // 10)
    balls = [ball for n in range(40) for ball in row(0.25 + n / 2, 5, 5)]
    sim = run(game(as_text([], balls)), 1 / 120)
    assert max(ball.speed for ball in sim.balls) < 1
