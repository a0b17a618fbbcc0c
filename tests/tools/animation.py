"""Make docs/play.svg, the README's animation. Run it by hand:

    .venv/bin/python tests/tools/animation.py

The timer of `bot.py` plays castle, seed after seed, until a ball goes upstairs. The
frames round that moment are the game's own. Each word of them is written once for as
long as it stays on the screen, and SVG's <animate> shows and hides it, with no script.
"""

import os
import sys
from collections import defaultdict, deque
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from bot import STEPS_PER_LOOK, Timer

from gizmoball.boardfile.reader import read_file
from gizmoball.physics.geometry import STEPS_PER_SECOND
from gizmoball.play.panel import screen
from gizmoball.play.scores import high_scores
from gizmoball.play.state import PlayState
from gizmoball.play.view import followed_platform
from gizmoball.terminal.styles import DEFAULT, PALETTE

BOARD, SIZE = "castle.txt", (118, 43)
FRAMES_PER_SECOND = STEPS_PER_SECOND // STEPS_PER_LOOK
BEFORE, AFTER = 5 * FRAMES_PER_SECOND, 6 * FRAMES_PER_SECOND  # The change of level.
MOST_SEEDS, LONGEST_GAME = 100, 300
MOST_BYTES = 300_000
WIDE, HIGH, BASELINE = 7, 14, 11  # Of a character, in pixels.
PAPER, INK = "#111", "#eee"


def play(board, seed):
    """Yield each frame of a game, with the level of the ball that it follows."""
    state = PlayState(board, BOARD, seed, high_scores())
    state.view.fit(*SIZE)
    simulation = state.match.simulation
    player = Timer(simulation, seed)
    while not state.match.over and simulation.time < LONGEST_GAME:
        player.look()
        for _ in range(STEPS_PER_LOOK):
            player.press_keys()
            state.step()
        yield screen(state, board.description), followed_platform(simulation).level


def find_clip(board):
    """Return the first frames in which a ball goes up, and in which none is lost."""
    for seed in range(MOST_SEEDS):
        recent = deque(maxlen=BEFORE + AFTER)
        for canvas, level in play(board, seed):
            recent.append((canvas, level))
            if "Ball lost" in "".join(canvas.lines()):
                recent.clear()
            levels = [level for _, level in recent]
            if len(levels) == recent.maxlen and levels[BEFORE] > max(levels[:BEFORE]):
                return [canvas for canvas, _ in recent]
    sys.exit("No ball went upstairs.")


def words(canvas):
    """Yield (column, row, text, style) for each run of characters in one style."""
    for row, characters in enumerate(canvas.rows):
        column = 0
        for (blank, style), run in groupby(characters, lambda c: (c[0] == " ", c[1])):
            text = "".join(character for character, _ in run)
            if not blank or "reverse" in style:
                yield column, row, text, style
            column += len(text)


def lifetimes(frames):
    """Return the words that show for each span of frames, by its (start, end)."""
    spans, since = defaultdict(list), {}
    for number, now in enumerate([*(set(words(each)) for each in frames), set()]):
        for word in sorted(since.keys() - now):
            spans[since.pop(word), number].append(word)
        since = dict.fromkeys(now, number) | since
    return spans


def colour(style):
    """Return the colour that a terminal with 256 of them gives a style."""
    tones = [PALETTE[word][0] for word in style.split() if word in PALETTE]
    if not tones or tones[-1] == DEFAULT:
        return INK
    cube = tones[-1] - 16  # Six steps each of red, green and blue.
    steps = cube // 36, cube // 6 % 6, cube % 6
    return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


def element(column, row, text, style):
    """Return one word. Each character is placed, so any monospace font lines up."""
    x, y, fill, box = column * WIDE, row * HIGH, colour(style), ""
    if "reverse" in style:
        size = f'width="{len(text) * WIDE}" height="{HIGH}"'
        box, fill = f'<rect x="{x}" y="{y}" {size} fill="{fill}"/>', PAPER
    xs = " ".join(str(x + n * WIDE) for n in range(len(text)))
    effects = " ".join(word for word in style.split() if word in ("bold", "dim"))
    look = f'fill="{fill}"' + (f' class="{effects}"' if effects else "")
    return f'{box}<text x="{xs}" y="{y + BASELINE}" {look}>{escape(text, False)}</text>'


def group(start, end, count, shown):
    """Return words that show from one frame until another, of so many in all.

    A viewer that cannot animate shows the first frame.
    """
    return (
        f'<g opacity="{int(start == 0)}"><animate attributeName="opacity" '
        f'values="0;1;0" keyTimes="0;{start / count:.4f};{end / count:.4f}" '
        f'calcMode="discrete" dur="{count / FRAMES_PER_SECOND:g}s" '
        f'repeatCount="indefinite"/>{"".join(element(*word) for word in shown)}</g>'
    )


def svg(frames):
    width, height = (SIZE[0] + 2) * WIDE, (SIZE[1] + 1) * HIGH
    spans = sorted(lifetimes(frames).items())
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        "<title>Gizmoball: a ball goes through the castle's gate to the keep</title>",
        '<style>text{font:11.6px "DejaVu Sans Mono",Menlo,Consolas,monospace}'
        ".bold{font-weight:bold}.dim{opacity:.55}</style>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>',
        f'<g transform="translate({WIDE} {HIGH // 2})">',
        *(group(*span, len(frames), shown) for span, shown in spans),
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
