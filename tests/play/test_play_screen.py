"""Play mode, through a real terminal."""

import re
from time import sleep

import pytest
from game_helpers import QUICK, TABLE
from pty_session import CTRL_C, ENTER, ESC, TAB, Session


def test_the_panel_has_the_score_the_platforms_and_the_keys(playing):
    for words in (
        "Score 0",
        "Balls left o o o",
        "Points x1",
        "Press space to launch",
        " attic ",
        "Playing on ground, level 0",
        "launch",
    ):
        assert words in playing.text
    assert re.search(r"z +left flipper", playing.text)
    playing.send(ESC + "8")
    assert playing.finish() == 0


def test_tab_goes_through_the_views_and_shift_tab_goes_back(playing):
    assert "all floors" in playing.text and "  []  " in playing.text
    playing.send(TAB)
    playing.wait_for("attic only")
    playing.wait_gone("vvvv")
    playing.send("\x1b[Z")
    playing.wait_for("all floors")
    playing.send("\x1b[Z")
    playing.wait_for("ground only")


def test_the_panel_says_when_a_flipper_is_held(playing):
    playing.send("zh")
    playing.wait_for("Flipper held: z lets go")
    playing.send("z")
    playing.wait_gone("Flipper held")


def test_the_menu_steps_rewinds_slows_and_restarts(playing):
    playing.send(ESC + "6" + ESC + "2" * 126)
    playing.wait_for("Time 1.05")
    playing.send("4")
    playing.wait_for("Time 0.05")
    playing.send("3")
    playing.wait_for("(slow)")
    playing.wait_gone("PAUSED")


def test_the_whole_menu_shows_beside_many_platforms(table):
    table.write_text(TABLE + "".join(f"Platform p{n} 0 0 1 1 0\n" for n in range(20)))
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("View:")
        session.send(ESC)
        session.wait_for("9  Edit, keeping the balls")


def test_the_menu_steps_to_the_next_event_and_names_it(playing):
    playing.send(ESC + "6" + ESC + " 0")
    playing.wait_for("key space down; key space down sets off pit; pit launches B")
    playing.send("00")  # The first is the guessed release.
    playing.wait_for("B hits OuterWalls")


def test_a_plunger_shows_its_meter_and_one_level_has_no_views(table):
    table.write_text(
        "Plunger P 19 18 20 20\nBall B 19.5 19 0 0\nKeyConnect key 32 down P"
    )
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Power [#####")
        assert "level" not in session.text
        session.send(" ")
        session.wait_gone("Power")


def test_a_high_score_is_signed_and_is_there_the_next_time(table):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Type your initials")
        session.send("abx\x7fcd" + ENTER)
        session.wait_for("Play again")
        assert re.search(r"1\. ABC +35", session.text)
        session.send(ENTER + ESC)
        session.wait_for("PAUSED")
        assert re.search("Score 0 +Best 35", session.text)
    table.rename(table.with_name("renamed.txt"))
    with Session("-m", "gizmoball", cwd=table.parent) as session:
        session.wait_for("Your choice")
        assert re.search("renamed.txt +A table to test with +best 35", session.text)


def test_a_key_held_at_game_over_counts_only_once_it_has_been_let_go(table):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Score")
        for _ in range(60):  # The repeats of a held key, long past the game's end.
            session.send("z")
            sleep(0.04)
        session.wait_for("Type your initials")
        session.send("a")
        session.wait_for("1. A__")
        sleep(1)
        session.send("zz")
        session.wait_for("1. AZZ")


def test_initials_take_digits_that_would_otherwise_work_the_menu(table):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Type your initials")
        session.send("r84" + ENTER)
        session.wait_for("Play again")
        assert re.search(r"1\. R84 +35", session.text)


def test_a_terminal_that_is_too_small_takes_no_key_but_ctrl_c(table, state_home):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Type your initials")
        session.resize(15, 50)
        session.wait_for("too small")
        session.send("w" + ENTER + CTRL_C)
        session.finish()
    assert '["---", 35]' in (state_home / "gizmoball" / "scores.json").read_text()


@pytest.mark.parametrize("hang_up", [True, False])
def test_a_high_score_is_kept_even_if_it_is_never_signed(table, hang_up, state_home):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Type your initials")
        session.hang_up() if hang_up else session.send(CTRL_C)
        session.finish()
    assert '["---", 35]' in (state_home / "gizmoball" / "scores.json").read_text()


def test_a_damaged_score_file_is_mentioned_once_and_left_alone(table, state_home):
    table.write_text(QUICK)
    (state_home / "gizmoball").mkdir()
    (state_home / "gizmoball" / "scores.json").write_text("{oops")
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Scores not saved (it is damaged)")
        session.wait_for("Type your initials")
        session.send(ENTER + ENTER + ESC)
        session.wait_for("PAUSED")
        session.wait_gone("not saved")
        assert "Best 35" in session.text
    assert (state_home / "gizmoball" / "scores.json").read_text() == "{oops"


def test_the_menu_leads_to_a_game_and_back_until_ctrl_c():
    with Session("-m", "gizmoball") as session:
        for visit in 1, 2:
            session.wait_until(
                lambda n=visit: session.output.count(b"Your choice") == n
            )
            session.send("tower\n")
            session.wait_for("Score")
            session.send(ESC + "8" if visit == 1 else CTRL_C)
        assert session.finish() == 0
