"""What play mode shows, as text, with no terminal."""

import pytest
from game_helpers import SPACE, board, run
from pty_session import ROOT

from gizmoball.boardfile.syntax import key_move
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import NUDGE_BALLS, ONE_STEP, PlayState
from gizmoball.terminal.decode import Key

LANE = """\
Absorber pit 0 19 19 20 DRAIN=yes
Plunger P 19 18 20 20
KeyConnect key 32 down P
Ball B 19.5 19 0 0
"""
ROOMS = SPACE + (
    "Platform keep 2 2 9 9 1\nSquare under 4 4\nCircle up 6 6 PLATFORM=keep\n"
    "Transporter outside 15 15\n"
)
LEVELS = ROOMS + "KeyConnect key 32 down under\n"  # With no key, all is lit.
CRADLE = """\
LeftFlipper L 6 16
Rotate L
Rotate L
Rotate L
Triangle slope 5 16 BOUNCE=10
Rotate slope
Rotate slope
Rotate slope
RightFlipper R 10 16
KeyConnect key z down L
KeyConnect key z up L
KeyConnect key m down R
KeyConnect key m up R
Ball B 5.5 15.5 0 0
"""
SIZES = [(80, 24), (114, 43), (154, 63)]  # The least for each scale.


def playing(text):
    return PlayState(board(text), "test", 0, high_scores())


def text(state):
    return "\n".join(screen(state, "").lines())


def shipped(name):
    return playing((ROOT / "boards" / f"{name}.txt").read_text(encoding="utf-8"))


def field(state):
    """Return the text of the picture alone, without the legend."""
    return "\n".join(state.view.draw(state.match)[0].lines())


def type_keys(state, letters):
    for letter in letters:
        key = Key(ord(letter.upper()), letter)
        for move in state.controls.handle(key, state.match.simulation.time):
            state.recorder.move(move)


def test_a_skill_shot_is_explained_at_the_plunger_and_announced_when_it_pays():
    state = playing(LANE + "Target T 19 14 SKILL=25 SCORE=1000")
    for words in "Press space to launch", "Skill shot $: launch at 25", "$]|":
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
        moves = state.controls.handle(Key(32, " "), state.match.simulation.time)
        assert moves == [key_move("space", "down")]
        state.choose(ONE_STEP)


def test_a_fourth_nudge_in_one_life_makes_the_game_practice():
    state = playing("Gravity 0\n" + LANE + "Move B 5 10")
    for left in "3 left", "2 left", "1 left", "as practice":
        state.paused = True
        assert f"Nudge ({left})" in text(state) and not state.aided_by
        state.choose(NUDGE_BALLS)
    assert "Too many nudges" in text(state)
    assert "Practice: no high score" in text(state)


def dim_things(state):
    """Return the first characters of the square, the circle and the @@, where dim."""
    rows = state.view.draw(state.match)[0].rows
    things = [rows[1 + n][1 + 2 * n] for n in (4, 6, 15)]
    return "".join(character for character, style in things if "dim" in style)


@pytest.mark.parametrize("speed", [0, 1])
def test_a_floor_is_lit_while_it_has_a_ball_whether_or_not_that_moves(speed):
    below, above = "Ball B 15.2 8.2 1 0\n", f"Ball C 8.2 8.7 {speed} 0 PLATFORM=keep"
    assert dim_things(playing(LEVELS + below)) == "("
    assert dim_things(playing(LEVELS + below + above)) == "["
    assert dim_things(playing(LEVELS + above)) == "["


def test_a_floor_lights_up_as_a_ball_arrives_but_not_for_one_that_is_locked_there():
    state = playing(
        LEVELS + "Absorber lock 2 10 3 11 PLATFORM=keep\nBall B 14 15.5 4 0\n"
        "Ball C 2.5 10.5 0 0 PLATFORM=keep\n"
        "Transporter inside 9 9 PLATFORM=keep\nConnect outside inside"
    )
    assert dim_things(state) == "("
    assert dim_things(run(state, 0.5)) == "["


def test_a_floor_stays_lit_for_a_ball_that_its_drain_has_just_fired():
    state = playing(
        LEVELS + "Ball B 15.2 8.2 0 0\nBall C 10.5 9.7 0 9 PLATFORM=keep\n"
        "Absorber pit 10 10 11 11 DRAIN=yes PLATFORM=keep\nConnect pit pit"
    )
    assert len(run(state, 0.1).match.in_play()) == 1
    assert dim_things(state) == "["


