"""What flippers, absorbers, transporters, platforms and triggers do."""

from collections import Counter
from math import pi

import pytest
from game_helpers import NO_FRICTION, SPACE, assert_sound, game, press, run, state
from pytest import approx

KEYED = "\nKeyConnect key 32 down F\nKeyConnect key 32 up F\n"
FLAT = "LeftFlipper F 5 10" + "\nRotate F" * 3 + KEYED  # It lies flat and swings up.

# Flippers


@pytest.mark.parametrize(
    ("kind", "turns", "pivot", "rest", "swung"),
    [
        ("Left", 0, (0.25, 0.25), (0.25, 1.75), (1.75, 0.25)),
        ("Left", 1, (1.75, 0.25), (0.25, 0.25), (1.75, 1.75)),
        ("Left", 2, (1.75, 1.75), (1.75, 0.25), (0.25, 1.75)),
        ("Left", 3, (0.25, 1.75), (1.75, 1.75), (0.25, 0.25)),
        ("Right", 0, (1.75, 0.25), (1.75, 1.75), (0.25, 0.25)),
        ("Right", 1, (1.75, 1.75), (0.25, 1.75), (1.75, 0.25)),
    ],
)
def test_a_flipper_swings_inside_its_box(kind, turns, pivot, rest, swung):
    sim = game(f"{kind}Flipper F 0 0" + "\nRotate F" * turns + KEYED)
    bar = sim.worlds.bars["F"]
    assert (bar.x, bar.y, *bar.end) == approx(pivot + rest)
    press(sim, "space")
    assert run(sim, 1).worlds.bars["F"].end == approx(swung)


def test_a_flipper_turns_at_1080_degrees_a_second_and_reverses_at_once():
    sim = game("LeftFlipper F 5 5" + KEYED)
    press(sim, "space")
    assert run(sim, 0.05).worlds.bars["F"].angle == approx(54)
    press(sim, "space", "up")
    assert run(sim, 0.025).worlds.bars["F"].angle == approx(27)
    assert run(sim, 1).worlds.bars["F"].angle == 0


@pytest.mark.parametrize("arm", [0.75, 1.0, 1.5])
def test_a_flipper_hit_follows_the_formula(arm):
    sim = game(SPACE + FLAT + f"Ball B {5.25 + arm} 11.25 0 0")
    press(sim, "space")
    sim.step()
    ball = sim.balls[0]
    assert (ball.vx, ball.vy) == approx((0, -1.95 * 6 * pi * arm), abs=1e-6)
    assert sim.scoreboard.hits["F"] == 1


def test_a_ball_at_rest_on_a_flipper_is_always_launched():
    for n in range(1, 101):
        sim = run(game(FLAT + f"Ball B {5.25 + 0.015 * n} 11.25 0 0"), 0.5)
        assert sim.balls[0].speed == 0
        press(sim, "space")
        run(sim, 0.1, assert_sound)
        assert sim.balls[0].speed > 5 and sim.worlds.bars["F"].angle == 90


PINCHES = [
    "LeftFlipper F 5 0\nGravity 0\nBall B 6.2 0.3 0 0",
    "LeftFlipper F 5 5\nSquare S 6 4\nSquare T 5 4\nGravity -25\nBall B 6.1 5.25 0 0",
    "RightFlipper F 5 18\nRotate F\nRotate F\nBall B 6.1 19.75 0 0",
    "RightFlipper F 5 18\nRotate F\nRotate F\nBall B 6 19.75 0 0\nBall C 6.5 19.75 0 0",
    "RightFlipper F 18 18\nRotate F\nSquare S 18 17\nSquare T 19 17\n"
    "Ball B 19.7 19.25 0 0",
]


@pytest.mark.parametrize("text", PINCHES)
@pytest.mark.parametrize("friction", ["", NO_FRICTION])
def test_a_pinched_ball_is_kept_and_is_free_afterwards(text, friction):
    def check(sim):
        assert_sound(sim)
        assert max(ball.speed for ball in sim.balls) <= 200

    sim = game(friction + text + KEYED)
    press(sim, "space")
    run(sim, 1, check)
    press(sim, "space", "up")
    assert run(sim, 2, check).worlds.bars["F"].angle == 0


