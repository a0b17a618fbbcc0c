"""The check subcommand: report on board files, for a person or for a script."""

import json
from argparse import Namespace
from collections import Counter

from gizmoball.board.hints import hints
from gizmoball.boardfile.locate import locate, report
from gizmoball.boardfile.problems import WARNING
from gizmoball.boardfile.reader import read_file
from gizmoball.errors import plural
from gizmoball.render.report import contents
from gizmoball.terminal.stdio import BAD_FILE, SUCCESS, complain, say

OK, WARNINGS, REFUSED = "ok", "warnings", "refused"
HEADING = "file", "verdict", "errors", "warnings"

Row = tuple[str, str, int, int]  # A file's name, verdict, errors and warnings.


def check(options: Namespace) -> int:
    """Report on each file, and end with a summary if there are several."""
    rows = [check_file(name, options) for name in options.boards]
    if len(rows) > 1 and not options.json:
        say(["", *summary(rows)])
    failing = (WARNINGS, REFUSED) if options.strict else (REFUSED,)
    return BAD_FILE if any(verdict in failing for _, verdict, *_ in rows) else SUCCESS


def check_file(name: str, options: Namespace) -> Row:
    """Print one file's problems and contents, and return its row of the summary."""
    path, skip = locate(name).path, options.skip_bad_lines
    file = read_file(path, to_the_end=skip)
    refused = file.is_refused(skip)
    if options.strict and not refused:
        for subject, message in hints(file.board):
            file.add(file.lines.get(subject, 1), WARNING, message)
    verdict = REFUSED if refused else WARNINGS if file.problems else OK
    if options.json:
        problems = [problem._asdict() for problem in file.problems]
        say([json.dumps({"file": name, "verdict": verdict, "problems": problems})])
    else:
        complain(report(file, path, skip))
        if not refused:
            say([f"{name}: {contents(file.board)}"])
    return name, verdict, file.errors, file.warnings


def summary(rows: list[Row]) -> list[str]:
    """Return a heading, a line for each file, and how many files had each verdict."""
    width = max(len("file"), *(len(name) for name, *_ in rows))
    lines = [
        f"{name:{width}}  {verdict:8}  {errors:>6}  {warnings:>8}"
        for name, verdict, errors, warnings in [HEADING, *rows]
    ]
    counts = Counter(verdict for _, verdict, *_ in rows)
    loaded = f"{counts[OK]} ok, {counts[WARNINGS]} with warnings"
    return [*lines, f"{plural(len(rows), 'file')}: {loaded}, {counts[REFUSED]} refused"]
