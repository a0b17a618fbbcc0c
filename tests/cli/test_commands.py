"""The command line, as a script sees it."""

import json
import os
import signal
import subprocess
import sys

import pytest
from pty_session import CTRL_C, ROOT, Session

from gizmoball.boardfile.locate import Source
from gizmoball.cli.menu import pick

COMMAND = [sys.executable, "-m", "gizmoball"]
GOOD = """\
Platform attic 10 2 6 6 1
Friction 0 0
LeftFlipper LF 2 2
Absorber A 0 19 20 20
Square S1 12 7 PLATFORM=attic SCORE=30
Ball held 5 19.5 0 0
Ball B 12.5 3 0 0 PLATFORM=attic
KeyConnect key 32 down LF
"""
BAD = "Square S 1 1\nSqare T 2 2\nCircle C 1 1\n"


@pytest.fixture
def gizmoball(tmp_path):
    (tmp_path / "good.txt").write_text(GOOD)
    (tmp_path / "bad.txt").write_text(BAD)

    def call(words, typed="", env=(), **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            COMMAND + words.split(),
            input=typed,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT), **dict(env)},
            **options,
        )
        assert "Traceback" not in done.stderr
        assert "internal error" not in done.stderr
        return done

    return call


def frames(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_has_the_promised_names_and_values(gizmoball):
    (frame,) = frames(gizmoball("run good.txt --seconds 0.1 --json"))
    still = {"x": 19.75, "y": 19.75, "vx": 0, "vy": 0}
    falling = {"x": 12.5, "y": pytest.approx(3.125), "vx": 0, "vy": pytest.approx(2.5)}
    assert frame == {
        "time": 0.1,
        "balls": [
            {"name": "held", "platform": None, **still, "held_by": "A"},
            {"name": "B", "platform": "attic", **falling, "held_by": None},
        ],
        "flippers": {"LF": 0},
        "hits": {"LF": 0, "A": 0, "S1": 0},
        "score": 0,
        "multiplier": 1,
        "down": [],
    }


def test_every_prints_the_start_each_interval_and_the_end(gizmoball):
    keys = "--key 0.2:space:down --key 0.5:32:down"
    seen = frames(gizmoball(f"run good.txt --seconds 0.6 --every 0.25 {keys} --json"))
    assert [frame["time"] for frame in seen] == [0, 0.25, 0.5, 0.6]
    assert [frame["flippers"]["LF"] for frame in seen] == [0, 54, 90, 0]
    assert (seen[-1]["hits"]["S1"], seen[-1]["score"]) == (1, 30)


def test_the_seed_decides_the_game_in_any_process(gizmoball):
    def output(seed, salt):
        env = {"PYTHONHASHSEED": salt}
        return gizmoball(f"run tower --seconds 60 --json --seed {seed}", env=env).stdout

    assert output(1, "1") == output(1, "2") != output(2, "1")


def test_run_prints_a_picture_and_a_summary(gizmoball):
    text = gizmoball("run good.txt --seconds 1").stdout
    assert "+-attic------+" in text
    assert "Score 30 from 1 hit" in text
    assert "Ball held at 19.75 19.75, held by A" in text


def test_show_has_each_platform_and_a_legend(gizmoball):
    text = gizmoball("show good.txt").stdout
    assert "Platform default: level 0" in text
    assert "Platform attic: level 1, 6 by 6 at 10 2" in text
    assert "==   Absorber (1)" in text
    assert "Key space: left flipper" in text


def test_check_goes_through_every_file(gizmoball):
    done = gizmoball("check bad.txt missing.txt good.txt")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "good.txt: 3 gizmos, 2 balls, 2 platforms, 1 connection",
        "",
        "file         verdict   errors  warnings",
        "bad.txt      refused        2         0",
        "missing.txt  refused        1         0",
        "good.txt     ok             0         0",
        "3 files: 1 ok, 0 with warnings, 2 refused",
    ]
    assert "bad.txt:2: error: unknown command 'Sqare'; did you mean" in done.stderr
    assert "bad.txt:3: error: Circle C overlaps Square S" in done.stderr
    assert "missing.txt: error: cannot read it" in done.stderr


def test_check_of_one_file_has_no_table(gizmoball):
    done = gizmoball("check good.txt")
    assert done.stdout == "good.txt: 3 gizmos, 2 balls, 2 platforms, 1 connection\n"


