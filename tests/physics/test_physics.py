"""Flight, bounces and rest, checked against values worked out by formula."""

from copy import deepcopy
from math import cos, radians, sin, sqrt

import pytest
from game_helpers import (
    NO_FRICTION,
    SPACE,
    as_text,
    assert_sound,
    energy,
    game,
    heap,
    press,
    run,
    scattered,
    state,
)
from pytest import approx


def motion(ball):
    return ball.x, ball.y, ball.vx, ball.vy


def folded(distance):
    """Return where a ball is that has gone so far from one wall towards the other."""
    return 0.25 + 19.5 - abs(distance % 39 - 19.5)


# Flight


def test_flight_is_an_exact_parabola():
    sim = run(game(NO_FRICTION + "Ball B 2 10 3 -8"), 1)
    assert motion(sim.balls[0]) == approx((5, 10 - 8 + 12.5, 3, 17))


def test_friction_scales_the_velocity_each_step():
    sim = game("Gravity 0\nFriction 0.5 0.1\nBall B 2 10 6 8")
    sim.step()
    scale = 1 - 0.5 / 120 - 0.1 * 10 / 120
    assert motion(sim.balls[0])[2:] == approx((6 * scale, 8 * scale))


def test_friction_never_reverses_a_ball():
    sim = run(game("Gravity 0\nFriction 1000 1000\nBall B 2 10 50 0"), 1)
    assert motion(sim.balls[0]) == (2, 10, 0, 0)


@pytest.mark.parametrize("speed", [0, 0.01, 1, 200, 10_000])
def test_no_distance_is_dropped_at_any_speed(speed):
    sim = run(game(SPACE + f"Ball B 0.25 5 {speed} 0"), 3)
    assert sim.balls[0].x == approx(folded(3 * speed), abs=1e-6)
    assert sim.balls[0].speed == approx(speed)


# Bounces


def test_a_bounce_under_gravity_follows_the_formula():
    landing = sqrt(2 * 9.75 / 25)
    after = 1.5 - landing
    sim = run(game(NO_FRICTION + "Ball B 5 10 0 0"), 1.5)
    y = 19.75 - 25 * landing * after + 12.5 * after**2
    assert motion(sim.balls[0]) == approx((5, y, 0, 25 * (after - landing)), abs=2e-3)


@pytest.mark.parametrize(
    ("gizmo", "start", "velocity"),
    [
        ("Square G 10 10", "5 10.5 10 0", (-10, 0)),
        ("Square G 10 10", "10.5 5 0 10", (0, -10)),
        ("Square G 10 10", "5 5 10 10", (-10, -10)),
        ("Circle G 10 10", "5 10.125 10 0", (-5, -5 * sqrt(3))),
        ("Transporter G 10 10", "5 10.5 10 0", (-10, 0)),
        ("Triangle G 10 10", "15 10.6 -10 0", (0, 10)),
        ("Triangle G 10 10\nRotate G", "5 10.6 10 0", (0, 10)),
        ("Triangle G 10 10\nRotate G\nRotate G", "5 10.4 10 0", (0, -10)),
        ("Triangle G 10 10\nRotate G\nRotate G\nRotate G", "15 10.4 -10 0", (0, -10)),
        ("LeftFlipper G 10 10", "5 11 10 0", (-9.5, 0)),
    ],
)
def test_each_shape_reflects_the_ball(gizmo, start, velocity):
    sim = run(game(f"{SPACE}{gizmo}\nBall B {start}"), 0.7)
    assert motion(sim.balls[0])[2:] == approx(velocity)
    assert sim.scoreboard.hits == {"G": 1}


def test_with_no_gravity_the_slowest_ball_still_bounces():
    sim = run(game(SPACE + "Square S 5 5\nBall B 5.5 4.74 0 0.01"), 2)
    assert (sim.balls[0].vy, sim.scoreboard.hits["S"]) == (approx(-0.01), 1)


def test_a_slow_roll_into_an_upright_face_is_a_hit():
    sim = run(game(NO_FRICTION + "Square S 5 19\nBall B 4.7 19.75 0.1 0"), 1)
    assert (sim.balls[0].vx, sim.scoreboard.hits["S"]) == (approx(-0.1), 1)


