"""What each of the full-screen editor's keys does, and what it says."""

from pathlib import Path

import editor_keys as key
import pytest
from bot import Game
from editor_keys import Editing, answer, click, click_cell, commands, pasted
from game_helpers import board, run
from pty_session import DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP

from gizmoball.board.hints import hints
from gizmoball.board.kind_table import KINDS, kind
from gizmoball.board.kinds import Absorber, Square, Transporter
from gizmoball.editor.panel import TUTORIAL, buttons
from gizmoball.editor.preview import Preview
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation

NAMED = {"Up": UP, "Down": DOWN, "Left": LEFT, "Right": RIGHT}
NAMED |= {"Tab": TAB, "Enter": ENTER}


@pytest.fixture
def editing():
    """An empty board. The cursor is at 10 10."""
    return Editing()


def last_line(screen):
    return screen.splitlines()[-1]


# Placing and changing


def test_partners_are_highlighted_and_can_be_disconnected():
    editing = Editing("Square a 10 10\nCircle b 3 3\nConnect a b\nConnect OuterWalls a")
    assert "Triggers: b" in editing.press()
    assert "underline" in editing.terminal.canvas.rows[4][7][1]
    screen = editing.press(key.DISCONNECT, key.YES, key.NO)
    assert "Removed 1 connection" in screen and "Triggers: b" not in screen
    assert "Set off by: default walls" in screen
    assert "underline" not in editing.terminal.canvas.rows[4][7][1]


def test_the_cell_of_a_partner_on_another_platform_is_underlined():
    editing = Editing("Platform p 0 0 9 9 1\nSquare a 10 10\nCircle b 3 3 PLATFORM=p")
    assert "Triggers: b on p" in editing.press(commands("Connect a b"))
    assert "underline" in editing.terminal.canvas.rows[4][7][1]


def test_a_new_ball_asks_nothing_and_its_numbers_can_be_set(editing):
    screen = editing.press(key.ADD_BALL, key.SET_VALUES, answer("3"))
    assert "takes 2 numbers, like 10.5 10.5" in screen
    screen = editing.press(key.SET_VALUES, answer("", "3 -4", ""))
    assert "at 10.5 10.5, velocity 3 -4" in screen


def test_the_palette_and_the_field_can_be_clicked(editing):
    column = editing.press().splitlines()[3].index("Circle")
    assert "Added Circle1" in editing.press(click_cell(3, 4), click(column, row=3))
    assert editing.places == [(3, 4)]


def test_properties_can_be_cleared_and_a_question_cancelled(editing):
    editing.press(key.ADD_SQUARE, key.SET_VALUES, answer("SCORE=5"))
    screen = editing.press(key.SET_VALUES, "COLOR=red", ESC)
    assert "Cancelled" in screen and "SCORE=5" in screen and "COLOR" not in screen
    assert "SCORE=5" not in editing.press(key.SET_VALUES, key.CLEAR_LINE, ENTER)


def test_caps_lock_changes_no_key(editing):
    editing.press(key.ADD_ABSORBER, ENTER, key.ADD_BALL.upper())
    assert "Absorber Absorber1" in editing.press(key.NEXT_THING.upper())
    keys = key.NEXT_THING * 2 + key.DELETE + key.UNDO
    assert "Undone: Delete Ball1" in editing.press(keys.upper())
    editing.press(key.QUIT.upper(), key.YES.upper())
    assert editing.editor.commands.finished


def test_setting_values_renames_and_the_cursor_stays_on_a_renamed_platform(editing):
    editing.press(key.ADD_PLATFORM, RIGHT, ENTER, answer(""))
    assert "on attic, level 1" in editing.press(key.SET_VALUES, answer("", "attic"))
    assert "on Platform1, level 1" in editing.press(key.UNDO)
    editing.press(key.ADD_SQUARE, key.SET_VALUES, answer("SCORE=5"))
    screen = editing.press(key.SET_VALUES, answer("wall COLOR = red"))
    assert "Square wall" in screen and "SCORE=5, COLOR=red" in screen
    assert "a name is one word" in editing.press(key.SET_VALUES, answer("DRAIN yes"))
    assert "Square Square1" in editing.press(key.UNDO)
    screen = editing.press(key.SET_VALUES, key.CLEAR_LINE, answer("post"))
    assert "Square post" in screen and "SCORE=5" in screen


