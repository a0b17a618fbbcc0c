"""A pinball player for tuning the shipped boards. Run it by hand:

    .venv/bin/python tests/tools/bot.py [--games N] [BOARD...]

The bot plays as a person might. It guesses where each ball will be a reaction time
from now, knowing nothing of bounces, and taps a flipper's key a little early or late.
The idle player launches in the same way, but never flips.
"""

import argparse
import sys
from math import dist
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from gizmoball.board.items import KeyMove
from gizmoball.boardfile.locate import load, locate, shipped
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.match import Match

LEFT, RIGHT, LAUNCH = 90, 77, 32

# Times are in seconds, and lengths in L.
REACTION, JITTER = 0.25, 0.04
TAP, BETWEEN_TAPS = 0.2, 0.1
LAUNCH_DELAY = 0.5, 1.5
STEPS_PER_LOOK = 4  # 30 frames a second.
REACH = 1.1  # From the middle of a flipper's box, a ball this near is worth a tap...
TOUCH = 1.5  # ...and one that bounces off the bar comes about this near.
AREA = 5  # The side of the squares into which each platform is divided.
PATIENCE = 30
LONGEST_GAME = 300


class Player:
    """Presses the keys of one game."""

    def __init__(self, sim, seed, flips):
        self.sim, self.rng, self.flips = sim, Random(seed), flips
        self.plan = []  # (time, key move), soonest first.
        self.busy_until = dict.fromkeys([LEFT, RIGHT, LAUNCH], 0)
        self.wired = {
            key: [sim.gizmo(name) for name in sim.wiring.get(KeyMove(key, "down"), [])]
            for key in self.busy_until
        }

    def look(self):
        if any(self.sim.held(plunger) for plunger in self.wired[LAUNCH]):
            self.tap(LAUNCH, self.rng.uniform(*LAUNCH_DELAY))
        for key in (LEFT, RIGHT) if self.flips else ():
            if any(self.near(ball, key, REACH, REACTION) for ball in self.sim.balls):
                self.tap(key, self.rng.gauss(REACTION, JITTER))

    def near(self, ball, key, reach, ahead=0):
        """Return True if a ball looks set to be at a key's flipper, so far ahead."""
        x = ball.x + ball.vx * ahead
        y = ball.y + ball.vy * ahead + self.sim.laws.gravity * ahead**2 / 2
        return not ball.held_by and any(
            flipper.platform == ball.platform and dist(flipper.centre, (x, y)) < reach
            for flipper in self.wired[key]
        )

    def tap(self, key, delay):
        if self.sim.time >= self.busy_until[key]:
            down = self.sim.time + delay
            self.plan += (down, KeyMove(key, "down")), (down + TAP, KeyMove(key, "up"))
            self.plan.sort()
            self.busy_until[key] = down + TAP + BETWEEN_TAPS

    def press_keys(self):
        while self.plan and self.plan[0][0] <= self.sim.time:
            self.sim.key(self.plan.pop(0)[1])


class Game:
    """One game, played until the last ball drains or time is up, and what it showed."""

    def __init__(self, board, seed, flips=True, seconds=LONGEST_GAME):
        self.match = Match(board, seed)
        self.sim = sim = self.match.game
        self.player = Player(sim, seed, flips)
        self.areas, self.gizmos = set(), set()
        self.most_in_play = 0
        self.stuck = False
        self.last_chance = dict.fromkeys(sim.balls, 0)
        self.at_flipper = set()
        while not self.match.over and sim.steps < seconds * STEPS_PER_SECOND:
            self.player.look()
            for _ in range(STEPS_PER_LOOK):
                self.player.press_keys()
                self.match.step()
                self.gizmos.update(
                    name for ball in sim.crossing for name in ball.inside
                )
            self.watch()
        self.gizmos.update(name for name, hits in sim.scoreboard.hits.items() if hits)

    def watch(self):
        free = [ball for ball in self.sim.balls if not ball.held_by]
        self.most_in_play = max(self.most_in_play, len(free))
        self.areas.update(area(self.sim.board, b.platform, b.x, b.y) for b in free)
        for ball in self.chances(free):
            self.last_chance[ball] = self.sim.time
        self.stuck |= self.sim.time - min(self.last_chance.values()) > PATIENCE

    def chances(self, free):
        """Return the balls that are not stuck just now.

        On a table, a ball must keep coming back to the flippers, so one that circles
        out of reach is stuck too. Elsewhere, it need only keep moving. A held ball
        may wait, as long as another is in play.
        """
        held = [ball for ball in self.sim.balls if ball.held_by and free]
        if not self.player.wired[LEFT]:
            return held + [ball for ball in free if ball.speed > 1]
        before, near = self.at_flipper, self.player.near
        self.at_flipper = {b for b in free for k in (LEFT, RIGHT) if near(b, k, TOUCH)}
        return held + list(self.at_flipper - before)


def area(board, platform_name, x, y):
    platform = board.platform(platform_name)
    return platform_name, (x - platform.x) // AREA, (y - platform.y) // AREA


def unvisited_areas(board, games):
    return all_areas(board).difference(*(game.areas for game in games))


def all_areas(board):
    return {area(board, p.name, x, y) for p in board.platforms for x, y in p.cells()}


def unvisited_gizmos(board, games):
    names = {gizmo.name for gizmo in board.gizmos}
    return names.difference(*(game.gizmos for game in games))


def median_score(games):
    return median(game.sim.scoreboard.score for game in games)


def row(board, count):
    bot = [Game(board, seed) for seed in range(count)]
    idle = [Game(board, seed, flips=False) for seed in range(count)]
    gizmos, areas = len(board.gizmos), len(all_areas(board))
    return [
        f"{median_score(bot):,.0f}",
        f"{median_score(idle):,.0f}",
        " / ".join(f"{median(g.sim.time for g in each):.0f}" for each in (bot, idle)),
        " / ".join(str(sum(g.stuck for g in each)) for each in (bot, idle)),
        f"{gizmos - len(unvisited_gizmos(board, bot))} of {gizmos}",
        f"{areas - len(unvisited_areas(board, bot))} of {areas}",
    ]


def main():
    parser = argparse.ArgumentParser(description="Play boards, and print medians.")
    parser.add_argument("boards", nargs="*", default=[p.stem for p in shipped()])
    parser.add_argument("--games", type=int, default=30, help="seeds 0 to GAMES - 1")
    arguments = parser.parse_args()
    print(
        "| Board | Bot's score | Idle score | Seconds, bot / idle "
        "| Stuck games, bot / idle | Gizmos visited | Areas visited |"
    )
    print("|---" * 7 + "|")
    for name in arguments.boards:
        board = load(locate(name), skip_bad_lines=False).board
        print("|", " | ".join([name, *row(board, arguments.games)]), "|", flush=True)


if __name__ == "__main__":
    main()
