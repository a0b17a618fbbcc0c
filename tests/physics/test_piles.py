"""Stacks, piles and crowds: they settle, sleep, and wake when they should."""

from copy import deepcopy

import pytest
from game_helpers import (
    NO_FRICTION,
    SPACE,
    as_text,
    assert_sound,
    deepest_overlap,
    game,
    heap,
    press,
    run,
    scattered,
    state,
)
from physics_helpers import stored
from pytest import approx

from gizmoball.physics import world
from gizmoball.physics.broad_phase import Nearby
from gizmoball.physics.geometry import box_corners, edges


def column(count, bottom):
    return as_text([], [(5.5, bottom - 0.51 * n, 0, 0) for n in range(count)])


@pytest.fixture
def collisions(monkeypatch):
    """The number of collisions in each step that had to look for any."""
    counts, resolve = [], world.resolve_collisions

    def counted(queue, contacts):
        resolve(queue, contacts)
        counts.append(sum(ball.collisions for ball in queue.nearby.balls))

    monkeypatch.setattr(world, "resolve_collisions", counted)
    return counts


# Settling


def test_a_column_comes_to_rest_for_good():
    sim = run(game(stored("column5")), 2)
    assert [ball.y for ball in sim.balls] == approx(
        [19.75, 19.25, 18.75, 18.25, 17.75], abs=0.005
    )
    assert all(ball.asleep for ball in sim.balls)
    assert state(sim) == state(run(deepcopy(sim), 100))


@pytest.mark.parametrize("gravity", [0.5, 25, 1000])
def test_a_column_on_a_square_stops_firing_its_trigger(gravity):
    sim = run(game(f"Gravity {gravity}\nSquare S 5 15\n" + column(10, 14.75)), 10)
    assert all(ball.asleep for ball in sim.balls)
    assert sim.scoreboard.hits["S"] < 50


@pytest.mark.slow
def test_a_deep_narrow_pile_falls_asleep():
    sim = run(game(stored("pile400")), 8)
    assert all(ball.asleep for ball in sim.balls)
    assert_sound(sim)
    assert deepest_overlap(sim.balls) < 0.035  # Unless eased apart, they sink by 0.04.


def test_a_hard_blow_comes_back_out_of_a_column():
    sim = game("Friction 0.000001 0\n" + column(8, 19.75) + "Ball B 5.5 10 0 20")
    assert run(sim, 0.4).balls[-1].vy < -20


def test_two_slow_balls_in_free_fall_bounce_and_do_not_lean():
    sim = game("Friction 0.000001 0\nBall A 5 5 0 0\nBall B 5 5.501 0 -0.2")
    a, b = run(sim, 0.1).balls
    assert b.vy - a.vy == approx(0.2)


@pytest.mark.parametrize("count", [42, pytest.param(90, marks=pytest.mark.slow)])
def test_a_pile_settles_without_sinking_and_falls_asleep(count):
    balls = as_text([], heap(count, 6), "P")
    sim = game("Friction 1 0\nPlatform P 0 0 4 20 1\n" + balls)
    for _ in range(120):
        assert deepest_overlap(run(sim, 0.1).balls) <= 0.05
    assert all(ball.asleep for ball in sim.balls)


@pytest.mark.parametrize(
    ("seed", "count"),
    [(0, 25), *(pytest.param(n, 120, marks=pytest.mark.slow) for n in range(3))],
)
def test_a_crowd_among_bumpers_settles_soundly_and_falls_asleep(seed, count):
    sim = game("Friction 0.7 0\n" + as_text(*scattered(seed, balls=count)))
    while sim.time < 36 and not all(ball.asleep for ball in sim.balls):
        assert_sound(run(sim, 1))
    assert all(ball.asleep for ball in sim.balls)


