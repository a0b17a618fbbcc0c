"""The editor's rules, through its typed commands."""

import io
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from game_helpers import (
    assert_sound,
    board,
    game,
    press,
    reloaded,
    run,
    state,
    write_text,
)
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from pty_session import ROOT

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import FIELD
from gizmoball.board.kind_table import KINDS, kind
from gizmoball.board.properties import merged
from gizmoball.boardfile import commands
from gizmoball.boardfile.problems import BoardFile
from gizmoball.editor.commands import Interpreter
from gizmoball.editor.cursor import Cursor
from gizmoball.editor.document import Document
from gizmoball.editor.panel import buttons
from gizmoball.editor.piped import edit_by_lines
from gizmoball.editor.preview import Preview
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation
from gizmoball.physics.geometry import Segment
from gizmoball.render.report import portrait
from gizmoball.render.scene import Scene

START = """\
Platform attic 2 2 8 8 1
Square S 8 8 PLATFORM=attic SCORE=5
LeftFlipper F 12 12
Absorber A 0 19 20 20
Ball B 1.5 1.5 0 0
Connect S F
KeyConnect key 32 down F
"""


def editor(text=START):
    document = Document(BoardFile(board(text)))
    return Interpreter(document, confirm=pytest.fail, skip_bad_lines=False)


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("set S COLOR=red score=6", "SCORE=5", "score=6 COLOR=red"),
        ("unset s score", " SCORE=5", ""),
        ("unset s platform", " PLATFORM=attic", ""),
        ("resize A 5 1", "0 19 20 20", "0 19 5 20"),
        ("resize attic 7 9", "2 2 8 8", "2 2 7 9"),
        ("level attic 7", "8 8 1", "8 8 7"),
        ("velocity B 1 -2.5", "1.5 0 0", "1.5 1 -2.5"),
        ("Move B 5 19.5", "1.5 1.5", "5 19.5"),
        ("disconnect S F", "Connect S F\n", ""),
        ("disconnect key space down F", "KeyConnect key 32 down F\n", ""),
        ("disconnect F", "Connect S F\nKeyConnect key 32 down F\n", ""),
        ("rename f bat", " F", " bat"),
        ("rename S s", " S ", " s "),
        ("rename attic roof", "attic", "roof"),
        (":Move F 0 5  # why", "F 12 12", "F 0 5  # why"),
    ],
)
def test_a_typed_edit(line, old, new):
    typed = editor()
    assert typed.execute(line) == []
    assert write_text(typed.document.board) == write_text(
        board(START.replace(old, new))
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Circle C 13 13", "overlaps LeftFlipper F"),
        ("Circle C 1 1", "Ball B overlaps Circle C"),
        ("Ball C 1.6 1.6 0 0", "overlaps Ball B"),
        ("Move F 9 9 PLATFORM=attic", "outside Platform attic"),
        ("resize attic 3 3", "Square S reaches outside"),
        ("resize S 2 2", "choose an absorber or a platform"),
        ("Circle s 0 0", "taken by Square S"),
        ("disconnect F S", "no such connection"),
        ("disconnect banana 32 down F", "write: disconnect"),
        ("undo", "nothing to undo"),
        ("save", "no file yet"),
        ("open /no/such/file", "cannot read it"),
        ("set S DRAIN", "as NAME=value"),
        ("Connect default S", "called OuterWalls"),
        ("save folder/", "names a folder"),
        ('save "folder/"', "names a folder"),
        ("copy F 3 0 3", "LeftFlipper F4 reaches outside"),
        ("copy B 0.3 0", "overlaps Ball B"),
        ("copy B 1e308 0 2", "not inside the walls"),
        ("copy S 0.5 0", "not a whole number"),
        ("copy S 1 0 0", "a count of 1 or more"),
        ("copy S 1", "write: copy name dx dy [count]"),
        ("copy attic 6 0 2", "Platform attic3 reaches outside"),
        ("copy attic 0 0 1000", "at most 1,000 platforms"),
        ("copy attic 0.5 0", "not a whole number"),
        ("copy OuterWalls 0 0", "cannot be copied"),
        ("mirror A", "overlaps Absorber A"),
        ("mirror OuterWalls", "cannot be copied"),
        ("rename S f", "taken by LeftFlipper F"),
        ("rename attic default", "reserved"),
        ("rename OuterWalls w", "fixed"),
        ("save --standard", "name a file"),
        ("save --base", "name a file"),
        ("save x --base --standard", "one format"),
        ("save x --standard --base", "one format"),
        ("rename nosuch x", "'nosuch'; check the spelling"),
        ("frobnicate", "type help for a list"),
        ("sve", "did you mean 'save'?"),
    ],
)
def test_a_refused_edit_names_the_cause_and_has_no_effect(line, words):
    typed = editor()
    with pytest.raises(BoardError) as refusal:
        typed.execute(line)
    assert words in str(refusal.value)
    assert not typed.document.unsaved
    assert not typed.document.undos


