"""Marking a group, and moving, copying, mirroring and deleting it as one."""

from contextlib import suppress
from dataclasses import replace

import editor_keys as key
import pytest
from editor_keys import Editing, answer, click, click_cell, commands, drag
from game_helpers import board, run, write_text
from hypothesis import assume, event, given, settings
from hypothesis import strategies as st
from pty_session import DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP
from test_editor import editor

from gizmoball.boardfile.reader import read_text
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation

CLUSTER = """\
Platform attic 1 9 12 8 1
Square a 3 3
Circle b 4 3
LeftFlipper left 3 4
Ball ball 5.25 3.5 1 0
Square far 9 3
Connect a left TAG=x
Connect b far
Connect far a
KeyConnect key z down left
KeyConnect key space up left
"""
BY_MOUSE = drag((3, 3), (4, 3), (5, 4))
BY_KEYS = UP * 7 + LEFT * 7 + key.MARK + RIGHT * 2 + DOWN
FLOOR = """\
Platform attic 0 0 6 6 2
Square a 1 1 PLATFORM=attic SCORE=5
LeftFlipper left 2 2 PLATFORM=attic
Ball ball 0.5 0.5 0 0 PLATFORM=attic
Square far 15 15
Connect a left
Connect attic a
KeyConnect key z down left
"""


@pytest.fixture
def editing():
    return Editing(CLUSTER)


def assert_board(editing, text):
    assert write_text(editing.board) == write_text(board(text))


def highlighted(editing):
    """Return the cells that are in reverse video."""
    rows = editing.terminal.canvas.rows
    cells = [(x, y) for x in range(20) for y in range(20)]
    return {(x, y) for x, y in cells if "reverse" in rows[y + 1][2 * x + 1][1]}


def drawn_at(screen, x, y):
    return screen.splitlines()[y + 1][2 * x + 1 : 2 * x + 3]


# Marking


@pytest.mark.parametrize("mark", [BY_KEYS, BY_MOUSE, drag((5, 4), (3, 3))])
def test_a_mark_takes_whole_gizmos_that_it_touches(editing, mark):
    assert "Marked 4 things: m moves" in editing.press(mark)
    rectangle = {(x, y) for x in (3, 4, 5) for y in (3, 4)}
    assert highlighted(editing) == rectangle | {(3, 5), (4, 5)}


@pytest.mark.parametrize("ending", [ESC, key.MARK, click_cell(5, 4)])
def test_a_mark_can_be_dropped(editing, ending):
    assert "Marked" not in editing.press(BY_MOUSE, ending)
    assert highlighted(editing) == {(5, 4)}


def test_a_drag_that_stays_in_its_cell_or_follows_an_answer_marks_nothing(editing):
    assert "Marked" not in editing.press(drag((3, 3), (3, 3)))
    assert "Marked" not in editing.press(key.MOVE, drag((7, 7), (8, 8)))
    assert editing.places[0] == (7, 7)


def test_a_drag_off_the_field_marks_up_to_its_edge(editing):
    assert "Marked 1 thing:" in editing.press(drag((8, 4), (30, -1)))
    assert highlighted(editing) == {(x, y) for x in range(8, 20) for y in range(5)}


def test_the_panel_can_be_clicked_to_mark_and_to_act(editing):
    def button(text):
        rows = editing.press().splitlines()
        row = next(n for n, line in enumerate(rows) if text in line)
        return click(rows[row].index(text), row)

    editing.press(click_cell(3, 3), button("Space mark"), RIGHT, button("x delete"))
    assert [gizmo.name for gizmo in editing.board.gizmos] == ["left", "far"]


def test_a_marked_absorber_brings_the_ball_that_it_holds():
    editing = Editing("Plunger p 10 10 11 14\nBall b 10.75 13.75 0 0")
    editing.press(key.MARK, key.MOVE, LEFT, ENTER)
    assert_board(editing, "Plunger p 9 10 10 14\nBall b 9.75 13.75 0 0")


def test_an_empty_mark_is_refused_and_does_not_mean_the_platform(editing):
    assert "nothing is in the marked" in editing.press(TAB, key.MARK, key.DELETE)