@pytest.mark.parametrize("up", [-1, 1])
def test_a_slow_rise_into_a_ceiling_is_a_hit(up):
    ball = f"Ball B 5.5 {5.5 - up * 0.76} 0 {up}"
    sim = run(game(f"Gravity {-25 * up}\nSquare S 5 5\n{ball}"), 0.1)
    assert sim.scoreboard.hits["S"] == 1


@pytest.mark.parametrize("speed", [0.5, 5, 200])
def test_equal_balls_swap_velocities_head_on(speed):
    gap = speed * 0.0123
    sim = game(SPACE + f"Ball A 5 5 {speed} 0\nBall B {5.5 + gap} 5 0 0")
    a, b = run(sim, 0.05).balls
    assert motion(a) == approx((5 + gap, 5, 0, 0))
    assert motion(b) == approx((5.5 + speed * 0.05, 5, speed, 0))


def test_a_glancing_pair_parts_at_a_right_angle():
    a, b = run(game(SPACE + "Ball A 5 5 4 0\nBall B 6 5.25 0 0"), 0.5).balls
    assert motion(a)[2:] + motion(b)[2:] == approx((1, -sqrt(3), 3, sqrt(3)))


def test_no_bounce_takes_a_ball_past_200():
    sim = game(SPACE + "Ball A 4 5 200 0\nBall B 5 3.5 0 200")
    sim.step()
    assert max(ball.speed for ball in sim.balls) == approx(200)
    assert sim.balls[0].vy > 0


@pytest.mark.parametrize("kind", ["Square", "Circle"])
def test_two_gizmos_hit_at_once_both_fire_and_neither_is_favoured(kind):
    sim = run(game(f"{SPACE}{kind} A 9 10\n{kind} B 10 10\nBall X 10 5 0 10"), 0.8)
    assert sim.scoreboard.hits == {"A": 1, "B": 1}
    assert motion(sim.balls[0])[2:] == approx((0, -10))


@pytest.mark.parametrize(("left", "right"), [(20, 80), (80, 20)])
def test_of_two_gizmos_hit_at_once_the_softer_decides_the_bounce(left, right):
    circles = f"Circle A 9 10 BOUNCE={left}\nCircle B 10 10 BOUNCE={right}\n"
    sim = run(game(SPACE + circles + "Ball X 10 5 0 10"), 0.8)
    assert motion(sim.balls[0])[2:] == approx((0, -2))


@pytest.mark.parametrize("speed", [0.7, 6, 150])
@pytest.mark.parametrize(("height", "gravity"), [(0, 25), (0, 0), (0.003, 25), (1, 25)])
def test_seams_between_squares_cannot_be_felt(speed, height, gravity):
    setup = f"{NO_FRICTION}Gravity {gravity}\nBall B 0.5 {9.75 - height} {speed} 0\n"
    squares = game(setup + "".join(f"Square S{x} {x} 10\n" for x in range(20)))
    smooth = game(
        setup + "Platform P 0 0 20 10 1\nMove B 0.5 %s PLATFORM=P" % (9.75 - height)
    )
    for _ in range(600):
        squares.step()
        smooth.step()
        assert motion(squares.balls[0]) == approx(motion(smooth.balls[0]), abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        *[as_text(*scattered(seed)) for seed in range(8)],
        pytest.param(as_text(*scattered(1, balls=12)), marks=pytest.mark.slow),
        "Circle C 10 10\nBall B 10.51 9.749 0 0",
    ],
    ids=range(10),
)
def test_energy_lasts_a_minute_without_friction(text):
    sim = game(NO_FRICTION + text)
    before = energy(sim)
    assert energy(run(sim, 60)) == approx(before, rel=0.001)


@pytest.mark.parametrize("seconds", [5, pytest.param(60, marks=pytest.mark.slow)])
def test_energy_lasts_in_a_crowd_too(seconds):
    sim = game(NO_FRICTION + "Platform P 0 0 4 20 1\n" + as_text([], heap(30, 6), "P"))
    before = energy(sim)
    assert energy(run(sim, seconds)) == approx(before, rel=0.001 * seconds / 60)


