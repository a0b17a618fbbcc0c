"""Make docs/play.svg, the README's animation. Run it by hand:

    .venv/bin/python tests/tools/animation.py

The timer of `bot.py` plays duplex, seed after seed, until a multiball stays on two
floors for long enough. The frames round its start are the game's own, in the colours
that a terminal with 256 gives them. The usual background is painted once. Over it, each
word and each strip of another colour is written once for as long as it stays on the
screen, and SVG's <animate> shows and hides it, with no script.
"""

import os
import sys
from collections import defaultdict, deque
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from statistics import mode
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from bot import STEPS_PER_LOOK, Timer

from gizmoball.boardfile.reader import read_file
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import PlayState
from gizmoball.terminal.styles import DEFAULT, tones

BOARD, SIZE = "duplex.txt", (120, 44)
FRAMES_PER_SECOND = STEPS_PER_SECOND // STEPS_PER_LOOK
BEFORE, AFTER = 2 * FRAMES_PER_SECOND, 8 * FRAMES_PER_SECOND  # The multiball's start.
MOST_SEEDS, LONGEST_GAME = 100, 300
MOST_BYTES = 400_000
WIDE, HIGH, BASELINE = 7, 14, 11  # Of a character, in pixels.
PAPER, INK, DIM_INK = "#1c1c22", "#eee", "#999"  # The terminal's own colours.
FIRST_IN_CUBE, FIRST_GREY = 16, 232  # Among a terminal's 256 colours.


def play(board, seed):
    """Yield each frame of a game, with how many floors have a free ball."""
    state = PlayState(board, BOARD, seed, high_scores())
    state.view.fit(*SIZE)
    simulation = state.match.simulation
    player = Timer(simulation, seed)
    while not state.match.over and simulation.time < LONGEST_GAME:
        player.look()
        for _ in range(STEPS_PER_LOOK):
            player.press_keys()
            state.step()
        floors = {ball.platform for ball in simulation.balls if not ball.held_by}
        yield screen(state, board.description), len(floors)


def find_clip(board):
    """Return the first frames in which play goes from one floor to two, and stays."""
    wanted = [1] * BEFORE + [2] * AFTER
    for seed in range(MOST_SEEDS):
        recent = deque(maxlen=len(wanted))
        for frame in play(board, seed):
            recent.append(frame)
            if [floors for _, floors in recent] == wanted:
                return [canvas for canvas, _ in recent]
    sys.exit("No multiball stayed on two floors for long enough.")


def colour(number):
    """Return one of a terminal's 256 colours, past the first 16, as SVG writes it."""
    if number >= FIRST_GREY:
        return "#" + f"{8 + 10 * (number - FIRST_GREY):02x}" * 3
    cube = number - FIRST_IN_CUBE  # Six steps each of red, green and blue.
    steps = cube // 36, cube // 6 % 6, cube % 6
    return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


@cache
def colours(style):
    """Return a style's ink and paper, as SVG writes them."""
    ink, paper = tones(style)
    if paper != DEFAULT:
        return colour(ink), colour(paper)
    usual = DIM_INK if "dim" in style.split() else INK
    pair = usual if ink == DEFAULT else colour(ink), PAPER
    return pair[::-1] if "reverse" in style.split() else pair


def papers(canvas):
    """Return the colour of each cell's paper, row by row."""
    return [[colours(style)[1] for _, style in row] for row in canvas.rows]


def usual_papers(frames):
    """Return the paper that each cell has in most frames, row by row."""
    rows = zip(*map(papers, frames), strict=True)
    return [[mode(cell) for cell in zip(*row, strict=True)] for row in rows]


def runs(rows):
    """Yield (column, row, length, value) for each run of one value, other than ""."""
    for row, values in enumerate(rows):
        column = 0
        for value, run in groupby(values):
            length = len(list(run))
            if value:
                yield column, row, length, value
            column += length


def strips(wanted, behind):
    """Yield a rectangle for each run of one paper, where it is not already behind."""
    changes = [
        ["" if new == old else new for new, old in zip(*pair, strict=True)]
        for pair in zip(wanted, behind, strict=True)
    ]
    for column, row, length, paper in runs(changes):
        x, y = column * WIDE, row * HIGH
        yield f'<path d="M{x} {y}h{length * WIDE}v{HIGH}H{x}" fill="{paper}"/>'


def words(canvas):
    """Yield each word. Every character is placed, so any monospace font lines up."""
    looks = [[lettering(*cell) for cell in row] for row in canvas.rows]
    for column, row, length, look in runs(looks):
        columns = range(column, column + length)
        xs = " ".join(str(each * WIDE) for each in columns)
        text = escape("".join(canvas.rows[row][each][0] for each in columns), False)
        yield f'<text x="{xs}" y="{row * HIGH + BASELINE}" {look}>{text}</text>'


def lettering(character, style):
    """Return the attributes to write a character with, or "" if it would not show."""
    ink, paper = colours(style)
    if character == " " or ink == paper:
        return ""
    return f'fill="{ink}"' + (' class="bold"' if "bold" in style.split() else "")


def layer(frames):
    """Take each frame's elements, and return them grouped by when they show."""
    spans, since = defaultdict(list), {}
    for number, now in enumerate([*map(set, frames), set()]):
        for element in sorted(since.keys() - now):
            spans[since.pop(element), number].append(element)
        since = dict.fromkeys(now, number) | since
    return [group(*span, len(frames), spans[span]) for span in sorted(spans)]


def group(start, end, count, shown):
    """Return elements that show from one frame until another, of so many in all.

    A viewer that cannot animate shows the last frame.
    """
    return (
        f'<g opacity="{int(end == count)}"><animate attributeName="opacity" '
        f'values="0;1;0" keyTimes="0;{start / count:.4f};{end / count:.4f}" '
        f'calcMode="discrete" dur="{count / FRAMES_PER_SECOND:g}s" '
        f'repeatCount="indefinite"/>{"".join(shown)}</g>'
    )


def svg(frames):
    width, height = (SIZE[0] + 2) * WIDE, (SIZE[1] + 1) * HIGH
    usual, blank = usual_papers(frames), [[PAPER] * SIZE[0]] * SIZE[1]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        "<title>Gizmoball: one ball on a glass floor, and another under it</title>",
        '<style>text{font:11.6px "DejaVu Sans Mono",Menlo,Consolas,monospace}'
        ".bold{font-weight:bold}path{shape-rendering:crispEdges}</style>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>',
        f'<g transform="translate({WIDE} {HIGH // 2})">',
        *strips(usual, blank),
        *layer([strips(papers(each), usual) for each in frames]),
        *layer([words(each) for each in frames]),
        "</g></svg>",
    ]
    return "\n".join(lines) + "\n"


def main():
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder  # So that nobody's best score shows.
        text = svg(find_clip(read_file(str(ROOT / "boards" / BOARD)).board))
    if len(text) >= MOST_BYTES:
        sys.exit(f"It would take {len(text):,} bytes. Shorten BEFORE or AFTER.")
    (ROOT / "docs" / "play.svg").write_text(text, encoding="ascii")
    print(f"docs/play.svg: {len(text):,} bytes")


if __name__ == "__main__":
    main()
