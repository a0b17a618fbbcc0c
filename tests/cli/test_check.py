"""Marking boards with `check`: its problems, its table and its JSON."""

import json
import os
import re
from pathlib import Path

import pytest
from command_line import in_process
from pty_session import ROOT

NO_SUCH_FILE = "No such file or directory"

gizmoball = pytest.fixture(in_process, name="gizmoball")


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


# The table


def test_check_goes_through_every_file(gizmoball):
    done = gizmoball("check bad.txt missing.txt good.txt")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "",
        "file         verdict   gizmos  balls  main problem",
        "bad.txt      refused        1      0  unknown command 'Sqare'",
        "missing.txt  refused        0      0  cannot read it: " + NO_SUCH_FILE,
        "good.txt     ok             3      2",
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


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("", "ok 0 0 no gizmos"),
        ("Square S 1 1", "ok 1 0 no ball"),
        ("Square S 1 1\nSquare S 2 2", "warnings 2 0 the name 'S' is used twice"),
        (
            "Square S 1 1\nSquare S 2 2\nOops\nRotate",
            "refused 2 0 unknown command 'Oops'",
        ),
        ("Connect T T\nSquare T 0.5 1", "refused 0 0 '0.5' is not a whole number"),
        ("Connect T T", "refused 0 0 nothing is named 'T'"),
        (f"Square {'S' * 30} 1 1\nCircle C 1 1", "refused 1 0 gizmos overlap"),
    ],
)
def test_a_row_gives_the_main_problem(gizmoball, text, row):
    write({"b": text})
    line = gizmoball("check good.txt b").stdout.splitlines()[-2]
    assert line.split() == ["b", *row.split()]


def test_the_table_fits_80_columns_and_gives_the_folder_once(gizmoball):
    folder = "a-folder-with-a-long-name-" * 3
    write({f"{folder}/student-{n}.txt": "x" * n for n in range(10, 40)})
    heading, *rows, _ = gizmoball(f"check {folder}").stdout.strip().splitlines()
    assert heading == f"In {folder}/"
    assert rows[1].startswith("student-10.txt ") and rows[1].endswith("xx'")
    assert rows[-1].endswith(" unknown command")
    assert max(map(len, rows)) == 80


def test_the_table_keeps_the_folders_that_tell_files_apart(gizmoball):
    write({"ann/b.txt": "", "andy/b.txt": ""})
    rows = gizmoball("check ./ann ./andy").stdout.strip().splitlines()
    assert [row.split()[0] for row in rows[2:4]] == ["ann/b.txt", "andy/b.txt"]


def test_a_files_name_sends_no_control_codes_and_keeps_the_columns(gizmoball):
    write({"in/\x1b[2J.txt": "", "in/b.txt": ""})
    first, second = gizmoball("check in").stdout.splitlines()[3:5]
    assert first.isprintable() and first.index(" ok") == second.index(" ok")


# Folders and flags


def test_a_folder_means_the_boards_in_it_and_all_else_is_named(gizmoball):
    boards = {"a.TXT": "", "b.txt": "", "bo.giz": "Square S 1", "cy": "\rconnect a b"}
    others = {"._a.txt": "\0", "README": "Move with z and m.", "x.py": "ball = 3"}
    write({f"week[1]/{name}": text for name, text in (boards | others).items()})
    write({"week[1]/inner.txt/c.txt": ""})
    os.mkfifo("week[1]/pipe")
    done = gizmoball("check week[1] good.txt --json")
    files = [each["file"].removeprefix("week[1]/") for each in objects(done)]
    assert (files, done.returncode) == ([*boards, "good.txt"], 1)
    skipped = re.findall(r"^week.1./(.*): skipped, as", done.stderr, re.MULTILINE)
    assert sorted(skipped) == sorted([*others, "inner.txt", "pipe"])


def test_a_skipped_file_changes_neither_the_json_nor_the_status(gizmoball):
    write({"in/b": "Ball B 1 1 0 0"})
    before = gizmoball("check --strict --json in")
    write({"in/notes.md": "Hello"})
    after = gizmoball("check --strict --json in")
    assert (after.returncode, after.stdout) == (0, before.stdout)


def test_a_board_in_another_encoding_is_refused_and_not_skipped(gizmoball):
    write({"in/a": "Ball B 1 1 0 0"})
    Path("in/b").write_text("Ball B 1 1 0 0\n", "utf-16")
    assert [each["verdict"] for each in objects(gizmoball("check in --json"))] == [
        "ok",
        "refused",
    ]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("PLATFROM", "PLATFORM"),
        ("colour", "COLOR"),
        ("SCOR", "SCORE"),
        ("KINF", "KIND"),
    ],
)
def test_a_misspelt_property_is_kept_with_a_warning(gizmoball, name, meant):
    write({"b": f"Square s 2 2 {name}=attic MOOD=fine\nBall B 1 1 0 0 PLATE=2"})
    done = gizmoball("check b")
    warning = f"b:1: warning: {name}='attic' is ignored; did you mean {meant}?\n"
    assert (done.returncode, done.stderr) == (0, warning)


