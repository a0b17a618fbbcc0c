"""What is saved: the Board, its items, the kinds of gizmo, and what may go where."""
