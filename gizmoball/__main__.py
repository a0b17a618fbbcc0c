"""Gizmoball from the top: read the arguments, and do what they ask."""

import sys

from . import batch, console
from .arguments import parse


def main() -> int:
    """Play, edit, show, check or run a board, and return the exit status."""
    console.prepare_streams()
    options = parse(sys.argv[1:])
    try:
        if options.command == "show":
            return batch.show(options)
        if options.command == "check":
            return batch.check(options)
        return batch.run(options)
    except KeyboardInterrupt:
        return console.INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
