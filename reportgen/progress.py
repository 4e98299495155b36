"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # what is being done, steps done, steps in all or 0


def quiet(task: str, done: int, total: int) -> None:
    """The Progress that shows nothing."""