@pytest.mark.parametrize(
    ("start", "line", "added"),
    [
        ("", "copy s 0 -2", "Square S2 8 6 PLATFORM=attic SCORE=5"),
        ("", "copy S 4 0 PLATFORM=default", "Square S2 12 8 SCORE=5"),
        ("", "copy B 0.7 0 2", "Ball B2 2.2 1.5 0 0\nBall B3 2.9 1.5 0 0"),
        (
            "Triangle t9 0 5\nRotate t9\nCircle t11 0 0\n",
            "copy t9 1 1 2",
            "Triangle t10 1 6\nRotate t10\nTriangle t12 2 7\nRotate t12",
        ),
        ("Target t 0 5 BANK=x\n", "copy t 1 0", "Target t2 1 5 BANK=x"),
        ("", "mirror S", "Square S2 3 8 PLATFORM=attic SCORE=5"),
        ("", "mirror B", "Ball B2 18.5 1.5 0 0"),
        ("Ball left1 3 3 2 1\n", "mirror left1", "Ball right1 17 3 -2 1"),
        ("Plunger p 0 5 3 9\n", "mirror p", "Plunger p2 17 5 20 9"),
        ("", "mirror F", "RightFlipper F2 6 12"),
    ],
)
def test_copies_and_mirror_images_are_one_step_to_undo(start, line, added):
    typed = editor(START + start)
    assert typed.execute(line) == []
    assert write_text(typed.document.board) == write_text(board(START + start + added))
    typed.execute("undo")
    assert not typed.document.unsaved


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("name", ["Triangle", "LeftFlipper", "RightFlipper"])
def test_a_mirror_image_plays_as_a_mirror_would_show(name, turns):
    lines = f"Gravity 0\n{name} g 4 9\n" + "Rotate g\n" * turns
    typed = editor(lines + "Ball b 4.4 6.1 0.3 20\nBall c 1.2 9.4 20 1")
    for line in "mirror g", "mirror b", "mirror c", "Connect g g", "Connect g2 g2":
        typed.execute(line)
    b, c, b2, c2 = run(Simulation(typed.document.board), 0.3).balls
    for ball, image in (b, b2), (c, c2):
        assert (20 - image.x, image.y) == pytest.approx((ball.x, ball.y))


@pytest.mark.parametrize(
    "names",
    ["leftover leftover2", "LEFT1 RIGHT1", "wall_left wall_right", "bright bright2"]
    + ["topRight topLeft", "LeftFlipper1 RightFlipper1", "LEFTOVER LEFTOVER2"],
)
def test_a_mirror_image_swaps_left_and_right_as_whole_words(names):
    name, image = names.split()
    typed = editor(f"Square {name} 1 1")
    typed.execute(f"mirror {name}")
    assert [gizmo.name for gizmo in typed.document.board.gizmos] == [name, image]


def test_a_rename_keeps_order_and_comments_and_is_one_step_to_undo():
    text = START + "# Itself.\nConnect attic attic\nConnect attic S  # Walls.\n"
    typed = editor(text.replace("8 8 1", "8 8 1  # Up."))
    before = write_text(typed.document.board)
    typed.execute("rename attic roof")
    assert write_text(typed.document.board) == before.replace("attic", "roof")
    typed.execute("undo")
    assert write_text(typed.document.board) == before


def test_typed_unknown_names_cost_a_bounded_number_of_comparisons(monkeypatch):
    compared = []
    monkeypatch.setattr(commands, "MOST_COMPARISONS", 100)
    monkeypatch.setattr(
        commands, "did_you_mean", lambda _, names: compared.extend(names)
    )
    typed = editor()
    for number in range(200):
        with pytest.raises(BoardError, match="nothing is named"):
            typed.execute(f"Rotate ghost{number}")
    assert 0 < len(compared) <= 100


def test_copies_of_one_item_are_numbered_in_turn():
    typed = editor(START + "Ball held 5 19.5 0 0")
    for _ in range(20):
        typed.execute("copy held 0 0")
    names = [ball.name for ball in typed.document.board.balls[2:]]
    assert names == [f"held{number}" for number in range(2, 22)]