def test_a_mark_gives_a_new_absorber_or_platform_its_corners():
    editing = Editing()
    editing.press(drag((1, 2), (4, 3)), key.ADD_ABSORBER)
    editing.press(drag((9, 9), (6, 7)), key.ADD_PLATFORM, answer("up"))
    assert_board(editing, "Absorber Absorber1 1 2 5 4\nPlatform up 6 7 4 3 1")


# Acting on a group


@pytest.mark.parametrize("mark", [BY_KEYS, BY_MOUSE])
def test_a_group_moves_by_one_cell_though_its_members_are_side_by_side(editing, mark):
    screen = editing.press(mark, key.MOVE, RIGHT, ENTER)
    assert "Moved 4 things" in screen and "Marked" not in screen
    moved = CLUSTER.replace("a 3", "a 4").replace("b 4", "b 5")
    assert_board(editing, moved.replace("left 3", "left 4").replace("5.25", "6.25"))


@pytest.mark.parametrize("tool", [key.MOVE, key.COPY])
def test_a_group_is_shown_where_it_would_land(editing, tool):
    screen = editing.press(BY_MOUSE, tool, RIGHT * 10)
    assert [drawn_at(screen, x, 3) for x in (13, 14)] == ["[]", "()"]
    flipper = {(13, 4), (14, 4), (13, 5), (14, 5)}
    assert highlighted(editing) == {(13, 3), (14, 3), (15, 3), (15, 4)} | flipper
    assert not editing.editor.document.unsaved


def test_a_mirror_image_is_shown_before_it_is_added(editing):
    screen = editing.press(BY_MOUSE, key.MIRROR)
    assert [drawn_at(screen, x, 3) for x in (15, 16)] == ["()", "[]"]


@pytest.mark.parametrize("corner", [(0, 0), (19, 19)])
def test_a_group_that_is_carried_over_the_edge_leaves_the_frame_alone(corner):
    editing = Editing("Absorber a 0 0 20 9\nBall b 0.5 10.5 0 0\nLeftFlipper f 18 18")
    before = editing.press().splitlines()
    arrows = LEFT + UP if corner == (19, 19) else RIGHT + DOWN
    other = 19 - corner[0], 19 - corner[1]
    after = editing.press(drag(other, corner), key.MOVE, arrows).splitlines()
    assert [row[41] for row in after[:22]] == [row[41] for row in before[:22]]
    assert after[21][:42] == before[21][:42]


def test_tab_takes_a_group_to_another_floor_with_all_its_connections(editing):
    editing.press(BY_MOUSE, key.MOVE, TAB, DOWN, ENTER)
    after = editing.board
    places = [(each.name, each.x, each.y) for each in after.contents("attic")]
    assert places == [("a", 3, 9), ("b", 4, 9), ("left", 3, 10), ("ball", 5.25, 9.5)]
    assert after.links == board(CLUSTER).links