def test_a_flipper_stalls_on_a_ball_that_cannot_escape_but_others_swing_on():
    sim = game(
        "Platform P 0 0 2 2 1\nRightFlipper F 0 0 PLATFORM=P\nRotate F\nRotate F\n"
        "Ball B 1.75 1.75 0 0 PLATFORM=P\nLeftFlipper G 5 5\nKeyConnect key 32 down G"
        + KEYED
    )
    press(sim, "space")
    run(sim, 1, assert_sound)
    assert 0 < sim.worlds.bars["F"].angle < 90 and sim.worlds.bars["G"].angle == 90


# Absorbers

PIT = "Absorber A 0 18 10 20\nKeyConnect key 127 down A\n"


@pytest.mark.parametrize("start", ["5 5 0 0", "15 19.75 -3 0", "5 17.75 0 0"])
def test_an_absorber_holds_a_ball_that_meets_any_side(start):
    sim = run(game(f"{PIT}Ball B {start}"), 3)
    assert state(sim)[0] == [("OuterWalls", 9.75, 19.75, 0, 0, "A")]
    assert sim.scoreboard.hits == {"A": 1}


def test_an_absorber_fires_first_in_first_out_and_waits_for_the_last_to_leave():
    sim = run(game(PIT + "Ball Late 2 2 0 0\nBall Early 4 10 0 0"), 3)
    late, early = sim.balls
    press(sim, "delete")
    assert (early.held_by, early.vx, early.vy) == (None, 0, -50)
    sim.step()
    sim.step()
    press(sim, "delete")
    assert late.held_by == "A"
    run(sim, 0.1)
    press(sim, "delete")
    assert late.held_by is None


def test_an_empty_absorber_does_nothing():
    sim = game(PIT + "Ball B 15 5 0 0")
    before = state(sim)
    press(sim, "delete")
    assert state(sim) == before


def test_an_absorber_connected_to_itself_fires_each_ball_as_it_arrives():
    sim = run(game(PIT + "Connect A A\nBall B 5 5 0 0"), 10, assert_sound)
    assert sim.scoreboard.hits["A"] > 5 and sim.balls[0].held_by is None


@pytest.mark.parametrize("count", [2, 5])
def test_balls_that_arrive_together_are_fired_as_soon_as_the_way_is_clear(count):
    sim = game(
        "Absorber drain 0 19 20 20\nAbsorber plunger 19 11 20 18\nConnect drain drain\n"
        + "".join(f"Ball b{n} {2 + n} 18 0 0\n" for n in range(count))
    )
    run(sim, 1, assert_sound)
    assert [ball.held_by for ball in sim.balls] == ["plunger"] * count


def test_a_ball_that_starts_inside_is_held_if_still_and_leaves_if_moving():
    sim = run(game(PIT + "Ball Still 5 19 0 0\nBall Moving 3 19 0 -20"), 0.3)
    assert [ball.held_by for ball in sim.balls] == ["A", None]
    assert sim.balls[1].y < 17 and sim.scoreboard.hits == {"A": 0}


def test_a_blocked_exit_loses_no_ball():
    sim = game(PIT + "Friction 1 0\nSquare S 9 17\nBall B 5 19 0 0")
    press(sim, "delete")
    run(sim, 20, assert_sound)
    assert sim.balls[0].held_by == "A" and sim.scoreboard.hits["S"] > 0


def test_a_ball_on_the_seam_of_two_absorbers_fires_both_and_is_held_by_one():
    sim = run(game(PIT + "Absorber Z 10 18 20 20\nBall B 10 5 0 0"), 2, assert_sound)
    assert sim.scoreboard.hits == {"A": 1, "Z": 1}


# Triggers and score


