"""The command line, as a script sees it."""

import json
import os
import re

import pytest
from command_line import in_process
from pty_session import ROOT, Session

from gizmoball import __version__
from gizmoball.boardfile.locate import Source, shipped
from gizmoball.cli.menu import pick

gizmoball = pytest.fixture(in_process, name="gizmoball")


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


def test_the_seed_decides_the_game(gizmoball, tmp_path):
    exits = "".join(f"Transporter e{x} {x} 9\nConnect t e{x}\n" for x in range(20))
    (tmp_path / "b").write_text(f"Transporter t 1 2\nBall B 1.5 1.5 0 9\n{exits}")

    def output(seed):
        return frames(gizmoball(f"run b --seconds 0.1 --json --seed {seed}"))

    assert output(1) == output(1) != output(2)


def test_run_prints_a_picture_and_a_summary(gizmoball):
    text = gizmoball("run good.txt --seconds 1").stdout
    assert "attic" in text.split("Score")[0]
    assert "Score 30 from 1 hit" in text
    assert "Ball held at 19.75 19.75, held by A" in text


def test_show_has_each_platform_and_a_legend(gizmoball):
    text = gizmoball("show good.txt").stdout
    assert "Platform default: level 0" in text
    assert "Platform attic: level 1, 6 by 6 at 10 2" in text
    assert re.search(r"^\S\S +Absorber$", text, re.MULTILINE)
    assert "Key space: left flipper" in text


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
    assert gizmoball("edit new.txt", typed=script).returncode == 0
    assert "Square a 1 1\nCircle b 2 2\n" in (tmp_path / "new.txt").read_text()


def test_playing_without_a_terminal_points_to_run(gizmoball):
    done = gizmoball("good.txt")
    assert done.returncode == 2
    assert "gizmoball run BOARD" in done.stderr


def test_the_menu_describes_each_board_and_explains_a_slip(gizmoball):
    done = gizmoball("", typed="99\n")
    assert done.returncode == 0
    for path in (ROOT / "boards").glob("*.txt"):
        assert path.read_text("utf-8").splitlines()[0].lstrip("# ") in done.stdout
    assert "'99' is not a choice" in done.stderr


def test_the_menu_starts_with_the_tutorial(gizmoball):
    assert "  1  tutorial " in gizmoball("").stdout


def test_the_version_is_printed(gizmoball):
    done = gizmoball("--version")
    assert (done.returncode, done.stdout) == (0, f"gizmoball {__version__}\n")


def test_a_file_never_sends_control_codes(gizmoball, tmp_path):
    text = (
        "# \x1b[2J\nSquare \x1b[31m 1 1\n\x9b0m\nSquare S 2 2 COLOR=\x07\nRotate \x1b"
    )
    (tmp_path / "odd.txt").write_text(text, encoding="utf-8")
    done = gizmoball("show odd.txt --skip-bad-lines")
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_the_menu_lists_the_boards_in_this_folder_and_nothing_else(gizmoball, tmp_path):
    (tmp_path / "notes.txt").write_text("Move along now.\n" * 100_000)
    (tmp_path / "manual.md").write_text("# Manual\n\nFor example:\nSquare S 1 1\n")
    os.mkfifo(tmp_path / "pipe.txt")
    last = len(shipped()) + 3
    done = gizmoball("", typed=f"{last + 2}\n{last}\n")
    own = f"In this folder:\n {last + 1}  bad.txt\n {last + 2}  good.txt\n\n"
    assert f" {last}  Quit\n\n{own}" in done.stdout
    assert "gizmoball run BOARD" in done.stderr  # It went on to play good.txt.


@pytest.mark.parametrize("answer", ["Mine", "mine"])
def test_the_menu_takes_a_name_in_any_case(gizmoball, tmp_path, answer):
    (tmp_path / "good.txt").rename("Mine.txt")
    assert "gizmoball run BOARD" in gizmoball("", typed=f"{answer}\n").stderr


def test_a_number_in_the_menu_comes_before_a_file_of_that_name():
    entries = [Source("2.txt"), Source("a.txt")]
    assert pick("2", entries) == Source("a.txt")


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


JAM = "".join(f"Ball b{n} {n / 2 + 0.25} 5 1 0\n" for n in range(40))


def test_a_step_with_too_many_collisions_stops_the_run(
    gizmoball, tmp_path, monkeypatch
):
    monkeypatch.setattr("gizmoball.physics.collision_queue.MOST_TESTS", 1000)
    (tmp_path / "jam.txt").write_text(JAM)
    done = gizmoball("run jam.txt --seconds 1 --json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "too many collisions in one step; use fewer balls" in done.stderr


WITH_A_LOW_LIMIT = (
    "import sys, gizmoball.__main__ as top, gizmoball.physics.collision_queue as queue;"
    "queue.MOST_TESTS = 1000; sys.exit(top.main())"
)


def test_too_many_collisions_end_play_on_a_sound_terminal(tmp_path):
    (tmp_path / "jam.txt").write_text(JAM)
    with Session("-c", WITH_A_LOW_LIMIT, "jam.txt", cwd=tmp_path) as session:
        assert session.finish() == 1
        assert b"too many collisions" in session.output.rpartition(b"\x1b[?1049l")[2]


def test_too_many_collisions_go_back_to_the_editor_with_its_edits(tmp_path):
    (tmp_path / "jam.txt").write_text(JAM)
    with Session("-c", WITH_A_LOW_LIMIT, "edit", "jam.txt", cwd=tmp_path) as session:
        session.wait_for("jam.txt")
        session.send(":Square new 3 15\r\x12")  # Ctrl-R plays.
        session.wait_for("The game stopped")
        session.send("sq")
        assert session.finish() == 0
    assert "Square new 3 15" in (tmp_path / "jam.txt").read_text()