def test_balls_that_have_sunk_into_each_other_are_eased_apart_as_they_move():
    sim = game(NO_FRICTION + "Ball A 5 5 3 0\nBall B 5.5 5 3 0")
    sim.balls[1].x -= 0.03
    assert deepest_overlap(run(sim, 0.5).balls) <= 0.005


def test_a_game_does_not_depend_on_how_python_rounds_a_sum(monkeypatch):
    """Python 3.12 rounds `sum` more exactly than 3.11 does. Here it is rougher."""
    usual, rough = run(game(stored("pile30")), 2.5), game(stored("pile30"))
    with monkeypatch.context() as patch:
        patch.setattr("builtins.sum", lambda each, add=sum: add(each) * (1 + 1e-15))
        run(rough, 2.5)
    assert state(rough) == state(usual)


def test_a_world_keeps_its_balls_in_the_order_that_they_came():
    sim = run(game("Ball A 9 5 -9 0\nBall B 5 6 0 0\nBall C 7 7 -9 0"), 0.5)
    assert sim.worlds[sim.balls[0].platform].balls == sim.balls


# Waking


@pytest.mark.parametrize("gravity", [25, -25])
def test_a_whole_column_falls_at_once_when_its_foot_is_taken_away(gravity):
    foot = 19.75 if gravity > 0 else 0.25
    balls = [(5.5, foot - gravity / 50 * n, 0, 0) for n in range(6)]
    sim = run(game(f"Gravity {gravity}\n" + as_text([], balls)), 1)
    assert all(ball.asleep for ball in sim.balls)
    first, *others = sim.balls
    sim.worlds[first.platform].remove(first)
    run(sim, 0.1)
    assert [ball.vy for ball in others] == approx([gravity / 10] * 5, rel=0.01)


def test_a_ball_falls_when_the_one_under_it_is_knocked_away():
    sim = game(column(3, 19.75) + "Ball Cue 0.5 19.75 5 0")
    assert all(ball.asleep for ball in run(sim, 0.5).balls[:3])
    assert max(run(sim, 0.025).balls[2].y for _ in range(40)) > 19.1


def test_a_ball_that_lands_on_a_row_wakes_all_of_it_and_nothing_else():
    rows = [(0.25 + n / 2 + (n >= 20) / 10, 19.75, 0, 0) for n in range(39)]
    sim = run(game(as_text([], rows) + "Ball B 0.75 18 0 0"), 0.2)
    near, far = sim.balls[:20], sim.balls[20:39]
    assert all(ball.asleep for ball in near + far)
    run(sim, 0.15)
    assert not any(ball.asleep for ball in near)
    for _ in range(120):
        sim.step()
        assert all(ball.asleep for ball in far)


def test_a_sleeping_ball_falls_when_its_support_is_swung_away():
    sim = game(
        "Friction 2 0\nLeftFlipper F 5 5\nRotate F\nKeyConnect key 32 down F\n"
        "Ball A 5.5 4.75 0 0\nBall B 6.01 4.75 0 0\nBall C 5.755 4.3 0 0"
    )
    run(sim, 10)
    press(sim, "space")
    assert all(ball.y > 19 for ball in run(sim, 10).balls if ball.x < 6.5)
    assert sim.balls[0].y > 19


@pytest.mark.parametrize(
    "balls",
    ["Ball B 5.5 4.75 0 0", "Ball B 5.1 4.75 0.5 0", column(3, 4.75)],
    ids=["asleep", "rolling", "a column"],
)
def test_balls_fall_when_the_shapes_under_them_are_taken_away(balls):
    sim = run(game("Square S 5 5\n" + balls), 1)
    sim.worlds[sim.balls[0].platform].replace_shapes("S", [])
    assert all(ball.vy == approx(2.5, rel=0.01) for ball in run(sim, 0.1).balls)


