"""Reading and writing board files."""

import os
from pathlib import Path

import pytest
from game_helpers import assert_sound, board, reloaded, run, write_text
from hypothesis import given, settings
from hypothesis import strategies as st

from gizmoball.board.board import GRAVITY
from gizmoball.board.items import KeyMove, Link
from gizmoball.boardfile.reader import read_file, read_text
from gizmoball.boardfile.writer import replace_file, write_file
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation

CLEAN = """\
Platform attic 2 2 8 8 1
Square S 3 3 PLATFORM=attic SCORE=5
LeftFlipper F 12 12
Ball B 1.5 1 0 0.5
Connect S F
KeyConnect key 32 down F
"""
SAME = {
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "tabs and stray spaces": CLEAN.replace(" ", " \t").replace("\n", " \n  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "spaces round =": CLEAN.replace("=", " = "),
    "case": CLEAN.replace("Square", "sQUARE").replace("Connect S F", "CONNECT s f"),
    "decimals": CLEAN.replace("3 3", "3.0 3.00").replace("0.5", "5E-1"),
    "key by name": CLEAN.replace("32", "Space"),
    "comments": "# top\n" + CLEAN.replace("\n", " # beside\n"),
    "upside down": "\n".join(reversed(CLEAN.splitlines())),
    "repeated connection": CLEAN + "Connect S F\n",
}


def problems(text):
    return [(p.line, p.level, p.message) for p in read_text(text).problems]


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(form, tmp_path):
    (tmp_path / "b.txt").write_bytes(SAME[form].encode())
    reading, clean = read_file(tmp_path / "b.txt"), board(CLEAN)
    assert reading.problems == []
    assert (reading.board.items, reading.board.links) == (clean.items, clean.links)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Sqare T 1 1", "did you mean 'Square'?"),
        ("Left Flipper T 1 1", "did you mean 'LeftFlipper'?"),
        ("Square T 1", "too few words (y missing)"),
        ("Square T 1 1 1", "too many words"),
        ("Square T 12.5 1", "not a whole number"),
        ("Ball C nan 1 0 0", "'nan' is not a number"),
        ("Ball C 1,5 1 0 0", "use a point"),
        ("Ball C 1e999 1 0 0", "too large"),
        ("Rotate atic", "did you mean 'attic'?"),
        ("Rotate attic", "cannot rotate"),
        ("Rotate B", "cannot rotate"),
        ("Connect S nobody", "nothing is named 'nobody'"),
        ("Connect B F", "B is a ball"),
        ("KeyConnect key spce down F", "did you mean 'space'?"),
        ("KeyConnect key 32 sideways F", "write down or up"),
        ("Square T 13 13", "overlaps LeftFlipper F"),
        ("Square T 20 0", "reaches outside the default platform"),
        ("Square T 1 1 PLATFORM=attic", "reaches outside Platform attic"),
        ("Absorber A 5 5 5 6", "at least 1L"),
        ("Platform P 15 15 6 2 1", "reaches outside"),
        ("Platform P 0 0 2 2 101", "level from 0 to 100"),
        ("Square OuterWalls 0 0", "reserved"),
        ("Delete OuterWalls", "fixed"),
        ("Square T 0 0 SCORE=", "not a property"),
        ("Square \x1b[2J 0 0", "unprintable"),
        ("Ball C 30 5 0 0", "no room"),
        ("Ball C 5 5 10001 0", "speed limit"),
        ("Gravity -1001", "limit"),
        ("Friction -0.1 0", "limit"),
    ],
)
def test_a_bad_line_is_named_and_has_no_effect(line, words):
    reading = read_text(CLEAN + line)
    ((number, level, message, _),) = reading.problems
    assert (number, level) == (7, "error")
    assert words in message
    assert reading.board.snapshot() == board(CLEAN).snapshot()


def test_every_problem_is_reported_in_order():
    found = problems("Connect a b\nOops\nSquare S 1 1\nCircle C 1 1\nRotate C")
    assert [line for line, _, _ in found] == [1, 2, 4, 5]
    assert "mend line 4" in found[-1][2]


@pytest.mark.parametrize(
    ("bad", "user"),
    [
        ("Booster p16 16 15", "Rotate P16"),
        ("Left Flipper p16 16 15", "Connect p17 p16"),
        ("Square p16 16.5 15", "KeyConnect key 32 up p16"),
        ("Platfrom p16 0 0 5 5 1", "Square s 1 1 PLATFORM=p16"),
        ("Platform p16 0 0 50 5 1", "Square s 1 1 PLATFORM=p16"),
    ],
)
def test_an_unknown_name_is_blamed_on_the_line_that_failed_to_make_it(bad, user):
    found = problems(f"Platform p17 0 0 5 5 1\n{bad}\nColor p16 9 9 9\n{user}")
    assert found[-1][0] == 4
    assert found[-1][2].endswith("mend line 2, which should create it")


