"""Compare the CPU time that two checkouts take to compose a frame. Run it by hand:

    .venv/bin/python tests/tools/frame_cost.py OTHER_CHECKOUT

Each checkout plays a board for 20 s, with the same keys, and composes 60 frames a
second. Only `screen` is timed: not the physics, and not curses. The two take turns, in
processes of their own. Each frame counts at its least time of five, to leave out noise.
"""

import subprocess
import sys
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parents[2]
BOARDS = "classic", "castle", "multiball", "tower", "machine"
SIZES = (80, 24), (120, 45), (160, 64)
ROUNDS = 5
# This runs in a checkout's folder, so it imports that checkout's package.
PLAY = """
import sys, time
from gizmoball.board.items import KeyMove
from gizmoball.boardfile.reader import read_file
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import PlayState

name, columns, rows = sys.argv[1:]
board = read_file(f"boards/{name}.txt").board
state = PlayState(board, name, 0, high_scores())
state.view.fit(int(columns), int(rows))
for frame in range(20 * 60):
    if state.match.over:
        state.restart(releases=False)
    if frame % 20 == 0:  # Mash space, z and m.
        for key in 32, 90, 77:
            state.recorder.move(KeyMove(key, "up" if frame % 40 else "down"))
    state.step()
    state.step()
    start = time.process_time()
    screen(state, board.description)
    print((time.process_time() - start) * 1e6)
"""


def microseconds(checkout, board, size):
    """Return the time that each frame takes."""
    command = [sys.executable, "-c", PLAY, board, *map(str, size)]
    output = subprocess.check_output(command, cwd=checkout, timeout=120)
    return list(map(float, output.split()))


def compare(other, board, size):
    """Return one cell of the table: the mean frame there, and here."""
    rounds = [
        [microseconds(checkout, board, size) for checkout in (other, ROOT)]
        for _ in range(ROUNDS)
    ]
    theirs, ours = (mean(map(min, *runs)) for runs in zip(*rounds, strict=True))
    return f"{theirs:.0f} to {ours:.0f} us ({ours / theirs - 1:+.0%})"


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| Board |", " | ".join(f"{columns}x{rows}" for columns, rows in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for board in BOARDS:
        cells = [compare(sys.argv[1], board, size) for size in SIZES]
        print("|", " | ".join([board, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