def test_different_misspellings_are_each_named(gizmoball):
    write({"b": "Square s 2 2 PLATFROM=a\nSquare t 3 3 COLOUR=red SCOER=3"})
    meant = re.findall(r"mean (\w+)\?$", gizmoball("check b").stderr, re.MULTILINE)
    assert meant == ["PLATFORM", "COLOR", "SCORE"]


def test_a_folder_of_one_file_has_a_table(gizmoball):
    write({"in/b.txt": ""})
    assert gizmoball("check in/").stdout.endswith(
        ": 1 ok, 0 with warnings, 0 refused\n"
    )


def test_a_folder_with_no_boards_fails(gizmoball):
    write({"in/notes.md": ""})
    done = gizmoball("check in")
    assert done.returncode == 1 and "in: error: found no boards" in done.stderr


def test_an_empty_argument_does_not_mean_this_folder(gizmoball):
    assert [each["file"] for each in objects(gizmoball("check '' --json"))] == [""]


@pytest.mark.parametrize(
    "words",
    [
        "check good.txt --strict bad.txt --json tower",
        "--json check good.txt bad.txt --strict tower",
        "check --json --strict -- good.txt bad.txt tower",
    ],
)
def test_flags_may_stand_between_files(gizmoball, words):
    usual = gizmoball("check --strict --json good.txt bad.txt tower")
    assert objects(gizmoball(words)) == objects(usual) and len(objects(usual)) == 3


@pytest.mark.parametrize("words", ["check good.txt --strct bad.txt", "show tower b"])
def test_an_unknown_flag_or_a_spare_word_is_still_refused(gizmoball, words):
    done = gizmoball(words)
    assert (done.returncode, done.stdout) == (2, "")


# Folding, and JSON


def test_three_problems_of_one_kind_are_folded_but_two_are_not(gizmoball):
    overlaps = "".join(f"Circle c{n} 1 1\n" for n in range(7))
    write({"b": f"Square S 1 1\nOops\n{overlaps}Sqare\n" + "Rotate\n" * 3})
    lines = gizmoball("check b").stderr.splitlines()
    assert [re.sub(r";[^(]*", " ", line).strip() for line in lines] == [
        "b:2: error: unknown command 'Oops'",
        "b:3: error: Circle c0 overlaps Square S at 1 1"
        " (likewise on lines 4, 5, 6, 7, 8 and 1 more)",
        "b:10: error: unknown command 'Sqare'",
        "b:11: error: too few words (name missing) (likewise on lines 12, 13)",
        "b: not loaded",
    ]


def test_json_has_the_promised_names_and_folds_nothing(gizmoball):
    write({"b": "Square S 1 1\nBall B 5 5 0 0\nBall C 7 7 0 0\n" + "Rotate\n" * 3})
    found, missing = objects(gizmoball("check --json b c"))
    message = "too few words (name missing); write: Rotate name"
    problem = {"level": "error", "message": message, "code": "too-few-words"}
    assert found == {
        "file": "b",
        "verdict": "refused",
        "problems": [{"line": line, **problem} for line in (4, 5, 6)],
        "gizmos": 1,
        "balls": 2,
    }
    assert (missing["verdict"], missing["problems"][0]["line"]) == ("refused", 0)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Oops", "otherwise correct it, or start the line with # to make it a comment"),
        ("Rotate nosuch", "create it, or remove this line"),
        ("Square S 1 1 PLATFORM=nosuch", "add a Platform line for it"),
    ],
)
def test_the_advice_about_an_unknown_word_suits_a_file(gizmoball, line, advice):
    write({"b": line})
    assert gizmoball("check b").stderr.splitlines()[0].endswith(f"; {advice}")


