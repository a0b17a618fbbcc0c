"""The check subcommand: report on board files, for a person or for a script."""

import json
import os
import re
from argparse import Namespace
from collections import Counter
from typing import NamedTuple

from gizmoball.board.hints import hints
from gizmoball.boardfile.locate import locate, report
from gizmoball.boardfile.problems import ERROR, WARNING, Problem
from gizmoball.boardfile.reader import read_file, unusable
from gizmoball.cli.folders import boards_in
from gizmoball.errors import plural, printable
from gizmoball.render.report import contents
from gizmoball.terminal.stdio import BAD_FILE, SUCCESS, complain, say

OK, WARNINGS, REFUSED = "ok", "warnings", "refused"
TABLE_WIDTH = 80


class Result(NamedTuple):
    """What was found in one file. These are the names in `check --json`."""

    file: str
    verdict: str
    problems: list[Problem]
    gizmos: int
    balls: int


def check(options: Namespace) -> int:
    """Report on each file, and end with a table if given several or a folder."""
    names = [file for name in options.boards for file in boards_in(name) or [name]]
    has_table = len(names) > 1 or names != options.boards
    results = [check_file(name, options, has_table) for name in names]
    if has_table and not options.json:
        say(["", *table(results), totals(results)])
    failing = (WARNINGS, REFUSED) if options.strict else (REFUSED,)
    return BAD_FILE if any(each.verdict in failing for each in results) else SUCCESS


def check_file(name: str, options: Namespace, has_table: bool) -> Result:
    """Print one file's problems, and its contents unless a table will give them."""
    path, skip = locate(name).path, options.skip_bad_lines
    file = read_file(path, to_the_end=skip)
    if os.path.isdir(path):
        file = unusable("found no boards; name the folder that holds them")
    refused, board = file.is_refused(skip), file.board
    if options.strict and not refused:  # Lines left out would cause false hints.
        for subject, message, code in hints(board):
            file.add(Problem(file.lines.get(subject, 1), WARNING, message, code))
    verdict = REFUSED if refused else WARNINGS if file.problems else OK
    result = Result(name, verdict, file.problems, len(board.gizmos), len(board.balls))
    if options.json:
        problems = [problem._asdict() for problem in file.problems]
        say([json.dumps(result._asdict() | {"problems": problems})])
    else:
        complain(report(file, path, skip))
        if not refused and not has_table:
            say([f"{name}: {contents(board)}"])
    return result


def table(results: list[Result]) -> list[str]:
    """Return the folder that the files share, if any, a heading, and a row for each."""
    start = os.path.commonprefix([each.file for each in results])
    folder = start.removesuffix(os.path.basename(start))
    names = [printable(each.file.removeprefix(folder)) for each in results]
    width = max(map(len, ["file", *names]))
    lines = [f"In {folder}"] if folder else []
    lines.append(f"{'file':{width}}  verdict   gizmos  balls  main problem")
    for name, each in zip(names, results, strict=True):
        row = f"{name:{width}}  {each.verdict:8}  {each.gizmos:6}  {each.balls:5}  "
        lines.append((row + main_problem(each, TABLE_WIDTH - len(row))).rstrip())
    return lines


def main_problem(result: Result, width: int) -> str:
    """Return a file's first error, or else its first warning, in a few words.

    Those are the start of its message or, if that is too wide, the words of its code.
    An unknown name is often the effect of another bad line, so it is the last choice.
    """
    if not result.problems:
        return "no gizmos" if not result.gizmos else "" if result.balls else "no ball"
    main = min(
        result.problems, key=lambda p: (p.level != ERROR, p.code == "unknown-name")
    )
    start = printable(re.split("; |, so ", main.message)[0])
    return start if len(start) <= width else main.code.replace("-", " ")


def totals(results: list[Result]) -> str:
    """Say how many files had each verdict."""
    counts = Counter(each.verdict for each in results)
    loaded = f"{counts[OK]} ok, {counts[WARNINGS]} with warnings"
    return f"{plural(len(results), 'file')}: {loaded}, {counts[REFUSED]} refused"
