"""Measure speed and memory. Run it by hand, on an idle machine:

    .venv/bin/pip install pymunk
    .venv/bin/python tests/tools/benchmark.py [PART...]

The parts are race, steps, drawing, piles, pinches, platforms, loading, memory and
start. All of them take several minutes. Without pymunk, the race is skipped.
"""

import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import mean, median

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = str(ROOT), str(ROOT / "tests")

from game_helpers import (
    as_text,
    board,
    deepest_overlap,
    game,
    heap,
    press,
    run,
    scattered,
)
from pty_session import Session

from gizmoball.boardfile.reader import read_text
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation

BOARDS = ROOT / "tests" / "physics" / "boards"
SPANS = 10, 30, 120  # The seconds, from the start of a board, that the race reports.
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
    game = state.match.simulation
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
    while recorder.match.simulation.time < minutes * 60:
        recorder.step()
    peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(f"after {minutes} min: {int(peak) / 1024:.1f} MB")
"""


def timed(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def stored(name):
    return (BOARDS / f"{name}.txt").read_text()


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


def run_pymunk(space, bodies):
    """Play a second. Return its cost, and the part of that in pymunk's own step."""
    began, began_cpu, stepping = time.perf_counter(), time.process_time(), 0
    for _ in range(120):
        for body in bodies:  # Pymunk has no friction law like ours.
            velocity = body.velocity
            body.velocity = velocity * (1 - (0.025 + 0.025 * velocity.length) / 120)
        before = time.perf_counter()
        for _ in range(4):
            space.step(1 / 480)
        stepping += time.perf_counter() - before
    cost = time.process_time() - began_cpu
    return cost, cost * stepping / (time.perf_counter() - began)


def play(sim, steps):
    for _ in range(steps):
        sim.step()


def laps(text):
    """Play a board in both engines by turns, and return a row for each second.

    It has our cost, pymunk's two costs, and the share of our balls that are asleep.
    """
    sim, theirs = game(text), pymunk_space(text)
    return [
        (timed(play, sim, 120), *run_pymunk(*theirs), mean(b.asleep for b in sim.balls))
        for _ in range(SPANS[-1])
    ]


def race():
    """Both engines on the same boards. A ratio is the median of the boards' own."""
    if not find_spec("pymunk"):
        print("race: skipped, as pymunk is not installed")
        return
    print("balls, span: our speed; ratio to pymunk with friction; to its step alone")
    for balls, boards in (1, 25), (100, 3), (200, 3):
        runs = [laps(as_text(*scattered(seed, balls=balls))) for seed in range(boards)]
        for span in SPANS:
            costs = [list(map(sum, zip(*each[:span], strict=True))) for each in runs]
            speed = median(span / ours for ours, *_ in costs)
            whole = sorted(theirs / ours for ours, theirs, _, _ in costs)
            bare = median(theirs / ours for ours, _, theirs, _ in costs)
            spread = f"{median(whole):.2f} ({whole[0]:.2f} to {whole[-1]:.2f})"
            print(f"{balls}, {span} s: {speed:.1f}x; {spread}; {bare:.2f}", flush=True)
        if balls > 1:
            awake = [sum(row[-1] < 0.95 for row in each) for each in runs]
            print(f"{balls}: seconds until 95% are asleep: {awake}")