@pytest.mark.parametrize(
    "start", ["Conect a b", "Square a 1 1\nColor a 9 9 9\nDelete a"]
)
def test_a_bad_line_that_would_not_have_made_a_name_is_not_blamed(start):
    assert "mend line" not in problems(f"{start}\nRotate a")[-1][2]


@pytest.mark.parametrize(
    ("start", "platform"),
    [
        ("Platform p 0 0 9 9 1\nSquare p 1 1", "p"),
        ("Square p 1 1\nPlatform p 0 0 9 9 1\nBall p 5 5 0 0", "p_2"),
        ("Platform p 0 0 9 9 1\nPlatform p 0 0 9 9 2\nSquare p 1 1", "p_2"),
    ],
)
def test_a_platform_is_still_found_when_a_gizmo_has_taken_its_name(start, platform):
    reading = read_text(f"{start}\nCircle c 3 3 PLATFORM=P")
    assert all("used twice" in problem.message for problem in reading.problems)
    assert reading.board.find("c").platform == platform


@pytest.mark.parametrize(
    "start",
    [
        "Square s 1 1 PLATFORM=p\nSquare p 9 9",
        "Square p 9 9\nBall b 1 1 0 0 PLATFORM=p",
    ],
)
def test_a_platform_line_that_is_there_is_not_called_missing(start):
    first = problems(f"{start}\nPlatform p 0 0 5 5 1")[0][2]
    assert first.endswith("give the platform one of its own")


def test_a_waiting_connection_is_dropped_only_if_its_first_end_is_still_gone():
    start = "Square a 1 1\nConnect a b\nDelete a\n"
    assert not board(start + "Square b 2 2\nSquare a 3 3").links
    assert list(board(start + "Square a 3 3\nSquare b 2 2").links) == [("a", "b")]


def test_a_name_used_twice_means_the_newer_item():
    reading = read_text("Square S 1 1\nCircle s 2 2\nMove S 5 5")
    assert [problem.level for problem in reading.problems] == ["warning"]
    assert [(g.name, g.x) for g in reading.board.gizmos] == [("S", 1), ("s_2", 5)]


def test_a_ball_in_the_way_moves_to_the_nearest_clear_spot():
    reading = read_text("Ball B 5.5 4.9 0 0\nSquare S 5 5")
    assert [problem[:2] for problem in reading.problems] == [(1, "warning")]
    assert reading.board.balls[0].numbers() == pytest.approx((5.5, 4.75, 0, 0))


def test_an_unknown_platform_is_a_warning_and_means_the_default():
    reading = read_text("Platform attic 0 0 5 5 1\nSquare S 9 9 PLATFORM=atic")
    assert "did you mean 'attic'?" in reading.problems[0].message
    assert not reading.errors
    assert reading.board.find("S").platform == "OuterWalls"


def test_move_keeps_connections_and_a_platform_carries_its_load():
    moved = board(CLEAN + "Move attic 10 0\nMove F 14 4 PLATFORM=attic\nMove S 12 1")
    assert (moved.find("S").platform, moved.find("F").platform) == ("attic", "attic")
    assert list(moved.links) == [Link("S", "F"), Link(KeyMove(32, "down"), "F")]
    assert board(CLEAN + "Move attic 10 0").find("S").numbers() == (11, 1)
    assert board(CLEAN + "Move S 0 0 PLATFORM=default").contents("attic") == []


def test_delete_takes_contents_and_connections_along():
    left = board(CLEAN + "Delete attic")
    assert [gizmo.name for gizmo in left.gizmos] == ["F"]
    assert list(left.links) == [Link(KeyMove(32, "down"), "F")]


def test_the_last_gravity_counts():
    assert board("Gravity 1\nGravity -2").settings[GRAVITY].numbers == (-2,)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"#" * (5 * 2**20 + 1), "5 MB"),
        (b"".join(b"Platform p%d 0 0 1 1 0\n" % n for n in range(1001)), "1,000"),
        (b"".join(b"Ball b%d 1 1 0 0\n" % n for n in range(5001)), "5,000"),
    ],
    ids=["size", "platforms", "balls"],
)
def test_a_file_past_a_limit_is_refused_by_name(data, words, tmp_path):
    (tmp_path / "b.txt").write_bytes(data)
    reading = read_file(tmp_path / "b.txt")
    assert reading.abandoned
    assert words in reading.problems[0].message


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_text_that_is_not_utf8_is_named(encoding, tmp_path):
    (tmp_path / "b.txt").write_bytes("Square caf\xe9 1 1".encode(encoding))
    assert "not UTF-8" in read_file(tmp_path / "b.txt").problems[0].message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<?xml version="1.0"?>\n<board>\n<ball name="b" x="1"/>\n</board>', "XML"),
        ('\n  <board gravity="25.0">\n</board>', "XML"),
        ("# Mine\r\nboard name=mine gravity=25\r\nball name=b x=1.5 y=2", "Pingball"),
        ("squareBumper name = s x = 1 y = 2\nfire trigger=s action=s", "Pingball"),
    ],
)
def test_another_programs_board_is_named_in_one_line(text, words):
    ((line, _, message),) = problems(text)
    assert line == 0 and words in message and "amended text format" in message