@pytest.mark.parametrize(
    ("flags", "verdicts", "status"),
    [
        ("", ["ok", "refused"], 1),
        ("--strict", ["warnings", "refused"], 1),
        ("--skip-bad-lines", ["ok", "warnings"], 0),
        ("--skip-bad-lines --strict", ["warnings", "warnings"], 1),
    ],
)
def test_the_table_and_the_json_give_one_verdict(gizmoball, flags, verdicts, status):
    plain = gizmoball(f"check good.txt bad.txt {flags}")
    data = gizmoball(f"check good.txt bad.txt {flags} --json")
    assert [row.split()[1] for row in plain.stdout.splitlines()[-3:-1]] == verdicts
    assert [json.loads(x)["verdict"] for x in data.stdout.splitlines()] == verdicts
    assert (plain.returncode, data.returncode, data.stderr) == (status, status, "")


def test_a_problem_that_repeats_is_folded_for_a_person_but_not_in_json(
    gizmoball, tmp_path
):
    (tmp_path / "b").write_text("Square S 1 1\n" + "Color S red\n" * 7 + "Rotate")
    first, second, _ = gizmoball("check b").stderr.splitlines()
    assert first.startswith("b:2: error: unknown command 'Color';")
    assert first.endswith(" (on 7 lines: 2, 3, 4, 5, 6, ...)")
    assert second == "b:9: error: too few words (name missing); write: Rotate name"
    found, missing = map(json.loads, gizmoball("check --json b c").stdout.splitlines())
    assert list(found) == ["file", "verdict", "problems"] and found["file"] == "b"
    assert [problem["line"] for problem in found["problems"]] == list(range(2, 10))
    assert found["problems"][-1] == {
        "line": 9,
        "level": "error",
        "message": "too few words (name missing); write: Rotate name",
    }
    assert (missing["verdict"], missing["problems"][0]["line"]) == ("refused", 0)


@pytest.mark.parametrize("words", ["show", "check", "run --seconds 1", "edit"])
def test_bad_lines_stop_a_load_unless_they_are_skipped(gizmoball, words):
    refused = gizmoball(f"{words} bad.txt")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "--skip-bad-lines" in refused.stderr
    skipped = gizmoball(f"--skip-bad-lines {words} bad.txt")
    assert skipped.returncode == 0
    assert "skipped 2 bad lines" in skipped.stderr


@pytest.mark.parametrize(
    "flags",
    ["", "--seconds -1", "--seconds nan", "--seconds 1e9", "--seconds 1 --every 0"]
    + [
        f"--seconds 1 --key {key}" for key in ("1:space", "1:zz:up", "x:q:up", "1:q:in")
    ],
)
def test_bad_arguments_give_status_2(gizmoball, flags):
    done = gizmoball(f"run good.txt {flags}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "error:" in done.stderr


@pytest.mark.parametrize("command", ["", "play", "edit", "show", "check", "run"])
def test_every_command_has_help(gizmoball, command):
    done = gizmoball(f"{command} --help")
    assert done.returncode == 0
    assert done.stdout.startswith(f"usage: gizmoball {command}")
    assert gizmoball(f"help {command}").stdout == done.stdout


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("shwo tower", "did you mean 'show'?"),
        ("show clasic", "did you mean 'classic'?"),
        ("run good.txt --seconds 1 --key 0:1:down", "no use for key number 1"),
    ],
)
def test_a_slip_gets_a_hint(gizmoball, words, hint):
    assert hint in gizmoball(words).stderr


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_for_the_editor_may_have_any_line_ending(gizmoball, tmp_path, ending):
    script = ending.join(["\ufeffSquare a 1 1", "Circle b 2 2", "save"])
    assert gizmoball("edit new.txt", typed=script, encoding="utf-8").returncode == 0
    assert "Square a 1 1\nCircle b 2 2\n" in (tmp_path / "new.txt").read_text()


def test_playing_without_a_terminal_points_to_run(gizmoball):
    done = gizmoball("good.txt")
    assert done.returncode == 2
    assert "gizmoball run BOARD" in done.stderr