def test_triggers_do_not_chain():
    sim = game(
        "Square S 5 10\nSquare T 1 1\nLeftFlipper F 10 1\nLeftFlipper G 13 1\n"
        "Connect S T\nConnect T F\nConnect S G\nBall B 5.5 9 0 0"
    )
    run(sim, 0.4)
    assert state(sim)[1:3] == ({"F": 0, "G": 90}, {"S": 1, "T": 0, "F": 0, "G": 0})


@pytest.mark.parametrize(("walls", "angle"), [("OuterWalls", 0), ("P", 90)])
def test_each_platform_has_its_own_walls_as_a_trigger(walls, angle):
    sim = game(
        f"{SPACE}Platform P 2 2 5 5 1\nLeftFlipper F 10 1\nConnect {walls} F\n"
        "Ball B 6 4 5 0 PLATFORM=P"
    )
    assert run(sim, 0.5).worlds.bars["F"].angle == angle
    assert sim.balls[0].vx == -5


@pytest.mark.parametrize(("extra", "score"), [("", 10), ("SCORE=250", 250)])
def test_a_hit_scores(extra, score):
    assert (
        run(game(f"Square S 5 10 {extra}\nBall B 5.5 9 0 0"), 0.4).scoreboard.score
        == score
    )


# Platforms and transporters

UPSTAIRS = SPACE + "Platform P 10 2 8 8 1\nTransporter In 5 5\n"


def test_a_ball_meets_only_what_is_on_its_own_platform():
    sim = game(
        UPSTAIRS + "Square S 12 3 PLATFORM=P\nBall Up 14 3.5 0 0 PLATFORM=P\n"
        "Ball Under 8 3.5 10 0"
    )
    up, under = run(sim, 1).balls
    assert (under.x, up.x, sim.scoreboard.hits["S"]) == (approx(18), 14, 0)


def test_a_ball_appears_at_the_exit_with_its_velocity_and_is_not_sent_back():
    sim = game(
        UPSTAIRS + "Transporter Out 12 5 PLATFORM=P\nConnect In Out\nConnect Out In\n"
        "LeftFlipper F 1 15\nConnect In F\nBall B 4 5.4 4 0.5"
    )
    ball = sim.balls[0]
    while ball.platform != "P":
        sim.step()
    assert state(sim)[0] == [("P", 12.5, 5.5, 4, 0.5, None)]
    run(sim, 0.5)
    assert (ball.platform, ball.x) == ("P", approx(14.5))
    assert (
        sim.scoreboard.hits == {"In": 1, "Out": 0, "F": 0}
        and sim.worlds.bars["F"].angle == 90
    )


def test_the_exit_is_uniform_and_follows_the_seed():
    text = UPSTAIRS + "Ball B 4.7 5.5 12 0\n"
    for n in range(3):
        text += f"Transporter X{n} 12 {3 + 2 * n} PLATFORM=P\nConnect In X{n}\n"
    exits = [run(game(text, seed), 0.02).balls[0].y for seed in range(300)]
    assert all(75 < count < 125 for count in Counter(exits).values())
    assert exits[:20] == [run(game(text, seed), 0.02).balls[0].y for seed in range(20)]


def test_a_ball_waits_in_the_exit_while_another_is_in_the_way():
    sim = game(
        UPSTAIRS + "Transporter Out 12 5 PLATFORM=P\nConnect In Out\n"
        "Ball A 4.7 5.5 1 0\nBall B 5.5 4.6 0 1"
    )
    assert run(sim, 0.3, assert_sound).balls[1].held_by == "Out"
    assert run(sim, 0.5, assert_sound).balls[1].held_by is None
    assert (sim.balls[1].vx, sim.balls[1].vy) == (0, 1)


def test_a_key_or_another_gizmo_makes_a_transporter_move_nothing():
    sim = game(
        UPSTAIRS + "Transporter Out 12 5 PLATFORM=P\nConnect In Out\nSquare S 1 1\n"
        "Connect S In\nKeyConnect key 32 down In\nBall B 3 1.5 -5 0"
    )
    press(sim, "space")
    assert (
        run(sim, 0.5).balls[0].platform == "OuterWalls"
        and sim.scoreboard.hits["S"] == 1
    )