@pytest.mark.parametrize("tool", [key.COPY, key.MIRROR])
def test_tab_takes_a_copy_or_an_image_to_another_floor(editing, tool):
    editing.press(BY_MOUSE, tool, TAB, click_cell(7, 12), ENTER)
    assert len(editing.board.contents("attic")) == 4
    assert len(editing.board.contents("OuterWalls")) == 5


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ([key.MOVE, RIGHT * 5, ENTER], "Circle b overlaps Square far at 9 3"),
        ([key.MOVE, RIGHT * 4, ENTER], "Ball ball overlaps Square far"),
        ([key.MOVE, LEFT * 4, ENTER], "Square a reaches outside"),
        ([key.MOVE, TAB, ENTER], "Square a reaches outside Platform attic"),
        ([key.COPY, DOWN, ENTER, answer("")], "Square a2 overlaps LeftFlipper left"),
        ([key.COPY, DOWN * 5, ENTER, answer("3")], "LeftFlipper left4 reaches outside"),
        ([key.COPY, DOWN * 5, ENTER, answer("0")], "a count of 1 or more"),
        (
            [key.MIRROR, LEFT * 7, ENTER],
            "in the copy of a, Square a2 overlaps Square far",
        ),
        ([key.MOVE, TAB, RIGHT, ESC], "Cancelled"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_board_and_mark(editing, keys, words):
    screen = editing.press(BY_MOUSE, *keys)
    assert words in screen
    assert "Marked 4 things" in screen and "At 5 4 on default" in screen
    assert_board(editing, CLUSTER)


def test_copies_are_wired_to_each_other_and_keep_their_keys(editing):
    screen = editing.press(BY_MOUSE, key.COPY, DOWN * 5, ENTER, answer("2"))
    assert "Copied 4 things. Not copied: b -> far, far -> a." in screen
    added = "".join(
        f"Square a{n} 3 {y}\nCircle b{n} 4 {y}\nLeftFlipper left{n} 3 {y + 1}\n"
        f"Ball ball{n} 5.25 {y}.5 1 0\nConnect a{n} left{n} TAG=x\n"
        f"KeyConnect key z down left{n}\nKeyConnect key space up left{n}\n"
        for n, y in [(2, 8), (3, 13)]
    )
    assert_board(editing, CLUSTER + added)


def test_in_a_mirror_image_z_and_m_swap(editing):
    editing.press(commands("KeyConnect key m up a"), BY_MOUSE, key.MIRROR, ENTER)
    added = (
        "KeyConnect key m up a\nSquare a2 16 3\nCircle b2 15 3\n"
        "RightFlipper right 15 4\nBall ball2 14.75 3.5 -1 0\nConnect a2 right TAG=x\n"
        "KeyConnect key m down right\nKeyConnect key space up right\n"
        "KeyConnect key z up a2"
    )
    assert_board(editing, CLUSTER + added)


def test_one_gizmo_is_a_group_of_one_by_key_but_a_typed_copy_has_no_wiring(editing):
    editing.press(commands("copy left 0 3", "mirror left2"))
    assert editing.board.links == board(CLUSTER).links
    screen = editing.press(click_cell(3, 4), key.MIRROR, ENTER)
    assert "Set off by: key m down, key space up" in screen


def test_deleting_a_group_says_what_else_went(editing):
    screen = editing.press(BY_MOUSE, key.DELETE)
    assert "Deleted 4 things, and with them 5 connections" in screen
    assert_board(editing, "Platform attic 1 9 12 8 1\nSquare far 9 3")
    assert "Undone: Delete 4 things" in editing.press(key.UNDO)


def test_a_board_refuses_two_gizmos_that_would_end_up_in_one_cell():
    layout = board("Square a 1 1\nSquare b 2 1")
    a, b = layout.gizmos
    layout.update(replace(a, x=2), replace(b, x=1))
    with pytest.raises(BoardError, match="Square b overlaps Square a at 5 1"):
        layout.update(replace(a, x=5), replace(b, x=5))
    assert [gizmo.x for gizmo in layout.gizmos] == [2, 1]


# A whole floor


def copy_of_floor(n, x):
    return (
        f"Platform attic{n} {x} 0 6 6 2\n"
        f"Square a{n} {x + 1} 1 PLATFORM=attic{n} SCORE=5\n"
        f"LeftFlipper left{n} {x + 2} 2 PLATFORM=attic{n}\n"
        f"Ball ball{n} {x}.5 0.5 0 0 PLATFORM=attic{n}\n"
        f"Connect a{n} left{n}\nConnect attic{n} a{n}\nKeyConnect key z down left{n}\n"
    )


@pytest.mark.parametrize(
    "keys",
    [commands("copy ATTIC 7 0 2"), TAB + key.COPY + RIGHT * 7 + answer("", "2")],
    ids=["typed", "by key"],
)
def test_a_platform_is_copied_with_its_contents_and_their_wiring(keys):
    editing = Editing(FLOOR)
    editing.press(keys)
    assert_board(editing, FLOOR + copy_of_floor(2, 7) + copy_of_floor(3, 14))
    editing.press(key.UNDO)
    assert_board(editing, FLOOR)


def test_the_cursor_goes_on_to_a_copied_platform():
    screen = Editing(FLOOR).press(TAB, key.COPY, RIGHT * 7, TAB, answer("", ""))
    assert "At 12 5 on attic2, level 2" in screen


def test_a_typed_copy_of_a_platform_names_the_connections_that_it_lacks():
    typed = editor(FLOOR + "Connect a far")
    reply = "Copied Platform attic. Not copied: a -> far."
    assert typed.execute("copy attic 7 0") == [reply]


@pytest.mark.parametrize("keys", [commands("mirror attic"), TAB + key.MIRROR + ENTER])
def test_a_mirrored_platform_plays_as_a_mirror_would_show(keys):
    editing = Editing(FLOOR + "Move ball 1.2 0.4\nBall c 3.1 0.4 -3 0 PLATFORM=attic")
    editing.press(keys)
    b, c, b2, c2 = run(Simulation(editing.board), 1).balls
    for ball, image in (b, b2), (c, c2):
        assert (20 - image.x, image.y) == pytest.approx((ball.x, ball.y))
        assert image.platform == "attic2"


# Any group, anywhere

CELL = st.tuples(st.integers(0, 7), st.integers(0, 7))
FORMS = [
    "Square g{0} {1} {2}",
    "Triangle g{0} {1} {2}  # Its comment.",
    "LeftFlipper g{0} {1} {2}",
    "Ball g{0} {1}.25 {2}.5 0 0",
    "Square g{0} {1} {2} PLATFORM=attic",
]
WIRES = ["Connect g{0} g{1}", "KeyConnect key z down g{0}", "Connect attic g{1}"]


@st.composite
def marked_boards(draw):
    """An editor on a crowded corner of a board, with some of it marked."""
    editing = Editing("Platform attic 1 1 14 14 1")
    things = draw(st.lists(st.tuples(st.sampled_from(FORMS), CELL), min_size=6))
    lines = [form.format(n, *cell) for n, (form, cell) in enumerate(things)]
    lines += [
        form.format(*ends)
        for form, ends in draw(st.lists(st.tuples(st.sampled_from(WIRES), CELL)))
    ]
    for line in lines:
        with suppress(BoardError):
            editing.editor.commands.execute(line)
    cursor = editing.editor.cursor
    cursor.anchor, (cursor.x, cursor.y) = draw(CELL), draw(CELL)
    assume(cursor.marked())
    return editing


@pytest.mark.parametrize("tool", [key.MOVE, key.COPY, key.MIRROR, key.DELETE])
@settings(max_examples=15)
@given(
    editing=marked_boards(),
    way=st.sampled_from([RIGHT * 6, DOWN * 8, RIGHT, LEFT * 3, TAB, TAB + DOWN * 6]),
    count=st.sampled_from([1, 2]),
)
def test_a_change_is_all_or_nothing_and_one_undo_takes_it_all_back(
    tool, editing, way, count
):
    document, cursor = editing.editor.document, editing.editor.cursor
    before, edits = write_text(document.board), len(document.undos)
    size, items = len(cursor.marked()), len(document.board.items)
    answers = {key.DELETE: "", key.COPY: way + answer("", str(count))}
    screen = editing.press(tool, answers.get(tool, way + ENTER))
    after = write_text(document.board)
    event(f"changed the board: {after != before}")
    if "Not done" in screen:
        assert (after, len(document.undos)) == (before, edits)
        return
    added = {key.MOVE: 0, key.COPY: count, key.MIRROR: 1, key.DELETE: -1}[tool]
    assert len(document.board.items) == items + added * size
    assert write_text(editing.board) == after  # It is a sound board, to read again.
    editing.press(key.UNDO)
    assert write_text(document.board) == before
    editing.press(key.REDO)
    assert write_text(document.board) == after


@settings(max_examples=30)
@given(marked_boards(), st.sampled_from([(1, 0), (-1, 0), (0, 1), (1, 1), (2, -1)]))
def test_a_move_is_allowed_just_when_the_moved_board_is_sound(editing, step):
    layout, cursor = editing.editor.document.board, editing.editor.cursor
    (dx, dy), marked = step, cursor.marked()
    assume(min(cursor.x + dx, cursor.y + dy) >= 0)
    wanted = board("Platform attic 1 1 14 14 1")
    for item in layout.gizmos + layout.balls:
        moved = item.moved_to(item.x + dx, item.y + dy) if item in marked else item
        wanted.items.put(item.name, moved)
    is_sound = not read_text(write_text(wanted)).problems
    event(f"sound: {is_sound}")
    screen = editing.press(key.MOVE, click_cell(cursor.x + dx, cursor.y + dy))
    assert ("Moved" in screen) == is_sound
    assert (dict(layout.items) == dict(wanted.items)) == is_sound


def test_mirroring_a_floor_says_that_its_absorber_fires_from_the_same_end():
    floor = "Platform p 0 0 6 6 1\nAbsorber pit 0 5 6 6 PLATFORM=p"
    assert "fires from its right end" in Editing(floor).press(commands("mirror p"))
    assert "right end" not in Editing(floor).press(commands("copy p 7 0"))