def test_a_warning_about_a_copy_names_the_copy():
    (warning,) = editor("Circle s 5 9").execute("copy s 0 3 PLATFORM=nowhere")
    assert "Circle s2 is on the default platform; create that platform" in warning


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "Delete attic",
            ["Platform attic, and with it 1 gizmo, 1 ball, 1 connection."],
        ),
        ("delete f", ["LeftFlipper F, and with it 2 connections."]),
        ("Delete A", []),
    ],
)
def test_a_deletion_says_what_else_went(line, said):
    typed = editor(START + "Ball up 3 3 0 0 PLATFORM=attic")
    assert typed.execute(line) == [f"Deleted {each}" for each in said]


def path_of(text):
    layout = board(text)
    scene, preview = Scene(layout, [FIELD], 1), Preview(layout)
    canvas = scene.board_picture()
    while not preview.finished:
        preview.draw_more(canvas, scene)
    return canvas.lines()[1:-1]


def test_the_path_of_a_held_ball_is_launched_in_full_and_crosses_platforms():
    rows = path_of(
        "Gravity 60\nFriction 0 0\nPlatform up 0 0 4 4 1\nPlunger p 9 19 10 20\n"
        "Ball b 9.5 19.5 0 0\nTransporter a 9 10\nTransporter z 1 2 PLATFORM=up\n"
        "Connect a z"
    )
    assert "".join(row[20] for row in rows) == " " * 10 + "1" + "." * 8 + "o"
    assert "".join(row[4] for row in rows).rstrip() == ",,,"


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["rename b c"], "c"),
        (["level b 1", "rename b c", "Move c 3 3"], "c"),
        (["Delete b"], "OuterWalls"),
        (["Delete a"], "b"),
        (["open tower"], "OuterWalls"),
    ],
)
def test_the_cursor_keeps_to_its_platform_and_not_one_in_the_same_place(lines, name):
    typed = editor("Platform a 2 2 5 5 1\nPlatform b 2 2 5 5 2")
    cursor = Cursor(typed.document)
    for _ in "ab":
        cursor.next_platform()
    for line in lines:
        typed.execute(line)
    assert cursor.platform.name == name


def test_an_edit_that_changes_one_thing_twice_is_undone_and_redone_whole():
    typed = editor()
    typed.edit("Gravity 1", "Gravity 2")
    typed.execute("undo")
    assert not typed.document.unsaved
    typed.execute("redo")
    assert "Gravity 2\n" in write_text(typed.document.board)


def test_a_new_change_leaves_nothing_to_redo():
    typed = editor()
    for line in "Gravity 1", "undo", "Gravity 2":
        typed.execute(line)
    with pytest.raises(BoardError, match="nothing to redo"):
        typed.execute("redo")


def test_a_game_in_progress_can_be_kept_saved_and_carried_on():
    document = editor(START + "Ball held 3 19.5 0 0\nMove B 5 1").document
    sim = run(Simulation(document.board), 0.5)
    document.keep_balls(sim)
    again = game(write_text(document.board))
    assert state(run(again, 1))[0] == state(run(sim, 1))[0]
    document.undo()
    assert not document.unsaved


def test_a_kept_ball_steps_aside_for_a_flipper_that_was_up():
    document = editor(START + "Move B 12.25 16").document
    sim = Simulation(document.board)
    press(sim, "space")
    run(sim, 0.1).balls[0].y = 13.5
    document.keep_balls(sim)
    assert_sound(game(write_text(document.board)))


# Piped input


