"""Lives, rewind and nudge."""

from pathlib import Path

import pytest
from game_helpers import assert_sound, board, run, state

from gizmoball.board.events import LOST
from gizmoball.board.items import NUDGE
from gizmoball.boardfile.syntax import key_move
from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder

DROP = "Ball B 5 15 0 0\nAbsorber pit 0 19 20 20"
LIVELY = """\
Friction 0 0
Transporter a 5 19
Transporter b 9 3
Transporter c 14 3
Connect a b
Connect a c
LeftFlipper F 10 10
KeyConnect key z down F
KeyConnect key z up F
Ball one 5.5 3 0 0
Ball two 11 8 1 0
"""


def small(name):
    return (Path(__file__).parent / "boards" / f"{name}.txt").read_text()


def played(text, seconds):
    tape = Recorder(Match(board(text), seed=1))
    return run(tape, seconds, lambda tape: assert_sound(tape.match.simulation))


def test_the_third_drain_ends_the_game_and_time_stops():
    tape = played(DROP + " DRAIN=yes\nConnect pit pit", 1)
    assert (tape.match.lives, tape.match.over) == (2, False)
    assert run(tape, 30).match.over
    assert tape.match.simulation.time < 30


def test_each_lost_life_is_an_event_of_the_step_that_lost_it():
    match = Match(board(DROP + " DRAIN=yes"), 0)
    while not match.over:
        lives = match.lives
        kinds = [event.kind for event in match.step()]
        assert kinds.count(LOST) == lives - match.lives


# The plunger throws a ball up its lane, and the triangle turns it into the table.
LANE = """\
Absorber pit 0 19 20 20 DRAIN=yes
Absorber plunger 19 17 20 18
Triangle corner 19 0 SCORE=0
Rotate corner
Connect pit pit
KeyConnect key 32 down plunger
Ball B 19.5 17.5 0 0
"""


def launch_and_drain(tape):
    tape.move(key_move("space", "down"))
    tape.step()
    while tape.match.simulation.balls[0].held_by != "plunger" and not tape.match.over:
        tape.step()
    return tape.match.lives, tape.match.news()[-1]


def test_a_ball_that_drains_soon_after_its_launch_is_saved_once_a_life():
    tape = played(LANE, 0)
    assert [launch_and_drain(tape) for _ in range(6)] == [
        (lives - lost, ["Ball saved", "Ball lost"][lost])
        for lives in (3, 2, 1)
        for lost in (0, 1)
    ]


def test_a_ball_that_has_had_five_seconds_is_not_saved():
    assert launch_and_drain(played(LANE + "Gravity 1", 0)) == (2, "Ball lost")


@pytest.mark.parametrize(("seconds", "news"), [(4.9, "Ball saved"), (5.1, "Ball lost")])
def test_the_ball_save_ends_five_seconds_after_the_launch(seconds, news):
    tape = played(LANE + "Gravity 0\nFriction 0 0", 0)
    tape.move(key_move("space", "down"))
    ball = run(tape, 0.1).match.simulation.balls[0]
    # Put it 1L above the drain, at the speed that gets it there in so many seconds.
    ball.x, ball.y, ball.vy = 5, 17.75, 1 / (seconds - 0.1)
    assert run(tape, seconds).match.news() == [news]


def test_only_the_last_ball_in_play_costs_a_life_and_the_multiplier():
    text = "Target T 1 1 BANK=a\nBall C 1.5 2.5 0 -9\nBall D 9 18 0 0\nDelete B"
    tape = played(LANE + text, 0.8)
    assert (tape.match.lives, tape.match.simulation.scoreboard.multiplier) == (3, 2)
    assert tape.match.news() == ["A cleared: x2"]
    run(tape, 1)
    assert (tape.match.lives, tape.match.simulation.scoreboard.multiplier) == (2, 1)


@pytest.mark.parametrize("lag", [0, 0.2])
def test_two_last_balls_that_drain_together_cost_one_life(lag):
    tape = played(LANE + f"Move B 5 18\nBall C 9 {18 - lag} 0 0", 2)
    assert tape.match.lives == 2


def test_a_locked_ball_goes_back_at_once_and_any_other_waits_for_the_last():
    tape = played(
        "Gravity 1\nAbsorber pit 0 19 20 20 DRAIN=yes\nSquare S 2 10\nConnect S lock\n"
        "Absorber lock 9 17 10 18\nTriangle T 9 14\nRotate T\n"
        "Triangle U 5 14\nBall first 2.5 11.5 0 -9\nBall slow 15 1 0 0\n"
        "Ball locked 9.5 17.5 0 0",
        0.99,
    )
    first, _, locked = tape.match.simulation.balls
    assert (first.held_by, locked.held_by) == ("pit", "pit")
    run(tape, 4)
    assert (first.held_by, locked.held_by, tape.match.lives) == ("pit", "lock", 3)
    while tape.match.lives == 3:
        tape.step()
    assert run(tape, 1.5).match.simulation.scoreboard.hits["S"] == 2


def test_a_second_ball_is_announced():
    tape = played(LANE + "Ball C 5 1 0 0", 0.1)
    tape.move(key_move("space", "down"))
    assert run(tape, 0.1).match.news() == ["Multiball!"]


def test_a_board_with_no_drain_runs_for_ever():
    tape = played(DROP + "\nConnect pit pit", 30)
    assert tape.match.simulation.scoreboard.hits["pit"] > 3
    assert (tape.match.over, tape.match.simulation.time) == (False, 30)