def test_any_number_of_warnings_stops_no_load_and_hides_no_error():
    text = "".join(f"Gravity 1\nRotate S COLOR=x{n}\n" for n in range(1100))
    reading = read_text("Square S 1 1\n" + text, to_the_end=False)
    assert (reading.errors, reading.warnings, len(reading.problems)) == (0, 1100, 1000)
    assert len(reading.board.gizmos) == 1 and not reading.abandoned
    reading = read_text("Square S 1 1\n" + text + "Oops", to_the_end=False)
    assert reading.abandoned and reading.problems[-1][:2] == (2202, "error")
    assert "Oops" in reading.problems[-1].message


def test_a_board_of_format_1_opens_whole():
    path = Path(__file__).with_name("board-1.txt")
    reading = read_file(path)
    assert reading.problems == []
    assert write_text(reading.board) == path.read_text()


WORDS = st.sampled_from(
    [*CLEAN.split(), "Move", "Delete", "Rotate", "Absorber", "Transporter", "=", "#"]
    + ["OuterWalls", "PLATFORM=B", "default", "-1", "19", "1e308", "up", "Gravity"]
)
LINES = st.one_of(
    st.sampled_from([*CLEAN.splitlines(), "Delete attic", "Delete S", "Move B 3 3"]),
    st.lists(WORDS | st.text(max_size=3), max_size=7).map(" ".join),
    st.text(max_size=20),
)


@settings(max_examples=300)
@given(st.lists(LINES, max_size=14).map("\n".join))
def test_any_text_gives_clear_problems_and_a_board_that_runs_and_saves(text):
    reading = read_text(text)
    assert all(problem.message.isprintable() for problem in reading.problems)
    assert_sound(run(Simulation(reading.board), 0.05))
    again = reloaded(reading.board)
    assert (again.items, again.links) == (reading.board.items, reading.board.links)


# Saving

KEPT = """\
# A heading.

Gravity 9.8 PLANET=earth
Friction 0.025 0.025
Platform attic 2 2 8 8 1
# About the wedge.
Triangle wedge(1,2) 3 3 PLATFORM=attic Mood=Sunny  # Beside it.
Rotate wedge(1,2)
Ball B 0.30000000000000004 1 1e-15 0

Connect attic wedge(1,2) WIRE=red
KeyConnect key 32 up wedge(1,2)
# The end.
"""


def test_saving_keeps_names_properties_comments_and_exact_numbers():
    assert write_text(board(KEPT)) == KEPT


def test_the_comments_of_a_deleted_item_are_kept():
    assert "# About the wedge." in write_text(board(KEPT + "Delete wedge(1,2)"))


def test_saving_keeps_a_link_and_the_mode_of_the_file(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, [KEPT])
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (KEPT, 0o640)


@pytest.fixture
def shared(tmp_path):
    path = tmp_path / "b.txt"
    path.write_text("old")
    path.chmod(0o660)
    return path


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize(
    ("allowed", "access"),
    [
        ([-1, 1234], (1234, 5678, 0o660)),
        ([-1], (0, 5678, 0o660)),
        ([], (0, os.getegid(), 0o600)),
    ],
    ids=["root", "in the group", "not in the group"],
)
def test_saving_keeps_the_group_and_owner_if_it_may(
    shared, allowed, access, monkeypatch
):
    def fchown(descriptor, owner, group):
        if owner not in allowed:
            raise PermissionError
        os.chown(descriptor, owner, group)

    os.chown(shared, 1234, 5678)
    monkeypatch.setattr(os, "fchown", fchown)
    write_file(shared, [KEPT])
    after = shared.stat()
    assert (after.st_uid, after.st_gid, after.st_mode & 0o777) == access


def test_a_draft_is_private_while_it_is_written(shared):
    def lines():
        (draft,) = shared.parent.glob(".*")
        yield oct(draft.stat().st_mode & 0o777)

    replace_file(shared, lines())
    assert shared.read_text() == "0o600"


def test_a_refused_chmod_does_not_fail_the_save(shared, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "chmod", refuse)
    write_file(shared, [KEPT])
    assert shared.read_text() == KEPT


def test_a_new_file_has_the_usual_mode_but_a_rescue_is_private(tmp_path):
    (tmp_path / "usual").touch()
    write_file(tmp_path / "new", [KEPT])
    write_file(tmp_path / "rescued", [KEPT], rescue=True)
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}
    assert (modes["new"], modes["rescued"]) == (modes["usual"], 0o600)


def test_a_full_disk_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "b.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BoardError, match="No space left"):
        write_file(tmp_path / "b.txt", [KEPT])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "why"), [("no/b.txt", "No such"), (".", "plain file")]
)
def test_a_save_that_cannot_work_says_why(name, why, tmp_path):
    with pytest.raises(BoardError, match=why):
        write_file(Path(tmp_path, name), [KEPT])
