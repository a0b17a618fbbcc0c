"""Play mode, through a real terminal."""

import re

import pytest
from pty_session import CTRL_C, ENTER, ESC, TAB, Session

TABLE = """\
# A table to test with
Platform attic 10 2 6 6 1
Circle C 12 5 PLATFORM=attic
Square under 12 4
LeftFlipper L 2 2
KeyConnect key 90 down L
KeyConnect key 90 up L
Absorber pit 0 19 20 20 DRAIN=yes SCORE=7
KeyConnect key 32 down pit
Ball B 19.5 19.5 0 0
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.txt").write_text(TABLE)
    return tmp_path / "table.txt"


@pytest.fixture
def playing(table):
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("A table to test with")
        yield session


def test_the_panel_has_the_score_the_platforms_and_the_keys(playing):
    for words in (
        "Score 0",
        "Balls left o o o",
        "Speed 0.0",
        "attic      level 1",
        "launch",
    ):
        assert words in playing.text
    assert re.search(r"> default +level 0 +1 ball", playing.text)
    assert re.search(r"z +left flipper", playing.text)
    playing.send(ESC + "8")
    assert playing.finish() == 0


def test_tab_looks_under_a_platform_and_at_it(playing):
    assert "[]" not in playing.text
    playing.send(TAB)
    playing.wait_for("following the ball")
    playing.wait_for("[]")
    playing.send(TAB)
    playing.wait_for("attic only")
    playing.wait_gone("vvvv")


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
        session.wait_for("more")
        session.send(ESC)
        session.wait_for("9  Edit, keeping the balls")


def test_game_over_keeps_the_best_score_and_offers_a_replay(table):
    table.write_text(
        TABLE.replace("19.5 19.5 0 0", "5 18.5 0 9") + "Gravity 900\nConnect pit pit"
    )
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("GAME OVER")
        session.wait_for("Best 21")
        session.send(ENTER + ESC)
        session.wait_for("PAUSED")
        assert re.search("Score 0 +Best 21", session.text)


def test_the_menu_leads_to_a_game_and_back_until_ctrl_c():
    with Session("-m", "gizmoball") as session:
        for visit in 1, 2:
            session.wait_until(
                lambda n=visit: session.output.count(b"Your choice") == n
            )
            session.send("tower\n")
            session.wait_for("Speed")
            session.send(ESC + "8" if visit == 1 else CTRL_C)
        assert session.finish() == 0