def test_a_board_with_no_keys_has_all_its_floors_lit():
    assert dim_things(playing(ROOMS + "Ball B 15.2 8.2 1 0")) == "["


@pytest.mark.parametrize(("size", "scale"), [((80, 24), 1), ((120, 45), 2)])
def test_a_board_with_levels_is_drawn_as_large_as_any_other(size, scale):
    state = playing(LEVELS)
    state.view.fit(*size)
    assert text(state).startswith("+" + "-" * 40 * scale + "+")


@pytest.mark.parametrize("size", SIZES)
def test_the_first_screen_of_castle_shows_the_keep_and_the_way_up(size):
    state = shipped("castle")
    state.view.fit(*size)
    assert " keep, level 1 " in field(state) and field(state).count("@1") == 4
    for words in "Ball", "Flipper", "Glass floor", "Up to keep", "Target ARCHERS":
        assert f" {words}" in text(state)
    assert (
        "Drop all 6 of WALL" in text(state)
        and "Breach the WALL" in state.board.description
    )


def test_the_legend_has_just_what_this_board_has():
    lines = [line[44:] for line in text(playing(LANE + "Circle C 3 3")).split("\n")]
    assert lines[lines.index("Esc    menu       Ctrl-R edit") + 1 :][:4] == [
        "",
        "Oo Ball           vv Drain",
        "() Circle         ~~ Plunger",
        "",
    ]


@pytest.mark.parametrize("size", SIZES)
def test_the_legend_cuts_no_name_short(size):
    state = playing(
        "Platform Platform1 2 2 9 9 1\nTransporter a 15 15\nCircle c 0 0\n"
        "Transporter b 3 3 PLATFORM=Platform1\nConnect a b"
    )
    state.view.fit(*size)
    for name in "Up to Platform1", "Exit from an @", "Glass floor", "Circle":
        assert f" {name}" in text(state)


def test_tall_samples_in_the_legend_have_a_gap_between_them():
    state = playing("Circle a 0 0\nKicker b 1 0\nTransporter c 2 0")
    state.view.fit(120, 45)
    assert state.view.draw(state.match)[1].lines()[:5] == [
        " ()  Ball         /@@\\ Transporter",
        "                  \\@@/",
        "",
        "/oo\\ Circle       /!!\\ Kicker",
        "\\oo/              \\!!/",
    ]


def test_the_legend_gives_way_to_the_keys_and_the_footer():
    wires = [
        f"Square s{n} {n} 1\nKeyConnect key {65 + n} down s{n}\n" for n in range(12)
    ]
    lines = screen(playing(LANE + "".join(wires)), "f" * 80).lines()
    assert "Ctrl-R edit" in lines[22] and lines[23] == "f" * 80
    assert not any("Oo" in line for line in lines)


def test_too_many_keys_are_listed_by_name_alone():
    wires = "".join(f"KeyConnect key {65 + n} down P\n" for n in range(20))
    assert "Keys: space, a, b, c," in text(playing(LANE + wires))


def test_a_held_flipper_is_named_until_it_is_let_go():
    state = shipped("classic")
    type_keys(state, "m")
    assert "held" not in text(state)
    type_keys(state, "h")
    assert "Flipper held: m lets go" in text(run(state, 1))
    type_keys(state, "m")
    assert "held" not in text(state)


@pytest.mark.parametrize(("letters", "is_cradle"), [("zh", True), ("mh", False)])
def test_a_cradle_is_explained_once_the_ball_has_settled(letters, is_cradle):
    state = playing(CRADLE)
    type_keys(state, letters)
    assert "Aim" not in text(run(state, 0.2))
    assert ("Aim: let go, wait, then flip." in text(run(state, 2))) == is_cradle
    type_keys(state, letters[0])
    assert "Aim" not in text(run(state, 0.1))


def test_a_ball_that_rolls_past_a_raised_flipper_is_not_cradled():
    state = playing(CRADLE)
    type_keys(state, "zh")
    assert "Aim" in text(run(state, 2))
    state.match.simulation.balls[0].vy = -3
    assert "Aim" not in text(state)


def test_a_long_notice_leaves_the_whole_menu_in_view():
    state = playing(LANE + "".join(f"Platform p{n} 0 0 1 1 1\n" for n in range(4)))
    state.view.fit(80, 24)
    state.paused, state.notice = True, "word " * 30
    assert all(label in text(state) for label in state.menu().values())