def steps():
    """The cost of a step, from the cheapest kind to the dearest."""
    slope = as_text([("Triangle", n, n, 3) for n in range(20)], [(1, 0.6464, 0, 0)])
    for what, text, count in [
        ("one ball in flight", as_text(*scattered(0)), 1200),
        ("one ball rolling on the floor", stored("rolling"), 1200),
        ("one ball rolling down triangles", slope, 180),
    ]:
        cost = median(timed(play, game(text), count) for _ in range(11))
        print(f"{what}: {cost / count * 1e6:.1f} us a step")
    full = [(0.25 + n % 40 / 2, 0.25 + n // 40 / 2) for n in range(1600)]
    rng = Random(0)
    wild = [(x, y, rng.uniform(-7e3, 7e3), rng.uniform(-7e3, 7e3)) for x, y in full]
    for what, text in [
        ("400 jammed balls", stored("rows10-moving")),
        ("1,600 jammed balls", as_text([], [(x, y, 1, 1) for x, y in full])),
    ]:
        sim = game(text)
        costs = [timed(sim.step) for _ in range(5)]
        print(f"{what}: {max(costs):.2f} s for the worst of the first five steps")
    cost = timed(refused_step, game(as_text([], wild)))
    print(f"1,600 at up to 7,000 L/s each way: refused after {cost:.1f} s")


def refused_step(sim):
    try:
        sim.step()
    except BoardError:
        return
    sys.exit("The step was played, and did not reach the limit.")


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
    settle("400 balls, deep", game(stored("pile400")))
    sim = run(game(stored("squeeze21")), 1)
    still = timed(run, sim, 60)
    press(sim, "space")
    first, held = timed(run, sim, 1), timed(run, sim, 60)
    print(
        f"stalled flipper: {first:.2f} s once, then {held / still:.1f} times the cost"
    )


def pinch_board(seed):
    """Return a small room with flippers, bumpers and up to ten balls close together."""
    rng = Random(seed)
    width, height = rng.choice([(2, 2), (3, 2), (3, 3), (4, 3), (5, 4), (6, 6)])
    friction = rng.choice(["0.025 0.025"] * 3 + ["0 0", "1 0"])
    lines = [f"Gravity {rng.choice([25, 25, 25, 0, -25, 200])}", f"Friction {friction}"]
    lines += [f"Platform P 0 0 {width} {height} 1"]
    for n in range(rng.randint(1, 3)):
        x, y = rng.randint(0, width - 2), rng.randint(0, height - 2)
        lines += [f"{rng.choice(['Left', 'Right'])}Flipper f{n} {x} {y} PLATFORM=P"]
        lines += [f"Rotate f{n}"] * rng.randrange(4) + [f"KeyConnect key 32 down f{n}"]
    for n in range(rng.randint(0, width * height // 3)):
        kind = rng.choice(["Square", "Circle", "Triangle"])
        x, y = rng.randrange(width), rng.randrange(height)
        extra = rng.choice(["", "", "", "BOUNCE=0", "BOUNCE=50", "KICK=20"])
        lines += [f"{kind} g{n} {x} {y} PLATFORM=P {extra}"]
        lines += [f"Rotate g{n}"] * rng.randrange(4)
    for n in range(rng.randint(1, 10)):
        x, y = rng.uniform(0.25, width - 0.25), rng.uniform(0.25, height - 0.25)
        lines += [f"Ball b{n} {x:.2f} {y:.2f} 0 0 PLATFORM=P"]
    return "\n".join(lines)


def hold_flippers(text):
    """Let the balls fall for a second, and return the cost of 3 s with space held."""
    sim = run(Simulation(read_text(text).board), 1)  # Without the lines that clash.
    press(sim, "space")
    return timed(run, sim, 3)


def pinches():
    """Hunt for a small board that is slow while its flippers press on its balls."""
    print(f"trapped4: {3 / hold_flippers(stored('trapped4')):.0f}x")
    costs = {seed: hold_flippers(pinch_board(seed)) for seed in range(300)}
    print(f"{len(costs)} boards: the median plays at {3 / median(costs.values()):.0f}x")
    for seed in sorted(costs, key=costs.get, reverse=True)[:5]:
        print(f"pinch_board({seed}): {3 / costs[seed]:.1f}x")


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
    command = [sys.executable, "-c", WATCH_MEMORY]
    subprocess.run(command, cwd=ROOT, check=True, timeout=600)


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


PARTS = [race, steps, drawing, piles, pinches, platforms, loading, memory, start]

if __name__ == "__main__":
    by_name = {part.__name__: part for part in PARTS}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"The parts are: {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
