"""What must hold on any board at all."""

from copy import deepcopy

from game_helpers import assert_sound, press, state
from random_cases import for_random_cases

from gizmoball.boardfile.reader import read_text
from gizmoball.game.simulation import Simulation

KINDS = ["Square", "Circle", "Triangle", "Transporter", "LeftFlipper", "RightFlipper"]


def random_board(rng):
    """Return a board of two cramped platforms, where everything soon meets."""
    lines = [
        f"Gravity {rng.choice([0, 25, 25, 25, -25, 3, 200, 1000])}",
        f"Friction {rng.choice(['0 0', '0.025 0.025', '2 0.1'])}",
    ]
    names = []
    for platform in "PQ":
        size, where = rng.randint(2, 7), f"PLATFORM={platform}"
        lines.append(f"Platform {platform} 0 0 {size} {size} 1")
        for _ in range(rng.randint(0, size * 2)):
            name, x, y = f"g{len(names)}", rng.randrange(size), rng.randrange(size)
            names.append(name)
            if rng.random() < 0.1:
                lines.append(f"Absorber {name} {x} {y} {x + 2} {y + 1} {where}")
            else:
                lines.append(f"{rng.choice(KINDS)} {name} {x} {y} {where}")
            lines += [f"Rotate {name}"] * rng.randrange(4)
            lines.append(f"KeyConnect key 32 down {name}")
        for _ in range(rng.randint(1, size * 3)):
            x, y = (rng.randint(0, size * 4) / 4 for _ in "xy")
            top = rng.choice([0, 1, 10, 140])
            vx, vy = rng.uniform(-top, top), rng.uniform(-top, top)
            lines.append(f"Ball b{len(lines)} {x} {y} {vx} {vy} {where}")
    lines += [f"Connect {rng.choice(names)} {rng.choice(names)}" for _ in names * 2]
    return read_text("\n".join(lines)).board


def step(sim):
    """Play a step, pressing space about five times a second."""
    if sim.steps % 23 == 5:
        press(sim, "space")
    sim.step()


@for_random_cases(quick=12, slow=80)
def test_a_game_stays_sound_repeats_exactly_and_leaves_its_board_alone(rng):
    """Each board is played once, for a second, as that is what takes the time.

    A twin with the same seed plays the first quarter beside it, and a copy the second.
    """
    board, seed = random_board(rng), rng.randrange(1000)
    saved = board.snapshot()
    sim, twin = Simulation(board, seed), Simulation(board, seed)
    for number in range(120):
        step(sim)
        assert_sound(sim)
        if number < 60:
            step(twin)
            assert state(twin) == state(sim)
        if number == 30:
            twin = deepcopy(sim)
    assert board.snapshot() == saved
