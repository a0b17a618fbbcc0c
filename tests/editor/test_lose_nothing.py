"""Long scripts, exhausted memory, signals and mistypings never cost the user work."""

import select
import signal
import subprocess
import sys
import tracemalloc
from contextlib import suppress

import pytest
from edit_benchmark import PLATFORMS, balls, connections, squares
from game_helpers import reloaded, write_text
from pty_session import PATIENCE, ROOT
from test_editor import START, editor

from gizmoball.board import board
from gizmoball.boardfile import writer
from gizmoball.boardfile.problems import BoardFile
from gizmoball.boardfile.reader import read_text
from gizmoball.editor.document import Document
from gizmoball.errors import BoardError

SHORT_OF_MEMORY = """
import re, resource, sys
from gizmoball.__main__ import main
size = int(re.search(r"VmSize:\\s*(\\d+)", open("/proc/self/status").read())[1])
resource.setrlimit(resource.RLIMIT_AS, [(size + 10_000) * 1024] * 2)
sys.exit(main())
"""


def memory_for(lines):
    typed = editor("\n".join(PLATFORMS))
    typed.document.set_memory_aside()  # Those megabytes would hide the growth.
    tracemalloc.start()
    for line in lines:
        typed.execute(line)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used


@pytest.mark.parametrize("script", [connections, squares, balls])
def test_memory_grows_only_in_step_with_the_edits(script):
    assert memory_for(script(360)) < 3.6 * memory_for(script(120))


def test_undo_puts_things_back_in_their_order_with_their_comments():
    typed = editor(START + "Ball last 5 15 0 0\nConnect A A\n")
    before = write_text(typed.document.board)
    for line in "Delete B  # gone", "Delete attic", "Ball B 3 3 0 0", "Move last 4 4":
        typed.execute(line)
    after = write_text(typed.document.board)
    for verb, text in [("undo", before), ("redo", after), ("undo", before)]:
        for _ in range(4):
            typed.execute(verb)
        assert write_text(typed.document.board) == text
    assert not typed.document.unsaved


def test_a_line_that_changes_nothing_is_no_step_to_undo():
    typed = editor()
    for line in "Gravity 1", "Connect S F", "Move F 12 12", "Gravity 1", "undo":
        typed.execute(line)
    assert not typed.document.unsaved


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("Ball one 5 19.5 0 0\nBall two 5 19.5 0 0", "Delete A"),
        ("Ball one 5 19.5 0 0\nBall two 5 19.5 0 0", "resize A 2 1"),
        ("Ball one 5 19.5 1 0\nBall two 5 19.5 0 0", "velocity two 1 0"),
        ("Ball one 13.5 12.3 0 0", "Rotate F"),
        ("Ball one 14.9 5.5 0 0", "Square near 15 5"),
        ("Ball one 9.6 3 0 0 PLATFORM=attic", "resize attic 7 8"),
    ],
)
def test_a_change_to_one_thing_may_not_take_the_room_of_a_ball(start, line):
    with pytest.raises(BoardError, match="overlaps|not inside"):
        editor(START + start).execute(line)


def test_a_moved_platform_keeps_track_of_neighbours_that_swap_cells():
    typed = editor(START + "Square next 9 8 PLATFORM=attic")
    for line, x in ("Move attic 3 2", 9), ("undo", 8), ("redo", 9):
        typed.execute(line)
        found = [typed.document.board.gizmo_at("attic", n, 8) for n in range(8, 11)]
        assert [(g.name, g.x) for g in found if g] == [("S", x), ("next", x + 1)]


def test_an_edit_that_a_signal_cuts_short_has_no_effect(monkeypatch):
    typed = editor()

    def interrupted(key, item):
        if item.name == "S":
            monkeypatch.undo()
            raise KeyboardInterrupt
        return board.item_headings(key, item)

    monkeypatch.setattr(typed.document.board.items, "headings_for", interrupted)
    with pytest.raises(KeyboardInterrupt):
        typed.execute("Move attic 9 9")
    assert not typed.document.unsaved


# The rescue


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_work_is_rescued_when_memory_has_run_out(tmp_path):
    tag = "x" * 200
    script = "\n".join(f"{line} TAG={tag}" for line in connections(20_000)[200:])
    done = subprocess.run(
        [sys.executable, "-c", SHORT_OF_MEMORY, "edit", tmp_path / "big.txt"],
        input="\n".join([*squares(200), script]).replace(" PLATFORM=p0", ""),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        timeout=PATIENCE,
    )
    assert done.stderr.endswith("big.recovered.txt\ngizmoball: out of memory\n")
    kept = (tmp_path / "big.recovered.txt").read_text().splitlines()[202:]
    assert len(kept) > 1000
    assert kept == script.splitlines()[: len(kept)]


def test_work_is_rescued_on_sigquit(tmp_path):
    with subprocess.Popen(
        [sys.executable, ROOT / "gizmoball", "edit", tmp_path / "mine.txt"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        # A program that is started with & inherits SIGQUIT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGQUIT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdin.write(b"Square s 1 1\nshow\n")
            assert select.select([process.stdout], [], [], PATIENCE)[0], "no picture"
            process.send_signal(signal.SIGQUIT)
            assert process.wait(PATIENCE) == 128 + signal.SIGQUIT
        finally:
            process.kill()
    assert "Square s 1 1" in (tmp_path / "mine.recovered.txt").read_text()


def test_work_too_big_to_save_is_still_rescued(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LARGEST_FILE", 10)
    typed = editor()
    typed.document.path = tmp_path / "big.txt"
    typed.execute("Gravity 3")
    with pytest.raises(BoardError, match="past the limit"):
        typed.execute("save")
    typed.document.rescue()
    assert [path.name for path in tmp_path.iterdir()] == ["big.recovered.txt"]


# A mistyped platform


def test_a_mistyped_platform_is_saved_again(tmp_path):
    text = "Square s 1 1 PLATFORM=Nowhere SCORE=5\n"
    Document(BoardFile(read_text(text).board)).save(tmp_path / "b.txt")
    assert text in (tmp_path / "b.txt").read_text()


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("Move s 4 4", "Square s 4 4 PLATFORM=atic\n"),
        ("set s PLATFORM=attic", "Square s 3 3 PLATFORM=attic\n"),
        ("unset s PLATFORM", "Square s 3 3\n"),
        ("Platform atic 9 9 2 2 1", "Square s 3 3  # PLATFORM=atic\n"),
        ("Move up 5 5 PLATFORM=roof", "up 5 5 PLATFORM=attic  # PLATFORM=roof\n"),
    ],
)
def test_a_mistyped_platform_lasts_until_it_is_mended(line, saved):
    typed = editor("Platform attic 2 2 8 8 1\nCircle up 6 6 PLATFORM=attic")
    assert "no platform is named" in typed.execute("Square s 3 3 PLATFORM=atic")[0]
    typed.execute(line)
    layout = typed.document.board
    assert saved in write_text(layout)
    homes = [[g.platform for g in each.gizmos] for each in (layout, reloaded(layout))]
    assert homes[0] == homes[1]


def test_a_second_ctrl_c_does_not_stop_a_rescue(tmp_path, monkeypatch, request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))

    def interrupted(*args, **kwargs):
        signal.raise_signal(signal.SIGINT)
        writer.write_file(*args, **kwargs)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gizmoball.editor.document.write_file", interrupted)
    typed = editor("")
    typed.execute("Square kept 1 1")
    with suppress(KeyboardInterrupt):
        typed.document.rescue()
    assert "Square kept" in (tmp_path / "untitled.recovered.txt").read_text()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