def test_the_menu_describes_each_board_and_explains_a_slip(gizmoball):
    done = gizmoball("", typed="99\n")
    assert done.returncode == 0
    for path in (ROOT / "boards").glob("*.txt"):
        assert path.read_text().splitlines()[0].lstrip("# ") in done.stdout
    assert "'99' is not a choice" in done.stderr


def test_a_file_never_sends_control_codes(gizmoball, tmp_path):
    text = (
        "# \x1b[2J\nSquare \x1b[31m 1 1\n\x9b0m\nSquare S 2 2 COLOR=\x07\nRotate \x1b"
    )
    (tmp_path / "odd.txt").write_text(text, encoding="utf-8")
    done = gizmoball("show odd.txt --skip-bad-lines")
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_a_name_prints_even_where_only_ascii_can(gizmoball, tmp_path):
    (tmp_path / "odd.txt").write_text("Ball b\xe9 1 1 0 0", encoding="utf-8")
    done = gizmoball("run odd.txt --seconds 0", env={"PYTHONIOENCODING": "ascii"})
    assert "Ball b\\xe9 at" in done.stdout


@pytest.mark.parametrize("words", ["show good.txt", "run tower --seconds 9", "--help"])
def test_a_closed_pipe_ends_quietly(gizmoball, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = gizmoball(words, stdout=writer)
    os.close(writer)
    assert done.stderr == ""


def test_a_long_run_shows_progress_and_stops_at_ctrl_c():
    with Session("-m", "gizmoball", "run", "tower", "--seconds", "1e6") as session:
        session.wait_for("of 1,000,000 s")
        session.send(CTRL_C)
        assert session.finish() == 128 + signal.SIGINT


@pytest.mark.parametrize("path", ["gizmoball", "gizmoball/__main__.py"])
def test_the_package_runs_by_its_path_too(path, tmp_path):
    words = [sys.executable, "-E", ROOT / path, "check", "tower"]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stdout[:6]) == (0, "tower:")


def test_the_menu_lists_the_boards_in_this_folder_and_nothing_else(gizmoball, tmp_path):
    (tmp_path / "notes.txt").write_text("Move along now.\n" * 100_000)
    (tmp_path / "manual.md").write_text("# Manual\n\nFor example:\nSquare S 1 1\n")
    os.mkfifo(tmp_path / "pipe.txt")
    done = gizmoball("", typed="11\n9\n")
    assert (
        "  9  Quit\n\nIn this folder:\n 10  bad.txt\n 11  good.txt\n\n" in done.stdout
    )
    assert "gizmoball run BOARD" in done.stderr  # It went on to play number 11.


@pytest.mark.parametrize("answer", ["Mine", "mine"])
def test_the_menu_takes_a_name_in_any_case(gizmoball, tmp_path, answer):
    (tmp_path / "Mine.txt").write_text(GOOD)
    assert "gizmoball run BOARD" in gizmoball("", typed=f"{answer}\n").stderr


def test_a_number_in_the_menu_comes_before_a_file_of_that_name():
    entries = [Source("2.txt"), Source("a.txt")]
    assert pick("2", entries) == Source("a.txt")


def test_skipping_bad_lines_is_not_advised_to_one_who_is_doing_it(gizmoball, tmp_path):
    platforms = "".join(f"Platform p{n} 0 0 1 1 1\n" for n in range(1001))
    (tmp_path / "big.txt").write_text("Square\n" * 1001 + platforms)
    result = gizmoball("check big.txt --skip-bad-lines")
    assert result.returncode == 1 and "use --skip-bad-lines" not in result.stderr


def test_events_are_printed_in_order_in_place_of_states(gizmoball):
    words = "run good.txt --seconds 0.6 --key 0.25:space:down --events"
    assert frames(gizmoball(f"{words} --json")) == [
        {"time": 0.25, "event": "key", "key": 32, "way": "down"},
        {"time": 0.25, "event": "action", "gizmo": "LF", "cause": "key 32 down"},
        {"time": 0.55, "event": "hit", "gizmo": "S1", "ball": "B"},
    ]
    assert gizmoball(words).stdout.splitlines() == [
        "   0.250  key space down",
        "   0.250  key space down sets off LF",
        "   0.550  B hits S1",
    ]
    assert gizmoball(f"{words} --every 1").returncode == 2