@pytest.mark.parametrize("flag", ["--standard", "--base"])
def test_save_as_can_write_a_copy_for_other_programs(editing, flag):
    editing.press(commands("Square a-b 1 1"))
    screen = editing.press(key.SAVE_AS, answer(f"out.txt {flag}"))
    assert "Renamed Square a-b to a_b" in screen
    assert "mine.txt (unsaved)" in editing.press()
    assert "Square a_b 1 1" in Path("out.txt").read_text()


@pytest.mark.parametrize("sent", ["\x1b[3$", "\x1b[2$", "\x1b[7$", "\x1b[>1;2c"])
def test_a_key_that_the_editor_does_not_know_does_nothing(editing, sent):
    assert editing.press() == editing.press(sent)


def test_the_linux_consoles_shift_tab_does_not_cancel_a_move():
    editing = Editing("Square s 10 10\nPlatform attic 9 9 3 3 1")
    assert "Moved s" in editing.press(key.MOVE, ESC + TAB, ENTER)
    assert editing.board.find("s").platform == "attic"


def test_shift_tab_goes_back_through_the_platforms():
    editing = Editing("Platform a 0 0 9 9 1\nPlatform b 0 0 9 9 2")
    for name in "b", "a", "default":
        assert f"on {name}, level" in editing.press(key.SHIFT_TAB)


def test_a_resize_keeps_its_top_left_corner_and_its_platform():
    editing = Editing("Absorber a 9 9 12 12\nPlatform attic 0 0 5 5 1")
    editing.press(key.RESIZE, LEFT * 5, TAB, DOWN, ENTER)
    assert editing.board.find("a").numbers() == (9, 9, 10, 13)


# Saying what it did


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ([key.CONNECT, RIGHT, ENTER], "Connect up top"),
        ([key.DELETE], "Delete up"),
        ([DOWN, key.ADD_SQUARE], "Square Square1 10 11 PLATFORM=default"),
        ([DOWN, key.SET_VALUES, answer("9", "0 0")], "Gravity 9; Friction 0 0"),
        ([DOWN, key.ADD_FLIPPERS], "adding two flippers"),
        ([key.LAY_ROW, UP * 3, ENTER], "laying a row of 3"),
        ([TAB, key.LAY_TABLE], "laying a table"),
        ([commands("rename top roof  # Better.")], "rename top roof"),
        ([commands("# Mine.")], "# Mine."),
        ([commands("set up A=" + "x" * 90)], "set up ..."),
    ],
)
def test_undo_and_redo_name_the_edit(keys, name):
    editing = Editing(
        "Transporter up 10 10\nTransporter top 11 10\nPlatform p 0 0 9 9 1"
    )
    assert f"Undone: {name}" in editing.press(*keys, key.UNDO).splitlines()
    assert f"Redone: {name}" in editing.press(key.REDO).splitlines()
    assert f"Undone: {name}" in editing.press(commands("undo")).splitlines()
    assert "nothing to undo" in editing.press(key.UNDO)


def test_deleting_a_platform_asks_first_and_says_what_went_with_it():
    editing = Editing("Platform p 0 0 9 9 1\nSquare s 1 1 PLATFORM=p\nConnect p s")
    assert "Delete Platform p and the 1 thing on it?" in editing.press(TAB, key.DELETE)
    screen = editing.press(key.DELETE, key.YES)
    assert "Deleted p, and with it 1 gizmo, 1 connection;" in screen


# The command prompt


@pytest.mark.parametrize(
    ("arrows", "recalled"),
    [
        (UP, "Gravity 2"),
        (UP * 2, "Gravity 3"),
        (UP * 3, "Gravity 1"),  # The first "Gravity 2" has moved to the end.
        (UP * 9, "Gravity 1"),
        (UP * 9 + DOWN, "Gravity 3"),
        (UP + DOWN, "Squ"),
        (DOWN * 2 + UP, "Gravity 2"),
    ],
)
def test_up_and_down_recall_earlier_commands(editing, arrows, recalled):
    editing.press(commands("Gravity 1", "Gravity 2", "Gravity 3", "Gravity 2"))
    assert last_line(editing.press(key.PROMPT, "Squ", arrows)) == f"> {recalled}_"


