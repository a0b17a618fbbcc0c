"""Lives, rewind and nudge."""

from tables import assert_sound, board, run, state

from gizmoball.play.match import NUDGE, Match
from gizmoball.words import key_move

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


def played(text, seconds):
    match = Match(board(text), seed=1)
    return run(match, seconds, lambda match: assert_sound(match.game))


def test_the_third_drain_ends_the_game_and_time_stops():
    match = played(DROP + " DRAIN=yes\nConnect pit pit", 1)
    assert (match.lives, match.over) == (2, False)
    assert run(match, 30).over
    assert match.game.time < 30


def test_a_board_with_no_drain_runs_for_ever():
    match = played(DROP + "\nConnect pit pit", 30)
    assert match.game.hits["pit"] > 3
    assert (match.over, match.game.time) == (False, 30)


def test_a_drain_that_nothing_fires_serves_the_ball_again():
    match = played(DROP + " DRAIN=yes", 1)
    assert (match.lives, match.game.balls[0].y) == (2, 15)
    assert run(match, 3).over


def test_rewind_goes_back_exactly_a_second_at_a_time_up_to_ten():
    match, seen = Match(board(LIVELY), seed=1), {}
    for step in range(1500):
        seen[step] = state(match.game)
        if step % 120 in (70, 100):
            match.move(key_move("z", "down" if step % 120 == 70 else "up"))
        if step % 200 == 50:
            match.move(NUDGE)
        match.step()
    for back in range(1, 11):
        assert match.rewind()
        assert state(match.game) == seen[1500 - 120 * back]
    assert not match.rewind()


def test_play_goes_on_from_a_rewind_as_it_went_before():
    match = played(LIVELY, 4.5)
    before = state(match.game)
    assert match.rewind()
    assert match.rewind()
    assert state(run(match, 2).game) == before


def test_rewind_brings_back_a_lost_ball_and_stops_at_the_start():
    match = played(DROP + " DRAIN=yes", 0.75)
    assert match.rewind()
    assert (match.lives, match.game.time, match.rewind()) == (3, 0, False)


def test_rewind_leaves_no_flipper_up():
    match = Match(board(LIVELY), seed=1)
    match.move(key_move("z", "down"))
    run(match, 2).rewind()
    assert run(match, 0.2).game.bars["F"].angle == 0


def test_nudge_fires_a_ball_that_nothing_else_can():
    match = played("Absorber pit 0 19 20 20 DRAIN=yes\nBall B 5 19.5 0 0", 2)
    match.move(NUDGE)
    assert run(match, 0.2).game.balls[0].y < 15


def test_nudge_frees_a_ball_that_is_stuck_on_a_square():
    match = played("Square S 5 10\nBall B 5.5 9.75 0 0", 2)
    assert match.game.balls[0].speed == 0
    match.move(NUDGE)
    assert run(match, 1.5).game.balls[0].y > 11