def test_events_say_that_a_ball_hits_the_wall_of_a_platform(gizmoball, tmp_path):
    text = "Platform P 0 0 2 2 1\nBall B 1 1 0 9 PLATFORM=P\nSquare S 5 5\nConnect P S"
    (tmp_path / "b").write_text(text)
    words = "run b --seconds 0.1 --events"
    assert [line[10:] for line in gizmoball(words).stdout.splitlines()] == [
        "B hits the wall of P",
        "the wall of P sets off S",
    ]
    assert frames(gizmoball(f"{words} --json"))[0]["gizmo"] == "P"


SLOPPY = """\
Ball B 1 1 0 0
LeftFlipper F 2 2
Rotate F
Absorber pit 0 19 20 20 DRAIN=yes
Absorber A 0 17 2 18
Platform empty 5 5 2 2 1
Platform reached 5 5 2 2 2
Platform cut_off 5 5 2 2 3
Transporter t 9 9
Transporter u 5 5 PLATFORM=reached
Transporter c 5 5 PLATFORM=cut_off
Connect t u
Connect c u
"""
MENDED = SLOPPY + "Connect t F\nKeyConnect key 32 down A\nConnect u c\n"
NO_WAY_BACK = [
    f"{line}: warning: a ball on Platform {name} can never leave for a drain"
    for line, name in [(7, "reached"), (8, "cut_off")]
]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (
            SLOPPY,
            [
                "2: warning: nothing moves LeftFlipper F",
                "5: warning: nothing fires Absorber A",
                NO_WAY_BACK[0],
                "8: warning: no ball can reach Platform cut_off",
            ],
        ),
        (MENDED, NO_WAY_BACK),
        (MENDED.replace("Connect c u", ""), NO_WAY_BACK[1:]),
        (MENDED + "Connect c t", []),
        (MENDED + "Absorber up 6 6 7 7 DRAIN=yes PLATFORM=cut_off", []),
        (MENDED.replace("DRAIN=yes", "") + "Connect pit pit", []),
        (
            "Ball B 1 1 0 0\nSquare S 3 3 KIND=Targt\nCircle C 4 4 KIND=target\n"
            "Square T 5 5 KIND=Target",
            [
                "2: warning: Square S ignores KIND='targt'",
                "3: warning: Circle C ignores KIND='target'",
            ],
        ),
        ("Square S 1 1", ["1: warning: the board has no ball"]),
        ("Ball B 1 1 0 0 COLOR=x", ["1: warning: COLOR='x' is ignored"]),
    ],
)
def test_strict_checking_warns_by_line_and_fails(gizmoball, tmp_path, text, warnings):
    (tmp_path / "b").write_text(text)
    done = gizmoball("check --strict b")
    assert [line[2:].split(";")[0] for line in done.stderr.splitlines()] == warnings
    assert done.returncode == bool(warnings)
    assert gizmoball("check b").returncode == 0


@pytest.mark.parametrize(
    "line", ["Circle j 5 5 KIND=circle KICK=20", "Kicker j 5 5 KIND=kicker KICK=0"]
)
def test_the_hint_for_a_circle_or_a_kicker_names_kick(gizmoball, tmp_path, line):
    (tmp_path / "b").write_text(f"Ball B 1 1 0 0\n{line}")
    assert "is a kicker if it has a valid KICK=" in gizmoball("check --strict b").stderr


def test_the_shipped_boards_pass_strict_checking(gizmoball):
    names = " ".join(path.stem for path in (ROOT / "boards").glob("*.txt"))
    done = gizmoball(f"check --strict {names}")
    assert (done.returncode, done.stderr) == (0, "")


def test_past_a_thousand_problems_we_stop_or_only_count(gizmoball, tmp_path):
    (tmp_path / "b").write_text("Oops\nSquare\n" * 800 + "Circle C 1 1")
    lines = gizmoball("check b").stderr.splitlines()
    assert ["on 500 lines" in line for line in lines] == [True, True, False]
    assert "more problems" in lines[-1]
    assert len(json.loads(gizmoball("check b --json").stdout)["problems"]) == 1000
    done = gizmoball("check b --skip-bad-lines")
    assert done.stderr.splitlines()[2:] == [
        "b: and 600 more problems",
        "b: skipped 1,600 bad lines",
    ]
    assert done.stdout.startswith("b: 1 gizmo,")
