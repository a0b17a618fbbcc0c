"""The full-screen editor, through a real terminal."""

import signal

import pytest
from bot import Game
from pty_session import CTRL_C, DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP, Session
from tables import board, run

from gizmoball.board.hints import hints
from gizmoball.editor.panel import TUTORIAL, buttons
from gizmoball.editor.preview import Preview

CTRL_R, CTRL_U = "\x12", "\x15"
NAMED = {"Up": UP, "Down": DOWN, "Left": LEFT, "Right": RIGHT, "Tab": TAB}
NAMED |= {"Enter": ENTER, "Ctrl-R": CTRL_R}
BUILT = """\
Gravity 12
Friction 0.025 0.025
Platform attic 4 3 7 5 2
LeftFlipper LeftFlipper1 7 16
Rotate LeftFlipper1
Rotate LeftFlipper1
Rotate LeftFlipper1
Absorber Absorber1 0 19 20 20 DRAIN=yes
Ball Ball1 19.5 19.5 0 0
Transporter Transporter1 9 6 PLATFORM=attic
Transporter Transporter2 9 12
Circle typed 6 4 PLATFORM=attic
KeyConnect key 90 down LeftFlipper1
KeyConnect key 90 up LeftFlipper1
KeyConnect key 32 down Absorber1
Connect Transporter2 Transporter1
"""


@pytest.fixture
def editing(tmp_path):
    with Session("-m", "gizmoball", "edit", "mine.txt", cwd=tmp_path) as session:
        session.wait_for("New here?")
        session.wait_until(lambda: b"2004h" in session.output)
        yield session


def do(session, keys, reply):
    session.send(keys)
    session.wait_for(reply)


def click(session, x, y):
    session.click(row=y + 1, column=2 * x + 1)


def test_a_whole_session_builds_tries_and_saves_a_two_level_table(editing, tmp_path):
    do(editing, DOWN * 6 + LEFT * 3 + "4rrrkz" + ENTER, "key z down, key z up")
    do(editing, RIGHT + "1", "overlaps LeftFlipper LeftFlipper1")
    click(editing, 0, 19)
    editing.send("6")
    click(editing, 19, 19)
    do(editing, "k " + ENTER + "eDRAIN=yes" + ENTER + "b", "Added Ball1")
    click(editing, 5, 3)
    do(editing, "p" + RIGHT * 5 + DOWN * 4 + "\rattic\r", "on attic, level 1")
    do(editing, "e2\r\r" + "m" + LEFT + ENTER + "z" + RIGHT + ENTER, "7 by 5, level 2")
    do(editing, LEFT + UP + "7" + TAB + DOWN * 6 + "7", "Added Transporter2")
    do(editing, "c" + TAB + UP + ENTER, "Set off by: Transporter2 on default")
    do(editing, ":Circle typed 0 0" + ENTER + TAB + "e12\r\r", "gravity 12")
    click(editing, 0, 0)
    do(editing, "m" + TAB + RIGHT * 2 + DOWN + ENTER, "Moved typed")
    do(editing, "xuyu", "Undone")
    do(editing, CTRL_R, "Balls left o o o")
    do(editing, " ", "Ball saved")
    do(editing, CTRL_R + "s", "Saved mine.txt")
    editing.send("q")
    assert editing.finish() == 0
    assert (tmp_path / "mine.txt").read_text() == BUILT
    assert editing.output.count(b"1000h") == editing.output.count(b"1000l")


def test_partners_are_highlighted_and_can_be_disconnected(editing):
    lines = ":Square a 10 10\r:Circle b 3 3\r:Connect a b\r:Connect OuterWalls a\r"
    do(editing, lines, "Set off by: default walls")
    assert editing.screen.buffer[4][7].underscore
    do(editing, "dyn", "Removed 1 connection")
    editing.wait_gone("Triggers: b")
    assert "Set off by: default walls" in editing.text
    assert not editing.screen.buffer[4][7].underscore