# For each code, the ways to cause it: lines to follow "Ball B 1 1 0 0".
ERRORS = {
    "not-utf8": ["Square \0 5 5"],
    "unknown-command": ["Sqare S 5 5"],
    "too-few-words": ["Square S 5"],
    "too-many-words": ["Square S 5 5 5"],
    "not-a-property": ["Square S 5 5 SCORE="],
    "bad-number": ["Gravity 1,5", "Gravity 1e999"],
    "not-a-whole-number": ["Square S 5.5 5"],
    "out-of-range": ["Gravity 1001", "Platform P 0 0 1 1 101", "Ball C 5 5 1e5 0"],
    "bad-key": [f"KeyConnect {key} B" for key in ("a 1 up", "key zz up", "key 1 in")],
    "bad-name": ["Square OuterWalls 5 5", "Square \x1b 5 5"],
    "unknown-name": ["Rotate S"],
    "gizmos-overlap": ["Square S 5 5\nCircle C 5 5"],
    "outside-platform": ["Square S 20 5"],
    "size-too-small": ["Absorber A 5 5 5 6"],
    "no-room-for-ball": ["Ball C 30 5 0 0"],
    "cannot-rotate": ["Rotate B"],
    "ball-connected": ["Connect B B"],
    "walls-are-fixed": ["Delete OuterWalls"],
    "too-big": [
        "".join(f"Platform p{n} 0 0 1 1 0\n" for n in range(1000)),
        "#" * 2**23,
    ],
}
WARNINGS = {
    "name-used-twice": ["Square B 5 5"],
    "ball-overlaps": ["Ball C 1.1 1 0 0", "Ball C 0 5 0 0"],
    "unknown-platform": ["Square S 5 5 PLATFORM=P"],
    "bad-value": ["Square S 5 5 SCORE=lots", "Square S 5 5 DRAIN=yes"],
    "misspelt-property": ["Square S 5 5 PLATFROM=attic"],
    "never-triggered": ["LeftFlipper F 5 5"],
    "ignored-kind": ["Square S 5 5 KIND=targt"],
    "unreachable-platform": ["Platform P 5 5 2 2 1\nSquare S 5 5 PLATFORM=P"],
    "dead-end": ["Platform P 5 5 2 2 1\nAbsorber A 5 5 6 6 DRAIN=yes PLATFORM=P"],
    "trap": ["Absorber A 0 19 9 20 DRAIN=yes\nConnect A A"],
    "no-ball": ["Delete B"],
}


def codes(gizmoball, name):
    (found,) = objects(gizmoball(f"check --strict --json {name}"))
    return [(problem["level"], problem["code"]) for problem in found["problems"]]


@pytest.mark.parametrize("code", ERRORS | WARNINGS)
def test_each_kind_of_problem_has_its_code(gizmoball, code):
    for lines in (ERRORS | WARNINGS)[code]:
        write({"b": f"Ball B 1 1 0 0\n{lines}"})
        found = codes(gizmoball, "b")
        assert found[0] == ("error" if code in ERRORS else "warning", code)


def test_a_file_that_is_no_board_has_a_code(gizmoball):
    write({"b": "<board>"})
    assert codes(gizmoball, "b") == [("error", "other-format")]
    assert codes(gizmoball, "missing") == [("error", "unreadable")]


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs" / "specification.md").read_text("utf-8")
    table = manual.split("## Problem codes")[1].split("\n## ")[0]
    listed = re.findall(r"`([a-z0-9]+(?:-[a-z0-9]+)+|unreadable|trap)`", table)
    assert sorted(listed) == sorted([*ERRORS, *WARNINGS, "other-format", "unreadable"])


def test_skipping_bad_lines_is_not_advised_to_one_who_is_doing_it(gizmoball, tmp_path):
    platforms = "".join(f"Platform p{n} 0 0 1 1 1\n" for n in range(1001))
    (tmp_path / "big.txt").write_text("Square\n" * 1001 + platforms)
    result = gizmoball("check big.txt --skip-bad-lines")
    assert result.returncode == 1 and "use --skip-bad-lines" not in result.stderr


# Strict checking


def test_a_refused_file_gets_no_hints_about_what_its_bad_lines_left_out(gizmoball):
    write({"b": "LeftFlipper F 5 5\nKeyConect key z down F\nBall B 1 1 0"})
    errors = [("error", "unknown-command"), ("error", "too-few-words")]
    assert codes(gizmoball, "b") == errors
    hints = [("warning", "never-triggered"), ("warning", "no-ball")]
    assert codes(gizmoball, "b --skip-bad-lines") == hints + errors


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
                "2: warning: KIND='Targt' is ignored",
                "3: warning: KIND='target' is ignored",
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
    assert ["and 494 more" in line for line in lines] == [True, True, False]
    assert "more problems" in lines[-1]
    assert len(json.loads(gizmoball("check b --json").stdout)["problems"]) == 1000
    done = gizmoball("check b --skip-bad-lines")
    assert done.stderr.splitlines()[2:] == [
        "b: and 600 more problems",
        "b: skipped 1,600 bad lines",
    ]
    assert done.stdout.startswith("b: 1 gizmo,")
