"""A game's clock, and the work that has been put off until later."""

from collections import Counter
from collections.abc import Callable

from gizmoball.board.items import KeyMove
from gizmoball.board.wiring import Wiring

Cause = str | KeyMove  # What sets off an action: a gizmo's name, a key, or NUDGE.
Timer = tuple[Callable[..., None], tuple[object, ...]]  # A method, and its arguments.


class Schedule:
    """The actions, triggers and timers that are waiting.

    An action waits until all of a step's hits are known, so that it cannot change what
    they hit. A trigger that a gizmo fires itself, with `game.trigger`, waits for the
    end of the step, and then queues actions. A timer waits for its own step.
    """

    def __init__(self, wiring: Wiring) -> None:
        """Start at step 0, with nothing waiting."""
        self.wiring = wiring
        self.steps = 0
        self.actions: list[tuple[str, Cause]] = []  # Each is a gizmo's name, and why.
        self.cause: Cause = ""  # What set off the action that is now running.
        self.triggers: Counter[str] = Counter()  # How many each gizmo has waiting.
        self.timers: dict[int, list[Timer]] = {}  # By the step in which they are due.

    def set_timer(self, steps: int, timer: Timer) -> None:
        """Make a timer due in so many steps, and no sooner than the next."""
        self.timers.setdefault(self.steps + max(1, steps), []).append(timer)

    def queue_actions(self, source: Cause) -> None:
        """Queue the action of each gizmo that a gizmo, a wall or a key sets off."""
        for name in self.wiring.sets_off.get(source, ()):
            self.actions.append((name, source))

    def fire_triggers(self) -> None:
        """Queue the actions for one trigger of each gizmo that has any waiting.

        The rest wait for later steps. So a ring of gizmos that trigger each other
        cannot hang a step.
        """
        for name in self.triggers:
            self.queue_actions(name)
        self.triggers -= Counter(self.triggers.keys())  # Take 1 from each count.

    def take_actions(self) -> list[tuple[str, Cause]]:
        """Return the queued actions, and start a new queue."""
        actions, self.actions = self.actions, []
        return actions