def test_a_drain_that_nothing_fires_serves_the_ball_again():
    tape = played(DROP + " DRAIN=yes", 1)
    assert (tape.match.lives, tape.match.simulation.balls[0].y) == (2, 15)
    assert run(tape, 3).match.over


def test_rewind_goes_back_exactly_a_second_at_a_time_up_to_ten():
    tape, seen = Recorder(Match(board(LIVELY), seed=1)), {}
    for step in range(1500):
        seen[step] = state(tape.match.simulation)
        if step % 120 in (70, 100):
            tape.move(key_move("z", "down" if step % 120 == 70 else "up"))
        if step % 200 == 50:
            tape.move(NUDGE)
        tape.step()
    for back in range(1, 11):
        assert tape.rewind()
        assert state(tape.match.simulation) == seen[1500 - 120 * back]
    assert not tape.rewind()


def test_play_goes_on_from_a_rewind_as_it_went_before():
    tape = played(LIVELY, 4.5)
    before = state(tape.match.simulation)
    assert tape.rewind()
    assert tape.rewind()
    assert state(run(tape, 2).match.simulation) == before


def test_a_move_that_was_wound_back_is_not_replayed_by_the_next_rewind():
    tape = played(LIVELY, 0.7)
    tape.move(NUDGE)
    assert run(tape, 0.8).rewind()  # To 0.5 s, which is before the nudge.
    assert run(tape, 1.4).rewind()  # To 0.9 s, which is after it.
    assert state(tape.match.simulation) == state(played(LIVELY, 0.9).match.simulation)


def test_rewind_brings_back_a_lost_ball_and_stops_at_the_start():
    tape = played(DROP + " DRAIN=yes", 0.75)
    assert tape.rewind()
    assert (tape.match.lives, tape.match.simulation.time, tape.rewind()) == (
        3,
        0,
        False,
    )


def test_rewind_leaves_no_flipper_up():
    tape = Recorder(Match(board(LIVELY), seed=1))
    tape.move(key_move("z", "down"))
    run(tape, 2).rewind()
    assert run(tape, 0.2).match.simulation.worlds.bars["F"].angle == 0


def test_nudge_fires_a_ball_that_nothing_else_can():
    tape = played("Absorber pit 0 19 20 20 DRAIN=yes\nBall B 5 19.5 0 0", 2)
    tape.move(NUDGE)
    assert run(tape, 0.2).match.simulation.balls[0].y < 15


def test_nudge_frees_a_ball_that_is_stuck_on_a_square():
    tape = played("Square S 5 10\nBall B 5.5 9.75 0 0", 2)
    assert tape.match.simulation.balls[0].speed == 0
    tape.move(NUDGE)
    assert run(tape, 1.5).match.simulation.balls[0].y > 11


@pytest.mark.parametrize("gravity", [25, -25])
def test_nudge_throws_a_ball_against_gravity(gravity):
    tape = played(f"Gravity {gravity}\nBall B 10 10 0 0", 0)
    tape.move(NUDGE)
    assert tape.match.simulation.balls[0].vy * gravity < 0


def holders(tape):
    return [ball.held_by for ball in tape.match.simulation.balls]


@pytest.mark.parametrize("edit", ["", "Move first 5 19.5"], ids=["plunger", "drain"])
def test_nudge_opens_no_lock_while_another_ball_can_be_played(edit):
    tape = played(small("nudge-frees-lock") + edit, 0)
    tape.move(NUDGE)
    assert holders(tape) == [None, "lock"]


def test_nudge_opens_one_lock_when_no_other_ball_can_be_played():
    text = "Delete first\nAbsorber other 5 15 6 16\nBall too 5.5 15.5 0 0"
    tape = played(small("nudge-frees-lock") + text, 0)
    tape.move(NUDGE)
    assert holders(tape) == [None, "other"]


def test_each_life_has_its_own_count_of_nudges():
    tape = played(DROP + " DRAIN=yes", 0)
    tape.move(NUDGE)
    assert tape.match.nudges == 1
    assert (run(tape, 1.5).match.lives, tape.match.nudges) == (2, 0)


@pytest.mark.parametrize("kind", ["Plunger", "Absorber"])
def test_a_ball_that_came_to_the_plunger_from_play_keeps_the_life(kind):
    tape = played(small("ball-on-plunger").replace("Plunger", kind), 2)
    assert (holders(tape), tape.match.lives) == (["p", "drain"], 3)


def test_a_ball_that_came_to_the_plunger_from_the_drain_does_not_keep_the_life():
    tape = played(LANE + "Gravity 5\nMove B 5 18.5\nBall C 9 1 0 0", 2)
    assert (holders(tape), tape.match.lives) == (["plunger", None], 3)
    assert run(tape, 2).match.lives == 2


def test_a_ball_in_a_lock_does_not_keep_the_life():
    tape = played(small("ball-on-plunger").replace("KeyConnect", "#"), 1.5)
    assert tape.match.lives == 2


def test_a_drained_ball_waits_until_a_raised_flipper_is_out_of_its_way():
    tape = played(small("served-into-flipper"), 0.7)
    tape.move(key_move("z", "down"))
    assert holders(run(tape, 3)) == ["d"]
    tape.move(key_move("z", "down"))
    assert holders(run(tape, 0.5)) == [None]
    assert_sound(tape.match.simulation)