def test_a_ball_hits_shapes_that_are_added_in_its_path():
    sim = run(game(SPACE + "Square S 0 0\nBall B 5 5.5 6 0"), 0.1)
    (ball,), (platform,) = sim.balls, sim.worlds.values()
    shapes = edges(box_corners(6, 5, 1, 1))
    for shape in shapes:
        shape.owner = "S"
    platform.replace_shapes("S", shapes)
    run(sim, 0.05)
    assert ball.vx == -6


def test_a_sleeping_ball_takes_a_full_hit():
    sim = run(game(NO_FRICTION + "Ball A 1 19.75 5 0\nBall B 10 19.75 0 0"), 2)
    assert [ball.vx for ball in sim.balls] == approx([0, 5])


# Flippers


def test_a_flipper_lifts_a_pile():
    flipper = "LeftFlipper F 0 18 PLATFORM=P\n" + "Rotate F\n" * 3
    balls = [(x + 0.1, y - 0.6, 0, 0) for x, y, _, _ in heap(32, 3)]
    sim = game(
        f"Friction 1 0\nPlatform P 0 0 2 20 1\n{flipper}KeyConnect key 32 down F\n"
        + as_text([], balls, "P")
    )
    press(run(sim, 6), "space")
    assert run(sim, 0.5, assert_sound).worlds.bars["F"].angle == 90


def test_a_stalled_flipper_costs_nothing_until_a_ball_gives_way(collisions):
    sim = run(game(stored("squeeze21")), 1)
    press(sim, "space")
    run(sim, 0.5, assert_sound)
    collisions.clear()
    assert run(sim, 1).worlds.bars["f"].angle == 0 and collisions == []
    for ball in sim.balls[1:]:
        sim.worlds["p"].remove(ball)
    assert run(sim, 0.5).worlds.bars["f"].angle > 0


def test_a_flipper_that_a_rattling_pile_has_stalled_tries_only_once(collisions):
    sim = game(NO_FRICTION + stored("squeeze21") + "\nDelete b20\n")
    sim.balls[-1].vx = 3
    press(sim, "space")
    assert run(sim, 0.3).worlds.bars["f"].angle == 0
    assert sum(count > 1000 for count in collisions) == 1


def test_a_ball_that_chases_a_bar_bounces_off_it_when_it_stalls():
    row = as_text([], [(x, 6.5, 0, 0) for x in (5.75, 6.25, 6.75)])
    sim = game(
        f"{SPACE}LeftFlipper F 5 5\nKeyConnect key 32 down F\nSquare S 7 6\n{row}"
        "Ball Chaser 4.7 6.7 20 0"
    )
    press(sim, "space")
    run(sim, 1 / 120, assert_sound)
    assert sim.worlds.bars["F"].angle == 0 and sim.balls[-1].vx == approx(-19)


# Far apart


def test_a_far_crowd_does_not_change_a_bounce():
    text = stored("far-crowd")
    crowded, alone = game(text), game(text[: text.index("Ball f0")])
    assert state(run(crowded, 1))[0][:2] == state(run(alone, 1))[0]


def test_a_ball_that_a_contact_has_sped_up_is_paired_with_what_it_can_now_reach():
    sim = game(SPACE + "Ball A 5 5 0 0\nBall B 5.6 5 0 0")
    (a, b), (platform,) = sim.balls, sim.worlds.values()
    nearby = Nearby(platform.index, [a, b], bars_turn=False)
    assert nearby.pairs == []
    a.vx = 20
    nearby.search_again([a])
    assert nearby.pairs == [(a, b)]


def test_platforms_with_nothing_to_do_are_not_stepped():
    empty = "".join(f"Platform p{n} 0 0 5 5 1\n" for n in range(50))
    flipper = "LeftFlipper F 1 1 PLATFORM=p7\nKeyConnect key 32 down F\n"
    sim = run(game(empty + flipper + "Ball B 5 5 0 0"), 0.95)
    assert len(sim.worlds.active) == 1
    press(sim, "space")
    assert run(sim, 1.1).worlds.bars["F"].angle == 90
    assert len(sim.worlds.active) == 1