@pytest.mark.parametrize("before", ["", ":"])
def test_pasted_lines_are_commands_and_never_keys(editing, before, tmp_path):
    assert b"\x1b[?2004h" in editing.output
    paste = "\x1b[200~Square a 1 1\rSqare b 2 2\rCircle c 10 10\r\x1b[201~"
    do(editing, before + paste + ENTER, "Line 2 not done")
    editing.wait_for("Circle c")
    assert list(tmp_path.iterdir()) == []


def test_pasted_lines_after_quit_are_not_run(editing, tmp_path):
    editing.send("\x1b[200~save\rquit\rSquare t 2 2\rsave\r\x1b[201~" + ENTER)
    assert editing.finish() == 0
    assert "Square" not in (tmp_path / "mine.txt").read_text()


def test_a_new_ball_asks_nothing_and_e_sets_its_numbers(editing):
    do(editing, "be3" + ENTER, "takes 2 numbers, like 10.5 10.5")
    do(editing, "e\r3 -4\r\r", "at 10.5 10.5, velocity 3 -4")


def test_the_palette_can_be_clicked(editing):
    editing.click(row=3, column=editing.screen.display[3].index("Circle"))
    editing.wait_for("Added Circle1")


def test_properties_can_be_cleared_and_a_question_cancelled(editing):
    do(editing, "1eSCORE=5" + ENTER + "eCOLOR=red" + ESC, "Cancelled")
    assert "SCORE=5" in editing.text
    assert "COLOR" not in editing.text
    editing.send("e" + CTRL_U + ENTER)
    editing.wait_gone("SCORE=5")


@pytest.mark.parametrize("keys", ["q", CTRL_C, CTRL_R + CTRL_C, CTRL_R + ESC + "8"])
def test_every_way_out_asks_about_unsaved_work(editing, keys, tmp_path):
    do(editing, "1" + keys, "discard your unsaved changes? (y/n)")
    do(editing, "n", "Cancelled")
    editing.send("qy")
    assert editing.finish() == 0
    assert list(tmp_path.iterdir()) == []


def test_ctrl_r_plays_even_in_the_middle_of_a_question(editing):
    do(editing, "p" + CTRL_R, "Score 0")


def test_the_balls_of_a_game_can_be_kept(editing, tmp_path):
    do(editing, "b" + CTRL_R + ESC + "2" * 12 + "9", "start where they were")
    do(editing, "s", "Saved")
    assert board((tmp_path / "mine.txt").read_text()).balls[0].vy > 2


@pytest.mark.parametrize("keys", ["", "e", CTRL_R])
@pytest.mark.parametrize("hang_up", [True, False])
def test_unsaved_work_survives_a_hang_up_or_a_kill(editing, keys, hang_up, tmp_path):
    do(editing, "1" + keys, {"": "Added", "e": "Ctrl-U", CTRL_R: "Score"}[keys])
    if hang_up:
        editing.hang_up()
    else:
        editing.process.send_signal(signal.SIGTERM)
    assert editing.finish() > 128
    assert "Square Square1 10 10" in (tmp_path / "mine.recovered.txt").read_text()


def test_no_key_edits_the_board_behind_a_terminal_that_is_too_small(editing):
    do(editing, "1:help" + ENTER, "Transporter name x y")
    editing.send(ESC)
    editing.wait_for("Square Square1")
    editing.resize(10, 60)
    editing.wait_for("too small")
    click(editing, 1, 1)
    do(editing, "x" + RIGHT + "2" + CTRL_C, "discard your unsaved changes?")
    do(editing, "n", "Cancelled")
    editing.resize(24, 80)
    editing.wait_for("Square Square1")
    assert "At 10 10" in editing.text
    assert "()" not in editing.screen.display[11]


