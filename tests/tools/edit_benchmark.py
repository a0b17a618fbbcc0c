"""Measure the editor. Run it by hand, on an idle Linux machine:

    .venv/bin/python tests/tools/edit_benchmark.py [BOARD...]

It pipes in long scripts of edits, and then times keys with the path preview off and
on: on each BOARD, or else on a board of 100 balls.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import islice, permutations, product
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = str(ROOT), str(ROOT / "tests")

from game_helpers import as_text, scattered
from pty_session import Session

EDITS = 15_000
PRESSES = 60
PLATFORMS = [f"Platform p{n} 0 0 20 20 1" for n in range(40)]
CELLS = list(product(range(40), range(20), range(20)))


def squares(count):
    return [f"Square s{n} {x} {y} PLATFORM=p{p}" for n, (p, x, y) in places(count)]


def places(count):
    return enumerate(CELLS[:count])


def connections(count):
    pairs = islice(permutations(range(200), 2), count)
    return squares(200) + [f"Connect s{a} s{b}" for a, b in pairs]


def balls(count):
    """A board holds 5,000 balls, so each is added, moved and given a velocity."""
    forms = (
        "Ball b{} {}.5 {}.5 0 0 PLATFORM=p{}",
        "Move b{} {}.4 {}.4",
        "velocity b{} 1 1",
    )
    spots = list(places(count // 3))
    return [form.format(n, x, y, p) for form in forms for n, (p, x, y) in spots]


def undoing(count):
    third = count // 3
    return squares(third) + [f"Delete s{n}" for n in range(third)] + ["undo"] * third


def unknown_names(count):
    half = count // 2
    return squares(half) + [f"Rotate t{n}" for n in range(half)]


def pipe_in(lines, refusals):
    """Return the CPU seconds and the peak megabytes that a script takes."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script")
        script.write_text("\n".join([*PLATFORMS, *lines, "save"]))
        command = [sys.executable, ROOT / "gizmoball", "edit", f"{folder}/board.txt"]
        with script.open() as file:
            process = subprocess.Popen(
                command, stdin=file, stdout=DEVNULL, stderr=DEVNULL
            )
        _, status, usage = os.wait4(process.pid, 0)
        assert os.waitstatus_to_exitcode(status) == refusals
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def key_lags(path, preview):
    """Return the milliseconds from each edit's key to its reply on the screen."""
    lags = []
    with Session("-m", "gizmoball", "edit", path) as session:
        session.wait_for("? help")
        session.send(":Friction 0.01 0.01\r" + "v" * preview)
        session.wait_for("(unsaved)")
        for press in range(PRESSES):
            key, reply = [("u", "Undone"), ("y", "Redone")][press % 2]
            start = time.perf_counter()
            session.send(key)
            session.wait_until(lambda reply=reply: reply in session.text)
            lags.append(1000 * (time.perf_counter() - start))
            while time.perf_counter() < start + 0.1 + press / 1000:
                session.read(0.001)
    return lags


def main():
    scripts = connections, squares, balls, undoing, unknown_names
    for script, count in product(scripts, [5000, EDITS]):
        seconds, megabytes = pipe_in(script(count), script is unknown_names)
        print(
            f"{count:6,} edits, {script.__name__}: {seconds:.1f} s, {megabytes:.0f} MB"
        )
    with tempfile.TemporaryDirectory() as folder:
        crowded = Path(folder, "100-balls.txt")
        crowded.write_text(as_text(*scattered(0, balls=100)))
        paths = [Path(name).resolve() for name in sys.argv[1:]] or [crowded]
        for path, preview in product(paths, [False, True]):
            lags = key_lags(path, preview)
            figures = f"median {median(lags):.0f} ms, worst {max(lags):.0f} ms"
            print(f"{path.name}, preview {'on' if preview else 'off'}: {figures}")


if __name__ == "__main__":
    main()
