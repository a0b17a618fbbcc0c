"""Gizmoball: build-your-own pinball on a text grid.

The commands, their flags and JSON, and the board format are public. The modules
are not. Start reading at `__main__.py`; `docs/design.md` has the map.
"""
