"""Errors that are reported as a message, with no traceback."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake in the user's files: where it is, what is wrong, and what to do."""

    file: str
    cause: str
    remedy: str = ""
    place: str = ""  # such as "line 12" or 'row 40, column "Group"'

    def __str__(self) -> str:
        where = f"{self.file}, {self.place}" if self.place else self.file
        return f"{where}: {self.cause} {self.remedy}".strip()


class ReportgenError(Exception):
    """Something outside the user's files went wrong, such as a download."""

    exit_status = 1


class InputError(ReportgenError):
    """The user's files are wrong. Holds every problem found, not only the first."""

    exit_status = 2

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