def test_a_recalled_command_can_be_changed_and_the_old_one_is_kept(editing):
    editing.press(commands("Gravity 1"), key.PROMPT, UP, answer("5"))
    assert "gravity 15," in editing.press()
    assert "gravity 1," in editing.press(key.PROMPT, UP * 2, ENTER)


def test_only_the_command_prompt_recalls_commands(editing):
    assert last_line(editing.press(commands("Gravity 1"), key.SAVE_AS, UP)) == "> _"


def test_a_refused_command_stays_at_the_prompt_to_be_mended(editing):
    screen = editing.press(commands("Square s 3 4.5"))
    assert "Not done: '4.5' is not a whole number" in screen
    assert last_line(screen) == "> Square s 3 4.5_"
    editing.press(commands("Square s 3 4.5"), key.BACKSPACE * 2, ENTER)
    assert editing.places == [(3, 4)]


def test_a_refused_command_can_be_left_and_recalled(editing):
    assert "Cancelled" in editing.press(commands("Oops"), ESC)
    assert last_line(editing.press(key.PROMPT, UP)) == "> Oops_"


def test_a_file_that_will_not_open_shows_its_problems_and_then_the_prompt(editing):
    Path("bad.txt").write_text("Square s 1 1\nOops")
    assert "bad.txt:2: error:" in editing.press(commands("open bad.txt"))
    editing.press(commands("open bad.txt"), ESC, answer(" --skip-bad-lines"))
    assert editing.places == [(1, 1)]


@pytest.mark.parametrize("before", ["", key.PROMPT])
def test_pasted_lines_are_commands_and_never_keys(editing, before):
    lines = pasted("Square a 1 1", "Sqare b 2 2", "Circle c 10 10")
    assert "Line 2 not done" in editing.press(before, lines, ENTER)
    assert editing.places == [(1, 1), (10, 10)]
    assert list(Path().iterdir()) == []


def test_pasted_lines_after_quit_are_not_run(editing):
    editing.press()
    editing.press(pasted("save", "quit", "Square t 2 2", "save"), ENTER)
    assert editing.editor.commands.finished
    assert "Square" not in Path("mine.txt").read_text()


# Building quickly


@pytest.fixture
def tutorial_table(editing):
    """The board that is saved by typing the keys that the tutorial shows."""
    steps = [row[43:] for row in editing.press(key.TUTORIAL).splitlines()[2:22]]
    keys = []
    for word in " ".join(step for step in steps if step.startswith("   ")).split():
        name, _, times = word.partition("*")
        keys += [NAMED.get(name, name)] * int(times or 1)
    assert len([key.TUTORIAL, *keys]) <= 60
    assert "Saved mine.txt" in editing.press(*keys)
    return board(Path("mine.txt").read_text())


def test_the_tutorial_builds_a_table_whose_first_launch_goes_upstairs(tutorial_table):
    assert hints(tutorial_table) == []
    assert len(tutorial_table.platforms) == 2
    assert sum("Flipper" in gizmo.kind for gizmo in tutorial_table.gizmos) == 4
    assert {g.bank for g in tutorial_table.gizmos if g.kind == "Target"} == {"A"}
    hits = run(Preview(tutorial_table).simulation, 5).scoreboard.hits
    assert hits["Transporter1"]
    assert any(hits[gizmo.name] for gizmo in tutorial_table.contents("Platform1"))


def test_a_game_on_the_tutorials_table_comes_to_an_end(tutorial_table):
    assert Game(tutorial_table, 0).match.over


@pytest.mark.slow
def test_a_few_games_hit_every_part_of_the_tutorials_table(tutorial_table):
    games = [Game(tutorial_table, seed) for seed in range(6)]
    assert all(game.match.over for game in games)
    hit = {name for game in games for name, n in game.sim.scoreboard.hits.items() if n}
    parts = [g for g in tutorial_table.gizmos if g.kind not in ("Square", "Triangle")]
    assert {gizmo.name for gizmo in parts} <= hit


