"""Measure speed and memory. Run it by hand, on an idle machine:

    .venv/bin/pip install pymunk
    .venv/bin/python tests/tools/benchmark.py [PART...]

The parts are race, drawing, piles, platforms, loading, memory and start.
Without pymunk, the race has only one runner.
"""

import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from operator import truediv
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = str(ROOT), str(ROOT / "tests")

from pty_session import Session
from tables import as_text, board, deepest_overlap, game, heap, press, run, scattered

BOARDS = ROOT / "tests" / "physics" / "boards"
FIRST_SCREENS = [
    (b"Your choice", "lab07_wheel.py"),
    (b"Enter", "pole_code.py"),
    (b"Your choice", "-m", "gizmoball"),
    (b"Score", "-m", "gizmoball", "classic"),
]
COUNT_FRAMES = """
import time
from gizmoball.__main__ import main
from gizmoball.play import loop

draw, times = loop.screen, []

def counted(state, footer):
    global game
    game = state.match.game
    times.append(time.monotonic())
    if times[-1] > times[0] + 15:
        state.way_out = loop.QUIT
    return draw(state, footer)

loop.screen = counted
main()
spent = times[-1] - times[0]
print(f"RESULT {len(times) / spent:.0f} frames/s at {game.time / spent:.2f}x real time")
"""
WATCH_MEMORY = """
import re
from gizmoball.play.match import Match
from gizmoball.play.rewind import Recorder
from gizmoball.boardfile.reader import read_file

recorder = Recorder(Match(read_file("boards/tower.txt").board, seed=0))
for minutes in 1, 30, 120:
    while recorder.match.game.time < minutes * 60:
        recorder.step()
    peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(f"after {minutes} min: {int(peak) / 1024:.1f} MB")
"""


def timed(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def pymunk_space(text):
    """Return the same board in pymunk, and its balls' bodies."""
    import pymunk

    layout = board(text)
    space = pymunk.Space()
    space.gravity = 0, 25
    space.collision_slop = 0.01  # The default suits pixels; our balls are 0.5 across.
    fixed = space.static_body
    corners = [(-1, -1), (21, -1), (21, 21), (-1, 21)]
    shapes = [pymunk.Segment(fixed, corners[n - 1], corners[n], 1) for n in range(4)]
    for gizmo in layout.gizmos:
        outline = gizmo.corners()
        disc = pymunk.Circle(fixed, 0.5, gizmo.centre)
        shapes.append(pymunk.Poly(fixed, outline) if outline else disc)
    bodies = []
    for ball in layout.balls:
        bodies.append(pymunk.Body(1, float("inf")))
        bodies[-1].position, bodies[-1].velocity = (ball.x, ball.y), (ball.vx, ball.vy)
        shapes.append(pymunk.Circle(bodies[-1], 0.25))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*bodies, *shapes)
    return space, bodies


def run_pymunk(pair, seconds):
    space, bodies = pair
    for _ in range(round(seconds * 120)):
        for body in bodies:
            velocity = body.velocity
            body.velocity = velocity * (1 - (0.025 + 0.025 * velocity.length) / 120)
        for _ in range(4):
            space.step(1 / 480)


def laps(engines, text):
    """Return what each of 30 seconds of a board costs each engine, played by turns."""
    worlds = {name: build(text) for name, (build, _) in engines.items()}
    costs = {name: [] for name in engines}
    for _ in range(30):
        for name, (_, play) in engines.items():
            costs[name].append(timed(play, worlds[name], 1))
    return costs


def race():
    """Both engines on the same boards. The ratio is the median of the boards' own."""
    engines = {"ours": (game, run)}
    if find_spec("pymunk"):
        engines["pymunk"] = pymunk_space, run_pymunk
    for balls, boards in (1, 25), (100, 5), (200, 5):
        texts = [as_text(*scattered(seed, balls=balls)) for seed in range(boards)]
        runs = [laps(engines, text) for text in texts]
        for seconds in 10, 30:
            speeds = {
                name: [seconds / sum(costs[name][:seconds]) for costs in runs]
                for name in engines
            }
            report = [f"{name} {median(speeds[name]):.1f}x" for name in engines]
            if "pymunk" in engines:
                ratios = map(truediv, speeds["ours"], speeds["pymunk"])
                report.append(f"ratio {median(ratios):.2f}")
            print(f"{balls} balls, first {seconds} s:", ", ".join(report), flush=True)


