"""Run the files that --gizmos names, so that their kinds join the table of kinds.

Nothing else in Gizmoball runs a user's code, so it is safe to check anyone's board.
"""

import os
import sys
from types import ModuleType

from gizmoball.board.kind_table import KINDS
from gizmoball.board.slips import SlipError
from gizmoball.boardfile.commands import USAGE
from gizmoball.editor.commands import ALIASES, OTHER_COMMANDS
from gizmoball.editor.edits import EDITS
from gizmoball.errors import BoardError

COMMANDS = {*USAGE, *EDITS, *OTHER_COMMANDS, *ALIASES}  # No kind may have these names.
MODULE_PREFIX = (
    "gizmo file "  # With its spaces, it cannot start any other module's name.
)


def load_gizmo_files(paths: list[str]) -> None:
    """Run each file once, even if it is named twice, and check what it has added."""
    for path in {os.path.realpath(path): path for path in paths}.values():
        before = set(KINDS)
        run_file(path)
        if set(KINDS) == before:
            mend = "put @kind on the line above each class"
            raise BoardError(f"{path} adds no kind of gizmo; {mend}")
        for name in sorted(COMMANDS & (set(KINDS) - before)):
            problem = f"{KINDS[name].__name__} is the name of a command"
            raise SlipError(f"{problem}; choose another for this kind", KINDS[name])


def run_file(path: str) -> None:
    """Run a Python file as a module of its own.

    An ordinary import would need the file's folder on sys.path, and then other files
    in that folder could run too.
    """
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        mend = "give --gizmos the name of a Python file"
        raise BoardError(f"cannot read {path}: {error.strerror}; {mend}") from None
    module = sys.modules[MODULE_PREFIX + path] = ModuleType(MODULE_PREFIX + path)
    module.__file__ = path
    # Python's own exit() closes standard input, which we need to restore the terminal.
    vars(module).update(exit=sys.exit, quit=sys.exit)
    exec(compile(source, path, "exec"), vars(module))


def gizmo_files() -> list[str]:
    """Return the paths of the files that have been run, or have begun to run."""
    names = [name for name in sys.modules if name.startswith(MODULE_PREFIX)]
    return [name.removeprefix(MODULE_PREFIX) for name in names]
