"""The legend: what each thing in a picture is, in a word or two."""

from gizmoball.board import kinds
from gizmoball.board.gizmos import Gizmo
from gizmoball.render import looks
from gizmoball.render.canvas import Canvas
from gizmoball.render.looks import CLOTH, DIM, PANES
from gizmoball.render.scene import Scene

COLUMN = 18  # An entry starts at a multiple of this many columns.

Legend = dict[str, Canvas]  # Each thing's name, and a sample of it.


def legend(scene: Scene) -> Legend:
    """Return a sample of each thing on the lit floors, the most important first."""
    scale, width = scene.scale, 2 * scene.scale
    ball = [row.center(width) for row in looks.BALLS[scale]] if scale > 1 else ["Oo"]
    samples = {"Ball": sample(ball, looks.BALL, CLOTH)}
    if scene.panes:
        samples["Glass floor"] = sample([f"{looks.EDGE} " * scale], DIM, PANES[0])
        if len(scene.starts) > 1:
            samples["Ball below"] = sample(ball, f"{looks.BALL} {DIM}", PANES[0])
    if any(each.platform not in scene.platforms for each in scene.gizmos.values()):
        samples["Other floor"] = sample(["[]" * scale], DIM, PANES[0])
    lit = [each for each in scene.gizmos.values() if each.platform in scene.platforms]
    for gizmo in sorted(lit, key=rank):
        rows, style = scene.sprites[gizmo.name].look
        if isinstance(gizmo, kinds.Flipper) and not rows:
            rows = [looks.PIVOTS[scale][0].ljust(width, "#" if scale > 1 else "-")]
            rows = looks.with_own_glyph(gizmo, rows)
            style = f"{gizmo.colour} {looks.BRIGHT}"
        sign = looks.sign_on(gizmo, scene.signs)
        name = sign.name if sign else gizmo.legend_entry
        if name not in samples:
            rows = [row[:width] for row in rows[:scale]] or [gizmo.glyph]
            is_block = len(set(rows)) == 1  # Then one row of it is enough.
            samples[name] = sample(rows[:1] if is_block else rows, style, CLOTH)
    return samples


def sample(rows: list[str], style: str, tint: str) -> Canvas:
    """Return some rows, drawn on a scrap of floor."""
    canvas = Canvas(max(map(len, rows)), len(rows))
    canvas.rows = [
        [looks.mark(character, style, tint) for character in row.ljust(canvas.width)]
        for row in rows
    ]
    return canvas


def rank(gizmo: Gizmo) -> tuple[bool, ...]:
    """Return a sort key: flippers, drains, transporters, what scores, and the rest.

    Walls are last. A square goes before a triangle, as it is the better sample of one.
    """
    firsts = [not isinstance(gizmo, k) for k in (kinds.Flipper, kinds.Transporter)]
    firsts.insert(1, not gizmo.drains)
    is_square = kinds.looks_like(gizmo, kinds.Square)
    return *firsts, not gizmo.points, kinds.is_wall(gizmo), not is_square


def laid_out(samples: Legend, scale: int, width: int) -> Canvas:
    """Return a legend in lines of a width. A long name takes more than one column."""
    canvas = Canvas(width, (scale + 1) * len(samples))
    left = top = bottom = 0
    for name, icon in samples.items():
        length = 2 * scale + 1 + len(name)
        if left and left + length > width:  # Tall samples need a gap between lines.
            left, top = 0, bottom + (scale > 1)
        canvas.paste(icon, left, top)
        canvas.write(left + 2 * scale + 1, top, name)
        left += (length // COLUMN + 1) * COLUMN
        bottom = max(bottom, top + icon.height)
    return canvas
