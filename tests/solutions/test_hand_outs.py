"""Each row of the teachers' hand-out table works alone, and gives no answer away."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pole_answers
import pytest
import wheel_answers
from pty_session import PATIENCE, ROOT

PAGE = (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")
SECTION = PAGE.split("## What to hand out")[1].split("\n## ")[0]
ROWS = {
    when: (re.findall("`(.*?)`", files), re.findall("`python3 (.*?)`", commands))
    for when, files, commands in re.findall(r"(?m)^\| (.*?) \| (`.*?) \| (.*)", SECTION)
}
# For each command: its exit status, and words that show that it has done its job.
RESULTS = {
    "wheel_design.py": (0, "print_result with WE LOVE CS"),
    "check_lab.py wheel_design.py": (1, "print_result  not started"),
    "wheel_basic.py": (0, "You win nothing"),
    "lab07_wheel.py": (0, "Thanks for playing"),
    "test_wheel_lab.py": (0, "Exercise 4 (bonus): not started"),
    "pole_code.py": (0, "Clicks: 0"),
    "test_pole_lab.py": (0, "Exercise 2 (nice move): not started"),
    "-m gizmoball": (0, "tower"),
    "-m gizmoball check --gizmos my_gizmos.py my_board.txt": (0, "my_board.txt"),
}


def run(*args):
    """Run Python as a student would: with no packages, and no way to our folder."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        [sys.executable, "-S", *args],
        input="",
        capture_output=True,
        encoding="utf-8",
        env=env,
        timeout=PATIENCE,
    )
    return done.returncode, done.stdout + done.stderr


def hand_out(when):
    """Copy a row's files into the current folder, which is empty."""
    for name in ROWS[when][0]:
        copy = shutil.copytree if name.endswith("/") else shutil.copy
        copy(ROOT / name, Path(name).name)


def test_the_table_has_every_command():
    assert {each for _, commands in ROWS.values() for each in commands} == set(RESULTS)


@pytest.mark.parametrize("when", ROWS)
def test_a_hand_out_works_alone_in_an_empty_folder(when):
    hand_out(when)
    for command in ROWS[when][1]:
        status, text = run(*command.split())
        assert status == RESULTS[command][0] and RESULTS[command][1] in text, text


@pytest.mark.slow
def test_week_twos_files_are_enough_to_play_and_check_a_finished_lab():
    hand_out("Wheel, week two")
    shutil.copy(ROOT / "docs" / "wheel_basic.py", "wheel_design.py")
    assert "Letters used" in run("wheel_design.py")[1]
    assert run("check_lab.py", "wheel_design.py")[0] == 0


@pytest.mark.parametrize("name", ["wheel/test_wheel_lab.py", "pole/test_pole_lab.py"])
def test_a_check_without_its_script_says_where_to_put_it(name):
    shutil.copy(ROOT / "tests" / name, ".")
    status, text = run(Path(name).name)
    assert status == 1 and text.startswith("Cannot find") and "same folder" in text


def test_the_labs_answer_is_in_neither_of_its_weeks():
    for when in ["Wheel, week one", "Wheel, week two"]:
        for name in ROWS[when][0]:
            assert "used.append(letter)" not in (ROOT / name).read_text("utf-8"), name


def test_no_answer_to_an_exercise_is_outside_the_solutions_folder():
    assert not [row for row in ROWS.values() if "solutions" in str(row)]
    answers = [
        '["money"] *= 2',
        "VOWEL_PRICE // 2",
        "- len(used)",
        "CLICKS = 16",
        "== code[pole]:\n" + " " * 20,
    ]
    solutions = "".join(
        Path(m.__file__).read_text() for m in [wheel_answers, pole_answers]
    )
    assert all(answer in solutions for answer in answers)
    patterns = [
        "*.py",
        "*.md",
        "docs/*.py",
        "docs/*.md",
        "tests/wheel/*.py",
        "tests/pole/*.py",
    ]
    for path in [path for pattern in patterns for path in ROOT.glob(pattern)]:
        text = path.read_text(encoding="utf-8")
        assert not [answer for answer in answers if answer in text], path