def test_every_key_and_step_fits_the_panel(editing):
    screen = editing.press()
    assert all(f"{button.key} {button.text}" in screen for button in buttons())
    screen = editing.press(key.TUTORIAL)
    assert all(text in screen for step in TUTORIAL.items() for text in step)


def test_the_table_needs_an_empty_platform_and_is_one_step_to_undo(editing):
    assert "needs an empty platform" in editing.press(key.LAY_TABLE * 2)
    assert "(new)" in editing.press(key.UNDO)


def test_a_row_follows_the_cursor_and_a_row_of_triangles_its_slope(editing):
    assert "overlaps" in editing.press(key.ADD_TRIANGLE, key.LAY_ROW, RIGHT * 2, LEFT)
    screen = editing.press(LEFT * 4, key.ADD_LEFT_FLIPPER, key.LAY_ROW, UP, ESC)
    assert "row is done" in screen
    screen = editing.press(LEFT * 3, key.LAY_ROW, LEFT, key.SHOW_PATH)
    assert "Dots show" in screen  # Any other key ends the row too, and is obeyed.
    triangles, flippers = [(10, 10), (11, 9), (12, 8)], [(8, 8), (8, 6), (5, 6), (3, 6)]
    assert editing.places == triangles + flippers


def test_a_row_is_one_step_to_undo_and_to_redo(editing):
    editing.press(key.ADD_SQUARE, key.LAY_ROW, RIGHT * 3, LEFT, DOWN, key.UNDO)
    assert editing.places == [(10, 10)]
    editing.press(key.REDO)
    assert len(editing.places) == 5


def test_copy_and_mirror_by_key(editing):
    editing.press(key.ADD_CIRCLE, key.COPY, RIGHT * 2, UP, ENTER, answer("2"))
    assert "overlaps" in editing.press((key.MIRROR + ENTER) * 2)
    assert editing.places == [(10, 10), (12, 9), (14, 8), (7, 9)]


def test_a_target_joins_the_bank_next_to_it_or_starts_one(editing):
    for step in "", RIGHT, RIGHT * 2, DOWN:
        editing.press(step, key.ADD_TARGET)
    assert [target.bank for target in editing.board.gizmos] == list("AABB")


# Seeing why


def test_only_the_platform_being_edited_is_solid():
    editing = Editing(
        "Platform attic 1 1 9 9 1\nCircle under 2 5\nSquare own 4 5 PLATFORM=attic"
    )
    for keys, dim in ("", "[]"), (TAB, "()"):
        editing.press(keys)
        cells = [editing.terminal.canvas.rows[6][column] for column in (5, 6, 9, 10)]
        assert "".join(character for character, _ in cells) == "()[]"
        assert "".join(character for character, style in cells if "dim" in style) == dim


def test_connected_transporters_show_matching_labels():
    lines = [f"Transporter t{x} {x} 0" for x in range(6)]
    lines += ["Connect t0 t2", "Connect t1 t3", "Connect t4 t2"]
    assert Editing("\n".join(lines)).press().splitlines()[1][1:13] == "@1@21>2>@1@@"


def test_the_path_follows_each_edit(editing):
    def under_the_ball(screen):
        return "".join(row[22] for row in screen.splitlines()[12:21])

    assert under_the_ball(editing.press(key.ADD_BALL, key.SHOW_PATH)) == "." * 9
    path = under_the_ball(editing.press(DOWN * 4, key.ADD_SQUARE))
    assert (path[:3], path[4:]) == ("...", " " * 5)
    assert "." not in under_the_ball(editing.press(key.SHOW_PATH))


def step_that_raises(monkeypatch, error):
    def step(_):
        raise error

    monkeypatch.setattr(Simulation, "step", step)


def test_a_path_with_too_many_collisions_stops_and_says_so(editing, monkeypatch):
    step_that_raises(monkeypatch, BoardError("too many collisions in one step"))
    screen = editing.press(key.ADD_BALL, key.SHOW_PATH)
    assert "The path stops: too many collisions in one step" in screen
    monkeypatch.undo()
    assert "Added Square1" in editing.press(DOWN * 4, key.ADD_SQUARE)
    assert editing.press().splitlines()[13][22] == "."
    assert (len(editing.board.balls), editing.places) == (1, [(10, 14)])