@pytest.fixture
def piped(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text("Square old 1 1\n")

    def execute(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        return edit_by_lines(
            Document(BoardFile(board(""))), skip_bad_lines=False
        ), *capsys.readouterr()

    return execute


@pytest.mark.parametrize("quote", "'\"")
def test_a_hash_inside_a_quoted_file_name_starts_no_comment(piped, quote):
    assert piped(f"save {quote}table # 3.txt{quote} # the third", "q")[0] == 0
    assert Path("table # 3.txt").exists()


def test_unset_sets_the_properties_that_end_its_line():
    typed = editor("Square S 1 1 SCORE=5")
    typed.execute("unset S SCORE COLOR=red")
    assert typed.document.board.find("S").properties == {"COLOR": "red"}


def test_a_script_goes_on_past_a_bad_line(piped):
    status, out, err = piped("Square a 1 1", "Circle b 1 1", "", "show", "save new.txt")
    assert status == 1
    assert err.startswith("<stdin>:2: error: Circle b overlaps Square a")
    assert "[]   Square" in out and "Circle" not in out
    assert "Square a 1 1" in Path("new.txt").read_text()
    assert not list(Path().glob("*recovered*"))


@pytest.mark.parametrize("line", ["quit", "open old.txt", "save old.txt"])
def test_without_a_yes_nothing_is_lost(piped, line):
    status, _, err = piped("Square a 1 1", line, "Circle b 2 2")
    assert status == 1
    assert "(y/n)" in err
    assert Path("old.txt").read_text() == "Square old 1 1\n"
    assert "Square a 1 1\nCircle b 2 2" in Path("untitled.recovered.txt").read_text()


def test_a_yes_overwrites_and_discards(piped):
    assert piped("Square a 1 1", "save old.txt", "y", "Delete a", "quit", "Y")[0] == 0
    assert [path.name for path in Path().iterdir()] == ["old.txt"]
    assert "Square a 1 1" in Path("old.txt").read_text()


def test_saving_its_own_file_asks_only_if_skipped_lines_would_go(piped):
    assert piped("open old.txt", "save", "save ./old.txt")[0] == 0
    Path("old.txt").write_text("Oops\n")
    assert piped("open old.txt")[0] == 1
    assert "drops the 1 bad line" in piped("open old.txt --skip-bad-lines", "save")[2]
    assert Path("old.txt").read_text() == "Oops\n"


def test_a_failed_save_keeps_the_work_and_a_recovery_never_overwrites(piped):
    for name in "ab":
        assert "No such file" in piped(f"Square {name} 1 1", "save no/b.txt")[2]
    assert "Square a" in Path("untitled.recovered.txt").read_text()
    assert "Square b" in Path("untitled.recovered2.txt").read_text()


def test_a_file_name_may_have_a_hash_and_still_a_comment(piped):
    assert piped("save table #3.txt # the third", "q")[0] == 0
    assert Path("table #3.txt").exists()


def test_saving_asks_if_the_file_was_changed_by_something_else(tmp_path):
    typed, questions = editor(), []
    typed.confirm = questions.append
    typed.execute(f"save {tmp_path}/b.txt")
    typed.execute("save")
    assert questions == []
    (tmp_path / "b.txt").write_text("Square precious 0 0")
    typed.execute("save")
    assert "changed by something else" in questions[0]


@pytest.mark.parametrize("line", ["Platform #2 0 0 3 3 1", "set S #tag=1"])
def test_no_prompt_can_add_a_word_that_would_be_saved_as_a_comment(line):
    with pytest.raises(BoardError, match="cannot start with #"):
        editor().edit(line)


def test_a_standard_copy_leaves_the_open_board_as_it_was(tmp_path):
    typed, questions = editor("# Mine\nSquare a-b 1 1"), []
    typed.confirm = questions.append
    for line in f"save {tmp_path}/own.txt", "Gravity 3":
        typed.execute(line)
    document, before = typed.document, write_text(typed.document.board)
    assert typed.execute(f"save {tmp_path}/my copy.txt --standard") == [
        "Dropped 1 comment",
        "Renamed Square a-b to a_b",
        f"Saved {tmp_path}/my copy.txt in the standard format",
    ]
    assert (write_text(document.board), document.path.name) == (before, "own.txt")
    assert (document.unsaved, len(document.undos), questions) == (True, 1, [])
    typed.execute(f"save --standard {tmp_path}/own.txt")
    assert "Overwrite" in questions[0]


def test_a_base_copy_lists_what_was_lost_and_leaves_the_open_board_as_it_was():
    typed = editor("Target t 1 1 SCORE=5")
    before = write_text(typed.document.board)
    assert typed.execute("save flat.txt --base") == [
        "Dropped KIND= from t",
        "Dropped SCORE= from t",
        "Changed Target to Square for t",
        "Saved flat.txt in the base format",
    ]
    assert Path("flat.txt").read_text().endswith("\nSquare t 1 1\n")
    assert (write_text(typed.document.board), typed.document.path) == (before, None)


def test_a_base_copy_that_is_refused_writes_nothing(piped):
    status, _, err = piped("open tower", "save old.txt --base", "save new.txt --base")
    assert status == 1 and err.count("has no platforms") == 2 and "(y/n)" not in err
    assert [path.read_text() for path in Path().iterdir()] == ["Square old 1 1\n"]


def test_a_shipped_board_is_saved_as_a_copy(piped):
    assert piped("open tower", "Gravity 3", "save")[0] == 0
    assert "Gravity 3\n" in Path("tower.txt").read_text()


def test_a_shipped_board_that_is_named_by_its_path_is_saved_in_place():
    typed, path = editor(), ROOT / "boards" / "tower.txt"
    typed.execute(f"open {path}")
    assert typed.document.is_own_file(path)


# The design


def test_a_new_kind_of_gizmo_is_one_class(request):
    request.addfinalizer(lambda: KINDS.pop("booster"))

    @kind
    class Booster(Gizmo):
        glyph = "^^"
        usual_points = 99

        def shapes(self):
            return [Segment((self.x, self.y), (self.x + 1, self.y))]

        def hit(self, game, ball):
            ball.vy = -30

    typed = editor("Booster parsed 1 1\nBall B 5.5 9.5 0 0")
    typed.execute("booster placed 5 10")
    layout = typed.document.board
    assert ("-", "^^ Booster") in [(key, label) for _, _, key, label in buttons()]
    assert buttons()[-1].row < 18  # Four rows are left for the chosen item.
    assert portrait(layout)[11] == "|          ^^" + " " * 28 + "|"
    assert "^^   Booster" in portrait(layout)
    sim = run(Simulation(layout), 0.2)
    assert (sim.scoreboard.hits["placed"], sim.scoreboard.score) == (1, 99)
    assert sim.balls[0].vy < -25
    assert board(write_text(layout)).items == layout.items


NAME = st.sampled_from(["a", "b", "c", "S", "F", "A", "B", "attic", "OuterWalls"])
NUMBER = st.integers(0, 12)
WHERE = st.sampled_from(["", "", "PLATFORM=attic", "PLATFORM=a", "PLATFORM=default"])
FORMS = [f"{k} {{0}} {{2}} {{3}} {{4}}" for k in KINDS if not KINDS[k].stretches] + [
    "Absorber {0} {2} {3} 13 13 {4}",
    "Ball {0} {2}.5 {3}.25 {2} -{3} {4}",
    "Platform {0} {2} {3} 7 7 {2}",
    "Move {0} {2} {3} {4}",
    "Rotate {0}",
    "copy {0} 1 {2} 2 {4}",
    "mirror {0}",
    "rename {0} {1}",
    "Delete {0}  # gone",
    "Connect {0} {1}",
    "KeyConnect key 32 down {0}",
    "disconnect {0}",
    "resize {0} {2} {3}",
    "level {0} {2}",
    "velocity {0} {2} {3}",
    "set {0} SCORE={2} {4}",
    "Gravity {2}",
]


def placed(layout):
    """Return the items, less a mistyped PLATFORM=, which may be saved as a comment."""
    return {
        name: replace(item, properties=merged(item.properties, {"PLATFORM": ""}))
        for name, item in layout.items.items()
    }


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.typed = editor()
        self.document = self.typed.document
        self.history, self.place = [self.document.board.snapshot()], 0
        self.played = []  # The boards that have passed the last invariant.

    @rule(
        form=st.sampled_from(FORMS), words=st.tuples(NAME, NAME, NUMBER, NUMBER, WHERE)
    )
    def edit(self, form, words):
        try:
            self.typed.execute(form.format(*words))
        except BoardError:
            return
        if self.document.board.snapshot() != self.history[self.place]:
            self.place += 1
            self.history[self.place :] = [self.document.board.snapshot()]

    @rule(step=st.sampled_from([-1, 1]))
    def undo_or_redo(self, step):
        if 0 <= self.place + step < len(self.history):
            self.typed.execute("undo" if step < 0 else "redo")
            self.place += step

    @invariant()
    def the_board_is_the_one_that_history_says(self):
        assert self.document.board.snapshot() == self.history[self.place]

    @invariant()
    def saving_and_loading_gives_the_same_board_and_game(self):
        before = self.document.board
        if before.snapshot() in self.played:
            return
        self.played.append(before.snapshot())
        after = reloaded(before)
        assert write_text(after) == write_text(before)
        assert (placed(after), after.links) == (placed(before), before.links)
        assert after.settings == before.settings
        games = [Simulation(before), Simulation(after)]
        for sim in games:
            press(sim, "space")
            assert_sound(run(sim, 0.25))
        assert state(games[0]) == state(games[1])


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=40, stateful_step_count=30)
