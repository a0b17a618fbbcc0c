"""The legend: what each thing in a picture is, in a word or two."""

from gizmoball.board import kinds
from gizmoball.board.gizmos import Gizmo
from gizmoball.render import looks
from gizmoball.render.scene import Scene

# Each line has a row of a sample, its style, and the sample's name or "".
Legend = list[tuple[str, str, str]]


def legend_lines(scene: Scene) -> Legend:
    """Return a sample of each thing in a picture, with those that matter most first."""
    scale, width = scene.scale, 2 * scene.scale
    samples = {"Ball": (looks.BALLS[scale] if scale > 1 else ["Oo"], looks.BALL_STYLE)}
    if any(each.name not in scene.platforms for each in scene.board.platforms[1:]):
        samples["Upper floor"] = ["'-" + " -" * scale], looks.FAINT
    for gizmo, (rows, style) in sorted(scene.saved.values(), key=lambda s: rank(s[0])):
        if isinstance(gizmo, kinds.Flipper) and not rows:
            rows = [looks.PIVOTS[scale][0].ljust(width, "#" if scale > 1 else "-")]
        samples.setdefault(name(gizmo, scene.signs), (rows or [gizmo.glyph], style))
    if len(scene.platforms) > 1:
        samples["Shadow"] = [looks.SHADOW * width], looks.FAINT
        samples["Covered ball"] = [looks.BALL_COVERED], looks.BALL_STYLE
    lines: Legend = []
    for words, (rows, style) in samples.items():
        rows = list(dict.fromkeys(rows[:scale]))  # A block needs only one of its rows.
        for n, row in enumerate(rows):
            lines.append((row[:width], style, words if n == len(rows) // 2 else ""))
    return lines


def rank(gizmo: Gizmo) -> tuple[bool, ...]:
    """Return a sort key: flippers, transporters, what scores, the rest, then walls.

    A square goes before a triangle, as it makes the better sample of a wall.
    """
    firsts = [not isinstance(gizmo, k) for k in (kinds.Flipper, kinds.Transporter)]
    return *firsts, not gizmo.points, kinds.is_wall(gizmo), gizmo.kind != "Square"


def name(gizmo: Gizmo, signs: looks.Signs) -> str:
    """Return what the legend calls a gizmo. Those that look alike share a name."""
    if type(gizmo) is kinds.Transporter and gizmo.name in signs:
        return signs[gizmo.name][-1]
    if type(gizmo) is kinds.Target:
        return "Skill shot" if gizmo.skill_speed else f"Target {gizmo.bank}".strip()
    if type(gizmo) in (kinds.LeftFlipper, kinds.RightFlipper):
        return "Flipper"
    if type(gizmo) in kinds.PLAIN_BUMPERS and gizmo.kick:
        return f"Kick {gizmo.kind.lower()}"
    usual = "Drain" if gizmo.drains else gizmo.legend_entry
    wall = "Round wall" if gizmo.kind == "Circle" else "Wall"
    return wall if kinds.is_wall(gizmo) else usual