def test_caps_lock_changes_no_key(editing):
    do(editing, "6\rBN", "Absorber Absorber1")
    do(editing, "NNXU", "Undone")
    editing.send("QY")
    assert editing.finish() == 0


@pytest.mark.parametrize(
    ("keys", "leaves"),
    [
        (CTRL_C + "y", True),
        (CTRL_R + CTRL_C + "y", True),
        (CTRL_C + "nqy", False),
        (CTRL_R + CTRL_C + "nqy", False),
        ("p" + CTRL_C + "qy", False),
    ],
)
def test_only_a_confirmed_ctrl_c_leaves_the_whole_program(keys, leaves, tmp_path):
    with Session("-m", "gizmoball", cwd=tmp_path) as session:
        session.wait_for("Your choice")
        do(session, "1" + ENTER, "Score")
        do(session, CTRL_R + ":Gravity 3" + ENTER, "(unsaved)")
        menus = session.output.count(b"Your choice")
        session.send(keys)
        if leaves:
            assert session.finish() == 0
        else:
            session.wait_until(lambda: session.output.count(b"Your choice") > menus)


# Building quickly


def saved(session, tmp_path):
    do(session, "s", "Saved")
    return board((tmp_path / "mine.txt").read_text())


def places(layout):
    return [(gizmo.x, gizmo.y) for gizmo in layout.gizmos]


def test_the_tutorial_on_the_screen_builds_a_playable_table(editing, tmp_path):
    do(editing, "?", "brings the keys back")
    steps = [row[43:] for row in editing.screen.display[2:22]]
    keys = []
    for word in " ".join(step for step in steps if step.startswith("   ")).split():
        name, _, times = word.partition("*")
        keys += [NAMED.get(name, name)] * int(times or 1)
    assert len(["?", *keys]) <= 60
    do(editing, "".join(keys), "Saved mine.txt")
    do(editing, CTRL_R, "Press space to launch")
    layout = board((tmp_path / "mine.txt").read_text())
    assert hints(layout) == []
    assert len(layout.platforms) == 2
    previewed = run(Preview(layout).game, 5).scoreboard.hits
    assert previewed["Transporter1"]
    assert any(previewed[gizmo.name] for gizmo in layout.contents("Platform1"))
    games = [Game(layout, seed) for seed in range(6)]
    assert all(game.match.over for game in games)
    hit = {name for game in games for name, n in game.sim.scoreboard.hits.items() if n}
    parts = [g for g in layout.gizmos if g.kind not in ("Square", "Triangle")]
    assert {gizmo.name for gizmo in parts} <= hit
    assert {gizmo.bank for gizmo in parts if gizmo.kind == "Target"} == {"A"}


def test_every_key_and_step_fits_the_panel(editing):
    assert all(f"{key} {label}" in editing.text for _, _, key, label in buttons())
    do(editing, "?", "brings the keys back")
    assert all(text in editing.text for step in TUTORIAL.items() for text in step)


def test_the_table_needs_an_empty_platform_and_is_one_step_to_undo(editing):
    do(editing, "tt", "needs an empty platform")
    do(editing, "u", "(new)")


def test_a_row_follows_the_cursor_and_a_row_of_triangles_its_slope(editing, tmp_path):
    do(editing, "3l" + RIGHT * 2 + LEFT, "overlaps")
    editing.send(ENTER + LEFT * 4 + "4l" + UP + ESC)
    editing.wait_for("row is done")
    editing.send(LEFT * 3 + "l" + LEFT + "v")  # Any other key ends it too.
    assert places(saved(editing, tmp_path)) == [
        *[(10, 10), (11, 9), (12, 8)],
        *[(8, 8), (8, 6), (5, 6), (3, 6)],
    ]


def test_a_row_is_one_step_to_undo_and_to_redo(editing, tmp_path):
    do(editing, "1l" + RIGHT * 3 + LEFT + DOWN + "u", "Undone")
    assert places(saved(editing, tmp_path)) == [(10, 10)]
    do(editing, "y", "Redone")
    assert len(places(saved(editing, tmp_path))) == 5