def test_any_other_fault_in_the_path_goes_up_to_be_rescued(editing, monkeypatch):
    step_that_raises(monkeypatch, ZeroDivisionError())
    with pytest.raises(ZeroDivisionError):
        editing.press(key.ADD_BALL, key.SHOW_PATH)


def test_the_hint_is_for_the_thing_under_the_cursor_and_info_lists_all(editing):
    assert "Hint: the board has no ball" in editing.press()
    screen = editing.press(key.ADD_LEFT_FLIPPER)
    assert "Hint (i lists 2): nothing moves LeftFlipper" in screen
    assert "Hint (i lists 2): the board has no ball" in editing.press(LEFT)
    assert "Hint: nothing moves LeftFlipper" in editing.press(key.INFO)
    screen = editing.press(key.ADD_BALL, RIGHT, key.BIND_KEY, "z", ENTER)
    assert "Key z works" in screen and "Hint" not in screen


def test_clearing_a_gizmos_properties_leaves_its_kind_alone(editing):
    editing.press(commands("Target t 10 10 SCORE=5"))
    editing.press(key.SET_VALUES, key.CLEAR_LINE, answer("BANK=a"))
    target = editing.editor.document.board.find("t")
    assert (target.kind, target.properties) == (
        "Target",
        {"KIND": "target", "BANK": "a"},
    )


def test_a_property_that_is_ignored_stays_among_the_hints(editing):
    assert "is ignored" in editing.press(
        key.ADD_BALL, commands("Circle c 3 3 KICK=500")
    )
    screen = editing.press(key.UNDO, key.REDO)
    assert "Hint: Circle c ignores KICK='500'; give a speed" in screen


# A student's kinds


@pytest.fixture
def new_kind():
    """Return a way to add a kind of gizmo, until the test ends."""
    before = dict(KINDS)
    yield lambda name, parent=Square, **members: kind(type(name, (parent,), members))
    KINDS.clear()
    KINDS.update(before)


def test_kinds_that_the_palette_has_no_key_for_are_added_by_name(new_kind):
    for number in range(20):
        new_kind(f"Invention{number}")
    editing = Editing()
    assert "+ 16 more..." in editing.press()
    assert "Invention19" in editing.press(key.ADD_BY_NAME)
    assert "Added Invention191" in editing.press(key.ADD_BY_NAME, answer("invention19"))
    screen = editing.press(key.ADD_BY_NAME, answer("nothing"))
    assert "no kind of gizmo is called 'nothing'" in screen


def test_what_the_editor_reads_from_a_kind_may_be_a_property(new_kind):
    members = {"glyph": "L!", "editor_tip": "Hit it.", "arguments": ("x", "y")}
    members |= {"stretches": False}
    new_kind("Lamp", **{n: property(lambda _, v=v: v) for n, v in members.items()})
    editing = Editing()
    assert "L! Lamp" in editing.press()
    assert "Added Lamp1. Hit it." in editing.press(key.ADD_BY_NAME, answer("lamp"))


def test_a_kind_whose_size_is_a_property_is_placed_at_that_size(new_kind):
    class Pit(Absorber):
        size = property(lambda self: 3)
        stretches = False

    new_kind("Pit", Pit)
    editing = Editing()
    assert "Added Pit1" in editing.press(key.ADD_BY_NAME, answer("pit"))
    assert editing.board.find("Pit1").numbers() == (10, 10, 13, 13)


def test_a_transporter_with_a_glyph_of_its_own_has_its_label(new_kind):
    new_kind("Hole", Transporter, glyph="WH")
    editing = Editing("Hole h 0 0\nTransporter t 1 0\nConnect h t")
    assert editing.press().splitlines()[1][1:5] == "W11>"


def test_a_glyph_that_needs_a_property_does_not_stop_the_editor(new_kind):
    new_kind("Letter", glyph=property(lambda self: self.get("TEXT")[0] * 2))
    assert "?? Letter" in Editing().press()