def drawing():
    """200 balls in play mode, on a real terminal that is read as fast as it writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crowd.txt")
        path.write_text(as_text(*scattered(0, balls=200)))
        for rows, columns in (24, 80), (64, 160):
            size = {"rows": rows, "columns": columns}
            with Session("-c", COUNT_FRAMES, path, **size) as session:
                output = b""
                while b"real time" not in output[-200:]:
                    output += os.read(session.master, 65536)
            print(f"{columns}x{rows}:", output.split(b"RESULT ")[1].decode().strip())


def settle(what, sim):
    """Play until every ball sleeps, and then for ten seconds more."""
    spent = deepest = 0
    while sim.time < 60 and not all(ball.asleep for ball in sim.balls):
        spent += timed(run, sim, 0.25)
        deepest = max(deepest, deepest_overlap(sim.balls))
    report = f"{what}: settles in {sim.time:g} s at {sim.time / spent:.1f}x"
    print(f"{report}, then {10 / timed(run, sim, 10):.0f}x; sunk {deepest:.0e} L")


def piles():
    """A wide pile, a deep one, and a flipper that is held against a full box."""
    settle("500 balls, wide", game(as_text([], heap(500))))
    settle("400 balls, deep", game((BOARDS / "pile400.txt").read_text()))
    sim = run(game((BOARDS / "squeeze21.txt").read_text()), 1)
    still = timed(run, sim, 60)
    press(sim, "space")
    first, held = timed(run, sim, 1), timed(run, sim, 60)
    print(
        f"stalled flipper: {first:.2f} s once, then {held / still:.1f} times the cost"
    )


def floors(count, **contents):
    """Return a board of platforms that all hold the same things."""
    return "".join(
        f"Platform p{n} 0 0 20 20 {n % 101}\n"
        + as_text(*scattered(0, **contents), f"p{n}")
        for n in range(count)
    )


def compare(what, small, large):
    """Time two jobs by turns, and print their medians."""
    times = [(small(), large()) for _ in range(3)]
    low, high = map(median, zip(*times, strict=True))
    print(f"{what}: {low:.3f} s and {high:.3f} s, ratio {high / low:.1f}")


def platforms():
    one, ten = floors(1, balls=50), floors(10, balls=50)
    compare(
        "10 s of 1 and 10 platforms of 50 balls",
        lambda: timed(run, game(one), 10),
        lambda: timed(run, game(ten), 10),
    )
    lone = as_text(*scattered(0))
    spread = lone + "".join(f"Platform p{n} 0 0 20 20 1\n" for n in range(500))
    compare(
        "100 s of one ball, without and with 500 empty platforms",
        lambda: timed(run, game(lone), 100),
        lambda: timed(run, game(spread), 100),
    )


def loading():
    few, many = floors(10, bumpers=400, balls=0), floors(100, bumpers=400, balls=0)
    compare(
        "loading 4,000 and 40,000 gizmos",
        lambda: timed(game, few),
        lambda: timed(game, many),
    )


def memory():
    """The peak size of a fresh process, as it plays with its rewind history."""
    subprocess.run([sys.executable, "-c", WATCH_MEMORY], cwd=ROOT, check=True)


def first_screen(words, args):
    start = time.perf_counter()
    with Session(*args) as session:
        output = b""
        while words not in output:
            output += os.read(session.master, 65536)
        return time.perf_counter() - start


def start():
    """From starting Python to the first screen, on a terminal."""
    for words, *args in FIRST_SCREENS:
        wait = median(first_screen(words, args) for _ in range(11))
        print(f"{' '.join(args)}: {wait * 1000:.0f} ms")


PARTS = [race, drawing, piles, platforms, loading, memory, start]

if __name__ == "__main__":
    for part in PARTS:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
