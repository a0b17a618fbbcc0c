"""What play mode shows, as text, with no terminal."""

import pytest
from tables import SPACE, board, run

from gizmoball.boardfile.syntax import key_move
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import ONE_STEP, SHAKE, PlayState
from gizmoball.terminal.decode import Key

LANE = """\
Absorber pit 0 19 19 20 DRAIN=yes
Plunger P 19 18 20 20
KeyConnect key 32 down P
Ball B 19.5 19 0 0
"""
LEVELS = SPACE + (
    "Platform keep 2 2 9 9 1\nSquare under 4 4\nCircle up 6 6 PLATFORM=keep\n"
    "Transporter outside 15 15\n"
)


def playing(text):
    return PlayState(board(text), "test", 0, high_scores())


def text(state):
    return "\n".join(screen(state, "").lines())


def test_a_skill_shot_is_explained_at_the_plunger_and_announced_when_it_pays():
    state = playing(LANE + "Target T 19 14 SKILL=25 SCORE=1000")
    for words in "Press space to launch", "Skill shot $$: launch at 25", "$$|":
        assert words in text(state)
    state.recorder.move(key_move("space", "down"))
    assert "Skill shot! +1,000" in text(run(state, 0.3))
    assert "launch at" not in text(state) and "Press" not in text(state)


def test_the_prompt_names_the_key_that_stands_in_for_one_a_terminal_cannot_send():
    assert "Press z to launch" in text(playing(LANE.replace("32", "16")))


def test_the_speed_is_shown_while_paused():
    state = playing(SPACE + "Ball B 5 5 3 4")
    assert "L/s" not in text(state)
    state.paused = True
    assert "Speed 5.00 L/s" in text(state)


def test_a_key_pressed_between_single_steps_is_never_taken_for_a_repeat():
    state = playing(LANE)
    state.paused = True
    for _ in range(3):
        moves = state.controls.handle(Key(32, " "), state.match.game.time)
        assert moves == [key_move("space", "down")]
        state.choose(ONE_STEP)


def test_a_fourth_nudge_in_one_life_makes_the_game_practice():
    state = playing("Gravity 0\n" + LANE + "Move B 5 10")
    for left in "3 left", "2 left", "1 left", "as practice":
        state.paused = True
        assert f"Nudge ({left})" in text(state) and not state.aided_by
        state.choose(SHAKE)
    assert "Too many nudges" in text(state)
    assert "Practice: no high score" in text(state)


def test_the_view_hides_what_is_above_the_ball_and_shows_what_is_below():
    downstairs = text(playing(LEVELS + "Ball B 8.2 8.2 1 0"))
    assert [s in downstairs for s in ("[]", "()", "@@", " O ")] == [1, 0, 1, 1]
    both = "Ball B 15.2 8.2 1 0\nBall C 8.2 8.7 1 0 PLATFORM=keep"
    upstairs = text(playing(LEVELS + both))
    assert [s in upstairs for s in ("[]", "()", "@@", " O ")] == [0, 1, 1, 1]


@pytest.mark.parametrize(("size", "scale"), [((80, 24), 1), ((120, 45), 2)])
def test_a_board_with_levels_is_drawn_as_large_as_any_other(size, scale):
    state = playing(LEVELS)
    state.view.fit(*size)
    assert text(state).startswith("+" + "-" * 40 * scale + "+")


def test_a_long_notice_leaves_the_whole_menu_in_view():
    state = playing(LANE + "".join(f"Platform p{n} 0 0 1 1 1\n" for n in range(4)))
    state.view.fit(80, 24)
    state.paused, state.notice = True, "word " * 30
    assert all(label in text(state) for label in state.menu().values())
