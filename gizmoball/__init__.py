"""Gizmoball: build-your-own pinball on a text grid.

The commands, their flags and JSON, the board format and `gizmoball.kit` are public.
The other modules are not. Start reading at `__main__.py`; `docs/design.md` has the map.
"""

import sys

__version__ = "1.1.0"

# Every way of starting imports this file first, so an older Python stops here.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("gizmoball: needs Python 3.10 or later; this is " + sys.version.split()[0])
