"""High scores that last."""

import errno
import fcntl
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from game_helpers import board, run

from gizmoball.play import loop
from gizmoball.play import state as menu
from gizmoball.play.scores import Entry, Scores, high_scores, parse
from gizmoball.play.state import PlayState
from gizmoball.terminal.decode import key_for_character

TEXT = "Absorber pit 0 19 20 20 DRAIN=yes SCORE=7\nBall B 5 15 0 0\n"
TABLE = board(TEXT)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new" / "scores.json"


def test_a_file_of_version_1_opens_and_its_boards_are_found():
    scores = Scores(Path(__file__).with_name("scores-1.json"))
    assert scores.table(TABLE) == [("ADA", 1200), ("---", 21)]


def test_the_best_five_are_kept_and_a_tie_goes_to_the_older(path):
    for initials, score in zip("ABCDEFG", [3, 9, 1, 9, 5, 4, 3], strict=True):
        Scores(path).add(TABLE, Entry(initials, score))
    assert "".join(entry.initials for entry in Scores(path).table(TABLE)) == "BDEFA"


def test_scores_belong_to_what_a_board_holds(path):
    Scores(path).add(TABLE, Entry("A", 5))
    same = "# Renamed\n" + "\n".join(reversed(TEXT.upper().splitlines()))
    assert Scores(path).table(board(same)) == [("A", 5)]
    for change in "Gravity 24", "Square S 1 1", "Move B 5 14", "Connect pit pit":
        assert Scores(path).table(board(TEXT + change)) == []


def test_games_that_end_at_once_all_keep_their_scores(path):
    boards = [board(TEXT + f"Gravity {n // 2}") for n in range(16)]
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda each: Scores(path).add(each, Entry("A", 1)), boards))
    assert [len(Scores(path).table(each)) for each in boards] == [2] * 16


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff{", b"[]", b"[" * 100_000, b'{"version": 2, "boards": {}}']
    + [b'{"version": 1, "boards": %s}' % b for b in (b"3", b'{"k": [[1, 2]]}')],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_reported_once_and_never_overwritten(path, data):
    path.parent.mkdir()
    path.write_bytes(data)
    scores = Scores(path)
    assert scores.add(TABLE, Entry("A", 5)) == scores.table(TABLE) == [("A", 5)]
    assert str(path) in scores.take_problem()
    scores.add(TABLE, Entry("B", 6))
    assert (scores.take_problem(), path.read_bytes()) == ("", data)


@pytest.mark.parametrize(
    ("version", "why"),
    [("2", "later version"), ("0", "damaged"), ('"1"', "damaged"), ("null", "damaged")],
)
def test_only_a_higher_version_number_is_called_a_later_version(version, why):
    with pytest.raises(ValueError, match=why):
        parse(f'{{"version": {version}, "boards": {{}}}}')


def test_a_file_that_cannot_be_written_stops_nothing(path, monkeypatch):
    Scores(path).add(TABLE, Entry("A", 5))
    monkeypatch.setattr(os, "access", lambda *_: False)
    scores = Scores(path)
    assert scores.add(TABLE, Entry("B", 6)) == [("B", 6), ("A", 5)]
    assert "read-only" in scores.take_problem()
    assert Scores(path / "under" / "a file").add(TABLE, Entry("C", 1)) == [("C", 1)]


def test_a_folder_that_refuses_the_lock_still_gets_the_scores(path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    scores = Scores(path)
    scores.add(TABLE, Entry("A", 5))
    assert (Scores(path).table(TABLE), scores.take_problem()) == ([("A", 5)], "")


def test_new_folders_are_private_and_old_ones_keep_their_mode(tmp_path):
    tmp_path.chmod(0o755)
    path = tmp_path / "state" / "gizmoball" / "scores.json"
    Scores(path).add(TABLE, Entry("A", 5))
    modes = [folder.stat().st_mode & 0o777 for folder in path.parents[:3]]
    assert modes == [0o700, 0o700, 0o755]


@pytest.mark.parametrize("home", ["", "relative"])
def test_the_file_is_in_the_usual_place_by_default(monkeypatch, home):
    monkeypatch.setenv("XDG_STATE_HOME", home)
    monkeypatch.setenv("HOME", "/someone")
    assert high_scores.__wrapped__().path == Path(
        "/someone/.local/state/gizmoball/scores.json"
    )


@pytest.mark.parametrize(
    ("choices", "aid"),
    [
        ([menu.NUDGE_BALLS], ""),
        ([menu.REWIND, menu.RESUME], "rewind"),
        ([menu.ONE_STEP, menu.RESUME], "single steps"),
        ([menu.NEXT_EVENT, menu.RESUME], "single steps"),
        ([menu.SLOW], "slow motion"),
        ([menu.ONE_STEP, menu.RESTART], ""),
    ],
)
def test_only_an_unaided_game_is_entered(path, choices, aid):
    state = run(PlayState(TABLE, "t", 0, Scores(path)), 0.2)
    state.paused = True
    for choice in choices:
        state.choose(choice)
    run(state, 10).save_score()
    assert (state.match.over, state.aided_by) == (True, aid)
    assert Scores(path).table(TABLE) == ([] if aid else [("---", 21)])


@pytest.mark.parametrize(("seconds", "initials"), [(0.5, ""), (0.9, "Z")])
def test_a_flip_just_after_game_over_is_no_initial(
    path, monkeypatch, seconds, initials
):
    flipper = "LeftFlipper F 10 5\nKeyConnect key z down F"
    state = run(PlayState(board(TEXT + flipper), "t", 0, Scores(path)), 10)
    monkeypatch.setattr(loop, "monotonic", lambda: seconds)  # The game ended at 0.
    terminal = SimpleNamespace(fits=lambda: True)
    loop.Loop(terminal, state, footer="").obey(key_for_character("z"))
    assert state.initials == initials


def test_a_new_best_is_announced_as_it_is_passed(path):
    Scores(path).add(TABLE, Entry("A", 10))
    state = run(PlayState(TABLE, "t", 0, Scores(path)), 1)
    assert "A new best!" not in state.match.news()
    assert "A new best!" in run(state, 1).match.news()