def test_e_renames_and_the_cursor_stays_on_a_renamed_platform(editing):
    do(editing, "p" + RIGHT + "\r\re\rattic\r", "on attic, level 1")
    do(editing, "u", "on Platform1, level 1")
    do(editing, "1eSCORE=5\rewall COLOR = red\r", "Square wall")
    assert "SCORE=5, COLOR=red" in editing.text
    do(editing, "eDRAIN yes\r", "a name is one word")
    do(editing, "u", "Square Square1")
    do(editing, "e" + CTRL_U + "post\r", "Square post")
    assert "SCORE=5" in editing.text


def test_save_as_can_write_the_standard_format(editing, tmp_path):
    do(editing, ":Square a-b 1 1\raout.txt --standard\r", "Renamed Square a-b to a_b")
    do(editing, " ", "mine.txt (unsaved)")
    assert "Square a_b 1 1" in (tmp_path / "out.txt").read_text()


MANY_KINDS = """
import sys
from gizmoball.__main__ import main
from gizmoball.board.kinds import Square, kind
for number in range(20):
    kind(type(f"Invention{number}", (Square,), {}))
sys.exit(main())
"""


def test_kinds_that_the_palette_has_no_key_for_are_added_by_name(tmp_path):
    with Session("-c", MANY_KINDS, "edit", tmp_path / "mine.txt") as session:
        session.wait_for("+ 16 more...")
        do(session, "+", "Invention19")
        do(session, "invention19\r", "Added Invention191")
        do(session, "+nothing\r", "no kind of gizmo is called 'nothing'")


def test_copy_and_mirror_by_key(editing, tmp_path):
    editing.send("2w" + RIGHT * 2 + UP + ENTER + "2" + ENTER + "h" + "h")
    editing.wait_for("overlaps")
    assert places(saved(editing, tmp_path)) == [(10, 10), (12, 9), (14, 8), (7, 9)]


def test_a_target_joins_the_bank_next_to_it_or_starts_one(editing, tmp_path):
    editing.send("8" + RIGHT + "8" + RIGHT * 2 + "8" + DOWN + "8")
    assert [target.bank for target in saved(editing, tmp_path).gizmos] == list("AABB")


def test_connected_transporters_show_matching_labels(editing):
    lines = [f"Transporter t{x} {x} 0" for x in range(6)]
    lines += ["Connect t0 t2", "Connect t1 t3", "Connect t4 t2"]
    do(editing, "".join(f":{line}\r" for line in lines), "|@1@2@1@2@1@@")


# Seeing why


def test_the_path_follows_each_edit(editing):
    def column():
        return "".join(row[22] for row in editing.screen.display[11:21])

    editing.send("bv")
    editing.wait_until(lambda: column() == "o.........")
    editing.send(DOWN * 4 + "1")
    editing.wait_until(lambda: column() == "o...]     ")
    editing.wait_asleep()
    editing.send("v")
    editing.wait_until(lambda: column() == "o   ]     ")


def test_the_hint_is_for_the_thing_under_the_cursor_and_i_lists_all(editing):
    editing.wait_for("Hint: the board has no ball")
    do(editing, "4", "Hint (i lists 2): nothing moves LeftFlipper")
    do(editing, LEFT, "Hint (i lists 2): the board has no ball")
    do(editing, "i", "Hint: nothing moves LeftFlipper")
    editing.send(" b" + RIGHT + "kz" + ENTER)
    editing.wait_for("Key z works")
    editing.wait_gone("Hint")


def test_a_property_that_is_ignored_stays_among_the_hints(editing):
    do(editing, "b:Circle c 3 3 KICK=500" + ENTER, "is ignored")
    do(editing, "uy", "Hint: Circle c ignores KICK='500'; give a speed")