@pytest.mark.parametrize("seed", range(10))
def test_at_200_nothing_escapes_or_tunnels(seed):
    walls = "".join(f"Square W{x} {x} 10\n" for x in range(20))
    flippers = "".join(
        f"{kind}Flipper {kind} {x} 7\nKeyConnect key 32 down {kind}\n"
        for kind, x in [("Left", 6), ("Right", 10)]
    )
    bumpers = "Circle C 3 3\nTriangle T 15 4\nSquare S 9 2\n"
    angle = radians(17 + 35 * seed)
    ball = f"Ball B 1.5 1.5 {200 * cos(angle)} {200 * sin(angle)}"
    sim = game(SPACE + walls + flippers + bumpers + ball)
    for step in range(360):
        if step % 11 == 0:
            press(sim, "space")
        sim.step()
        assert_sound(sim)
        assert sim.balls[0].y < 10 and sim.balls[0].speed <= 200 + 1e-9


# Rest

V = "Triangle L 9 10\n" + "Rotate L\n" * 3 + "Triangle R 10 10\n" + "Rotate R\n" * 2


@pytest.mark.parametrize("gravity", [0.5, 25, 1000])
def test_a_ball_put_on_a_square_lies_still_and_fires_nothing(gravity):
    sim = game(f"Gravity {gravity}\nSquare S 5 5\nBall B 5.5 4.75 0 0")
    for _ in range(240):
        sim.step()
        assert motion(sim.balls[0]) == approx((5.5, 4.75, 0, 0), abs=1e-9)
    assert sim.scoreboard.hits == {"S": 0}


@pytest.mark.parametrize(
    ("text", "bottom"),
    [
        (V + "Ball B 9.4 9.9 0 0", (10, 11 - sqrt(2) / 4)),
        ("Square S 5 5\nBall B 5.5 4 0 0", (5.5, 4.75)),
        ("Circle A 9 10\nCircle C 10 10\nBall B 9.9 9.8 0 0", (10, 10.5 - sqrt(5) / 4)),
        ("Circle C 0 10\nBall B 0.3 9.77 0 0", (0.25, 10.5 - sqrt(0.5))),
        ("Gravity -25\nSquare S 5 5\nBall B 5.5 6.5 0 0", (5.5, 6.25)),
    ],
)
def test_a_ball_comes_to_rest_at_the_bottom_and_then_fires_nothing(text, bottom):
    sim = run(game(text), 180)
    assert motion(sim.balls[0]) == approx((*bottom, 0, 0), abs=2e-3)
    assert sim.balls[0].speed == 0
    assert state(sim) == state(run(deepcopy(sim), 5))


def test_a_ball_rolls_down_a_slope_of_triangles_by_formula_with_no_hits():
    slope = "".join(
        f"Triangle T{n} {n} {n}\n" + f"Rotate T{n}\n" * 3 for n in range(20)
    )
    y = 2 - sqrt(2) / 4
    sim = run(game(f"{NO_FRICTION}{slope}Ball B 2 {y} 0 0"), 1)
    assert motion(sim.balls[0]) == approx((8.25, y + 6.25, 12.5, 12.5))
    assert not any(sim.scoreboard.hits.values())


def test_a_ball_barely_off_balance_rolls_off_a_circle():
    sim = run(game("Circle C 10 10\nBall B 10.5001 9.75 0 0"), 3)
    assert sim.balls[0].x > 11.5


def test_the_slowest_roll_keeps_going():
    sim = run(game(NO_FRICTION + "Ball B 5 19.75 0.01 0"), 10)
    assert motion(sim.balls[0]) == approx((5.1, 19.75, 0.01, 0))


@pytest.mark.parametrize("height", [n / 1000 for n in range(1, 40, 2)])
def test_the_last_small_hop_lands_and_never_hovers(height):
    (ball,) = run(game(f"Friction 1 0\nBall B 5 {19.75 - height} 0 0"), 3).balls
    assert (ball.asleep, ball.y) == (True, pytest.approx(19.75))


def test_a_ball_in_level_flight_is_not_at_rest_and_so_leaves_an_absorber():
    sim = run(game(SPACE + "Absorber A 15 5 20 7\nBall B 17 6 20 0"), 0.5)
    assert sim.balls[0].x == approx(12.5)


def test_with_no_gravity_a_ball_that_stops_sleeps_and_its_absorber_holds_it():
    sim = game("Gravity 0\nFriction 30 0\nAbsorber A 5 5 9 9\nBall B 7 7 0 -5")
    assert run(sim, 2).balls[0].held_by == "A"
