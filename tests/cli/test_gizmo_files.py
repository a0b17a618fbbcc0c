"""--gizmos: a student's kinds in the student's own file, and the mistakes in one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import in_process
from pty_session import ENTER, PATIENCE, ROOT, Session

from gizmoball.board.kind_table import HOOKS

gizmoball = pytest.fixture(in_process, name="gizmoball")

EXAMPLE = f"--gizmos {ROOT}/docs/my_gizmos.py"
BOARD = ROOT / "docs" / "my_board.txt"
TOP = (
    "from gizmoball.kit import Gizmo, kind\n\n@kind\nclass Wobbly(Gizmo):\n"  # 4 lines.
)
DROP = "Wobbly W 5 10\nConnect OuterWalls W\nBall b 5.5 9.5 0 0\n"


def with_class(gizmoball, body, words="run drop.txt --seconds 2"):
    Path("mine.py").write_text(TOP + "".join(f"    {line}\n" for line in body))
    Path("drop.txt").write_text(DROP)
    return gizmoball(f"--gizmos mine.py {words}")


def refusal(done):
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


# Using it


def test_the_examples_ball_rides_both_lifts_again_and_again(gizmoball):
    done = gizmoball(f"run {BOARD} --seconds 30 --events --json {EXAMPLE}")
    events = map(json.loads, done.stdout.splitlines())
    exits = [each["gizmo"] for each in events if each["event"] == "arrival"]
    assert exits[:6] == ["door", "porch"] * 3


@pytest.mark.parametrize(
    ("words", "typed", "shown"),
    [
        (f"{EXAMPLE} show {BOARD}", "", "Booster"),
        (f"check --strict {BOARD} {EXAMPLE} {EXAMPLE}", "", "7 gizmos"),
        (f"edit {EXAMPLE}", "Lift l 3 3\nshow\nsave l.txt\n", "LL"),
        (EXAMPLE, "q\n", "my_board.txt"),
    ],
    ids=["show", "check", "edit", "menu"],
)
def test_every_command_takes_the_flag(gizmoball, words, typed, shown):
    Path("my_board.txt").write_text("Lift l 3 3\n")
    done = gizmoball(words, typed)
    assert (done.returncode, done.stderr) == (0, "") and shown in done.stdout


def test_the_flag_may_be_repeated_and_loads_the_solutions(gizmoball):
    Path("b.txt").write_text("Brick k 5 10\nLift l 1 1\nBall b 5.5 9 0 0")
    flags = f"{EXAMPLE} --gizmos {ROOT}/tests/solutions/gizmos.py"
    done = gizmoball(f"run b.txt --seconds 9 --json {flags}")
    assert json.loads(done.stdout)["hits"] == {"k": 3, "l": 0}


def test_the_example_plays_on_the_full_screen():
    with Session("-m", "gizmoball", *EXAMPLE.split(), BOARD) as session:
        session.wait_for("Booster")
        session.send("\x03")
        assert session.finish() == 0


def test_a_saved_board_loads_without_its_class_but_says_what_is_missing(gizmoball):
    Path("b.txt").write_text("Square s 3 3 KIND=booster")
    done = gizmoball("show b.txt")
    assert done.returncode == 0
    assert "b.txt:1: warning: KIND='booster'" in done.stderr
    assert "--gizmos" in done.stderr
    assert gizmoball(f"show b.txt {EXAMPLE}").stderr == ""


def test_a_kind_keeps_its_parents_rules_and_reads_a_name_in_any_case(gizmoball):
    Path("mine.py").write_text(
        "from gizmoball.kit import *\n@kind\nclass Pig(Target):\n"
        "    property_rules = {'limit': one_of('a')}\n"
        "    def act(self, game): assert self.valid_property('limit') == 'a'\n"
    )
    Path("b.txt").write_text(
        "Pig p 1 1 SCORE=5 BANK=b KICK=9 LIMIT=a\nPig q 2 2 SCORE=x LIMIT=b\n"
        "KeyConnect key 32 down p"
    )
    done = gizmoball("--gizmos mine.py run b.txt --seconds 1 --key 0:space:down")
    assert done.returncode == 0
    assert [line[:7] for line in done.stderr.splitlines()] == ["b.txt:2"] * 2


def test_a_lift_that_is_not_loaded_may_still_reach_its_floor(gizmoball):
    text = "Ball b 1 1 0 0\nPlatform p 5 5 5 5 1\nCircle top 6 6 PLATFORM=p\n"
    Path("b.txt").write_text(text + "Square lift 3 3 KIND=lift\n")
    assert "no ball can reach" in gizmoball("check --strict b.txt").stderr
    Path("b.txt").write_text(text + "Square lift 3 3 KIND=lift\nConnect lift top")
    assert "no ball can reach" not in gizmoball("check --strict b.txt").stderr


def test_no_file_in_a_folder_of_boards_is_run_without_the_flag():
    for name in "booster", "json", "argparse", "random", "difflib", "my_gizmos":
        Path(f"{name}.py").write_text("open('ran', 'w')\n")
    Path("b.txt").write_text("Square s 3 3 KIND=booster\n# --gizmos booster.py")
    done = subprocess.run(
        [sys.executable, "-m", "gizmoball", "check", "."],
        capture_output=True,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        timeout=PATIENCE,
    )
    assert done.returncode == 0 and not Path("ran").exists()


def test_a_class_that_is_added_to_kinds_py_still_works_and_is_blamed():
    shutil.copytree(ROOT / "gizmoball", "gizmoball")
    with open("gizmoball/board/kinds.py", "a") as kinds:
        kinds.write(
            "@kind\nclass Wobbly(Gizmo):\n"
            "    property_rules = {'A': number_from(1, 2, 'it'), 'B': one_of('b')}\n"
            "    def hit(self, game: Game, ball: Ball): game.trigger(Transporter)\n"
        )
    Path("drop.txt").write_text(DROP)
    words = [sys.executable, "-m", "gizmoball", "run", "drop.txt", "--seconds", "1"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    assert "kinds.py:" in refusal(done)
    assert "in Wobbly.hit: give game.trigger a gizmo's name" in done.stderr


# Mistakes in the file


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\nclass A(:\n", "mine.py:2: error: "),
        ("x = 1\n\ny = 1 / 0\n", "mine.py:3: error: ZeroDivisionError"),
        ("\nimport nothing_here\n", "mine.py:2: error: ModuleNotFoundError"),
        ("open('nothing here')\n", "mine.py:1: error: FileNotFoundError"),
        (
            "import sys\nsys.exit()\n",
            "mine.py:2: error: SystemExit; a gizmo file must not",
        ),
        ("class A(Target): pass\n", "from gizmoball.kit import Target"),
        (TOP.replace("@kind", "") + "    pass", "put @kind on the line above"),
        ("", "mine.py adds no kind"),
        (TOP.replace("(Gizmo)", "") + "    pass", "needs a class that extends Gizmo"),
        ("\xe9 = '\udce9'\n", "mine.py"),
        ("x = 1\0\n", "mine.py"),
    ],
)
def test_a_file_that_does_not_load_is_the_students_to_mend(gizmoball, text, message):
    Path("mine.py").write_text(text, "utf-8", "surrogateescape")
    assert message in refusal(gizmoball("--gizmos mine.py show good.txt"))


@pytest.mark.parametrize("name", ["missing.py", "."])
def test_a_file_that_cannot_be_read_is_named(gizmoball, name):
    assert f"cannot read {name}: " in refusal(
        gizmoball(f"--gizmos {name} show good.txt")
    )


def test_a_file_as_notepad_saves_it_loads(gizmoball):
    text = (ROOT / "docs" / "my_gizmos.py").read_text().replace("\n", "\r\n")
    Path("mine.py.txt").write_bytes(text.encode("utf-8-sig"))
    assert gizmoball(f"--gizmos mine.py.txt check {BOARD}").returncode == 0


@pytest.mark.parametrize(
    "name", ["Square", "TARGET", "Ball", "Move", "Gravity", "Mirror", "Save", "Exit"]
)
def test_a_name_that_is_taken_is_refused(gizmoball, name):
    Path("mine.py").write_text(TOP.replace("Wobbly", name) + "    pass")
    message = refusal(gizmoball("--gizmos mine.py show good.txt"))
    assert message.startswith(("mine.py:3:", "mine.py:4:"))
    assert name in message and "choose another" in message


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("parameters", ["", "self, a, b, c"])
def test_every_hooks_parameters_are_checked_before_any_use(gizmoball, hook, parameters):
    body = ["glyph = '!!'", f"def {hook}({parameters}): pass"]
    message = refusal(with_class(gizmoball, body, "show good.txt"))
    assert message.startswith(f"mine.py:6: error: the game cannot call Wobbly.{hook}")
    assert f"write `def {hook}(self" in message


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("width = 3", "set size"),
        ("height = 2", "set size"),
        ("x = 5", "choose another name"),
        ("blocks = False", "def blocks(self, game, ball):"),
        ("picture = ['<>']", "def picture(self, scale):"),
        ("def picture(self, scale): return '<>'", "list of strings"),
        ("def picture(self, scale): pass", "list of strings"),
        ("def picture(self, scale): return [3]", "list of strings"),
        ("def colour(self): return 'red'", "@property"),
        ("def shapes(self): pass", "what it returns"),
        ("def __init__(self): pass", "needs no __init__"),
        ("glyph = 3", "two characters"),
        ("usual_points = 'lots'", "what that class sets"),
        ("size = (2, 1)", "one whole number"),
        ("size = 1.5", "one whole number"),
        ("usual_colour = 'pink'", "one of red, green"),
        ("def hit(self, game, ball): ball.vy = '30'", "finite numbers"),
        ("def hit(self, game, ball): ball.vx = float('nan')", "finite numbers"),
    ],
)
def test_a_slip_in_a_class_names_it_and_says_what_to_do(gizmoball, line, advice):
    message = refusal(with_class(gizmoball, [line]))
    assert message.startswith(("mine.py:3: error:", "mine.py:4: error:"))
    assert "Wobbly" in message and advice in message


@pytest.mark.parametrize(
    "line", ["size = 3", "tick = 0", "def hit(self, *all): pass", "left = width2 = 3"]
)
def test_what_is_no_slip_is_let_be(gizmoball, line):
    assert with_class(gizmoball, [line]).returncode == 0


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("self.x += 1", "call game.move"),
        ("self.platform = 'attic'", "call game.transport"),
        ("game.send(self, self)", "for a gizmo, call game.transport"),
        ("game.after(1, self.tick, game)", "rename its method tick"),
        ("game.after(1, self.act)", "the arguments of act"),
        ("game.remove(self.name)", "a gizmo, like self"),
        ("game.remove(ball)", "a gizmo, like self"),
        ("self.turns += 1", "choose another name"),
        ("self.colour = 'red'", "override that @property"),
        ("game.after(1, lambda: self.act(game))", "one of its methods"),
        ("game.after(1, self.act(game))", "one of its methods"),
        ("game.after(1, [].append, 1)", "one of its methods"),
        ("game.after(1, self.act, lambda: game)", "no lambda"),
        ("game.trigger(self)", "like self.name"),
        ("game.trigger('nobody')", "a gizmo's name"),
        ("game.count_hit(self, ball)", "like self.name"),
        ("game.count_hit('nobody', ball)", "a gizmo's name"),
        ("game.count_hit(ball.name, ball)", "a gizmo's name"),
        ("game.move(self, 1.5, 2)", "whole numbers"),
        ("game.push(ball, float('nan'), 0)", "finite numbers"),
        ("game.multiplier = 2", "cannot assign to game.multiplier"),
        ("game.time = 0", "cannot assign to game.time"),
        ("game.launch(ball, (0, -9))", "a ball that is held"),
        ("game.send(ball, self) or game.launch(ball, (0, '9'))", "finite numbers"),
        ("exit()", "must not exit"),
        ("raise SystemExit(0)", "must not exit"),
        ("game.swing(self)", "a flipper"),
        ("game.hold(self, ball, self.centre)", "a ball first"),
        ("ball.vy = speed", "NameError: name 'speed' is not defined; mend that line"),
        ("raise ValueError('\\x1b[2J')", "ValueError: \\x1b[2J"),
    ],
)
def test_a_slip_in_a_hook_gives_its_line_and_what_to_do(gizmoball, slip, advice):
    body = ["def hit(self, game, ball):", f"    {slip}"]
    first, quoted = refusal(with_class(gizmoball, body)).splitlines()
    assert first.startswith("mine.py:6: error: in Wobbly.hit: ") and advice in first
    assert quoted.strip() == slip


@pytest.mark.parametrize("hook", ["tick", "blocks", "enter", "while_inside", "act"])
def test_a_slip_names_the_right_method_whichever_hook_it_is_in(gizmoball, hook):
    body = [
        "def blocks(*_): return False",
        f"def {hook}(self, game, *_): game.trigger(1)",
    ]
    message = refusal(with_class(gizmoball, body))
    assert message.startswith(f"mine.py:6: error: in Wobbly.{hook}: give game.trigger")


def test_a_slip_in_a_timer_names_the_method_that_it_is_in(gizmoball):
    body = ["def hit(self, game, ball): game.after(0.1, self.burn, game)"]
    body += ["def burn(self, game): game.trigger(self)"]
    message = refusal(with_class(gizmoball, body))
    assert message.startswith("mine.py:6: error: in Wobbly.burn: give game.trigger")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("game.after(0, game.trigger, self)", "like self.name"),
        ("ball.x = ''", "values"),
    ],
)
def test_a_slip_that_shows_only_later_still_points_to_the_file(gizmoball, slip, advice):
    message = refusal(with_class(gizmoball, [f"def hit(self, game, ball): {slip}"]))
    assert "mine.py" in message and advice in message


@pytest.mark.parametrize(
    "methods",
    [
        ["def tick(self, game): self.spoil(*game.balls_near(self, 30))"],
        [
            "def blocks(*_): return False",  # So the ball reaches a wall's trigger.
            "def act(self, game): self.spoil(*game.balls_near(self, 30))",
        ],
        ["def hit(self, game, ball): game.after(0.1, self.spoil, ball)"],
        [
            "def catches(*_): return True",
            "def catch(self, game, ball): game.send(ball, self); self.spoil(ball)",
        ],
    ],
    ids=["tick", "act", "timer", "catch"],
)
def test_no_method_can_quietly_make_a_velocity_not_a_number(gizmoball, methods):
    body = [*methods, "def spoil(self, ball): ball.vx = float('nan')"]
    message = refusal(with_class(gizmoball, body))
    assert "mine.py" in message and "finite numbers, not nan" in message


def test_nor_can_a_hit_do_that_to_another_ball(gizmoball):
    Path("two.txt").write_text("Wobbly W 5 10\nBall b 5.5 9.5 0 0\nBall c 15 1 0 0")
    body = ["def hit(self, game, _): game.balls_near(self, 30)[1].vx = float('nan')"]
    message = refusal(with_class(gizmoball, body, "run two.txt --seconds 0.3"))
    assert "mine.py" in message and "finite numbers, not nan" in message


@pytest.mark.parametrize(
    ("slip", "error"), [("1 / 0", b"ZeroDivisionError"), ("exit()", b"SystemExit")]
)
def test_a_mistake_in_play_restores_the_terminal_and_loses_no_edit(
    tmp_path, slip, error
):
    (tmp_path / "mine.py").write_text(TOP + f"    def tick(self, game): {slip}\n")
    words = "-m", "gizmoball", "edit", "b.txt", "--gizmos", "mine.py"
    with Session(*words, cwd=tmp_path) as session:
        session.wait_for("b.txt")
        session.send(":Wobbly w 3 3" + ENTER + "\x12")  # Ctrl-R plays.
        assert session.finish() == 1
        after = session.output.rpartition(b"\x1b[?1049l")[2]
        assert b"mine.py:5: error: in Wobbly.tick: " + error in after
    assert "Square w 3 3 KIND=wobbly" in (tmp_path / "b.recovered.txt").read_text()
