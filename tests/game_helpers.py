"""Boards to test with, and the checks that every game must pass at every step."""

from itertools import combinations
from math import dist, isfinite
from random import Random

from gizmoball.boardfile.reader import read_text
from gizmoball.boardfile.syntax import key_move
from gizmoball.boardfile.writer import write_lines
from gizmoball.game.simulation import Simulation
from gizmoball.physics.geometry import edges, encloses

NO_FRICTION = "Friction 0 0\n"
SPACE = "Gravity 0\nFriction 0 0\n"
DEEPEST = 0.05
TABLE = """\
# A table to test with
Platform attic 10 2 6 6 1
Circle C 12 5 PLATFORM=attic
Square under 12 4
LeftFlipper L 2 2
KeyConnect key 90 down L
KeyConnect key 90 up L
Absorber pit 0 19 20 20 DRAIN=yes SCORE=7
KeyConnect key 32 down pit
Ball B 19.5 19.5 0 0
"""
# It is over in a moment: three lives, two of them saved once, at 7 points a drain.
QUICK = TABLE.replace("19.5 19.5 0 0", "5 18.5 0 9") + "Gravity 900\nConnect pit pit"


def board(text):
    reading = read_text(text)
    assert reading.problems == []
    return reading.board


def write_text(layout):
    return "".join(write_lines(layout))


def reloaded(layout):
    """Return a board as saved and read again. It may still name a mistyped platform."""
    reading = read_text(write_text(layout))
    assert all("no platform is named" in each.message for each in reading.problems)
    return reading.board


def game(text, seed=0):
    return Simulation(board(text), seed)


def run(sim, seconds, each_step=lambda sim: None):
    for _ in range(round(seconds * 120)):
        sim.step()
        each_step(sim)
    return sim


def press(sim, key, way="down"):
    sim.key(key_move(key, way))


def state(sim):
    balls = [(b.platform, b.x, b.y, b.vx, b.vy, b.held_by) for b in sim.balls]
    angles = {name: bar.angle for name, bar in sim.worlds.bars.items()}
    return balls, angles, dict(sim.scoreboard.hits), sim.scoreboard.score


def energy(sim):
    """Return the energy of all the balls, with height measured from the floor."""
    return sum(b.speed**2 / 2 + sim.laws.gravity * (20 - b.y) for b in sim.balls)


def assert_sound(sim):
    """No ball is lost, off its platform, or sunk into a solid or another ball."""
    free = [ball for ball in sim.balls if not ball.held_by]
    in_play = [ball for world in sim.worlds.values() for ball in world.balls]
    assert sorted(map(id, in_play)) == sorted(map(id, free))
    for ball in sim.balls:
        if ball.held_by:
            holder = sim.gizmos.named(ball.held_by)
            assert holder.platform == ball.platform and holder.contains(ball.x, ball.y)
    gizmos = {name: sim.gizmos.on(name) for name in {ball.platform for ball in free}}
    for ball in free:
        assert isfinite(ball.speed)
        assert ball in sim.worlds[ball.platform].balls
        platform = sim.board.platform(ball.platform)
        assert platform.contains(ball.x, ball.y)
        shapes = edges(platform.corners())
        for gizmo in gizmos[ball.platform]:
            dx, dy = ball.x - gizmo.x, ball.y - gizmo.y
            is_near = -0.5 < dx < gizmo.width + 0.5 and -0.5 < dy < gizmo.height + 0.5
            if is_near and gizmo.name not in ball.inside:
                assert not encloses(gizmo.corners(), ball.x, ball.y)
                bar = sim.worlds.bars.get(gizmo.name)
                shapes += [bar] if bar else gizmo.shapes()
        assert min(shape.touch(ball.x, ball.y)[0] for shape in shapes) >= -DEEPEST
    assert deepest_overlap(free) <= DEEPEST


def deepest_overlap(balls):
    gaps = (
        dist((a.x, a.y), (b.x, b.y))
        for a, b in combinations(balls, 2)
        if a.platform == b.platform
    )
    return 0.5 - min(gaps, default=0.5)


def scattered(seed, bumpers=40, balls=1, speed=10):
    """Return bumpers as (kind, x, y, turns) and balls as (x, y, vx, vy), at random."""
    rng = Random(seed)
    cells = rng.sample([(x, y) for x in range(20) for y in range(20)], 400)
    kinds = ["Square", "Circle", "Triangle"]
    solids = [(rng.choice(kinds), x, y, rng.randrange(4)) for x, y in cells[:bumpers]]
    spots = [(x + 0.5, y + 0.5) for x, y in cells[bumpers : bumpers + balls]]
    speeds = [(rng.uniform(-speed, speed), rng.uniform(-speed, speed)) for _ in spots]
    return solids, [spot + v for spot, v in zip(spots, speeds, strict=True)]


def as_text(solids, balls, platform="default"):
    lines = []
    for n, (kind, x, y, turns) in enumerate(solids):
        lines += [f"{kind} {platform}_g{n} {x} {y} PLATFORM={platform}"]
        lines += [f"Rotate {platform}_g{n}"] * turns
    for n, (x, y, vx, vy) in enumerate(balls):
        lines += [f"Ball {platform}_b{n} {x} {y} {vx} {vy} PLATFORM={platform}"]
    return "\n".join(lines) + "\n"


def heap(count, columns=33):
    """Return still balls in loose rows from the floor up, ready to fall into a pile."""
    rng = Random(count)
    spots = [divmod(n, columns) for n in range(count)]
    return [
        (0.3 + 0.6 * column + rng.uniform(-0.04, 0.04), 19.7 - 0.6 * row, 0, 0)
        for row, column in spots
    ]


def pyramid(rows):
    """Return still balls that all but touch, in the middle of the floor."""
    return [
        (10 + 0.5001 * (n - (rows - row - 1) / 2), 19.75 - 0.4331 * row, 0, 0)
        for row in range(rows)
        for n in range(rows - row)
    ]
