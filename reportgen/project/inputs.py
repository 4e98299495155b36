"""Which files in a workshop folder a report is made from."""

from collections.abc import Iterator
from pathlib import Path

from reportgen.project.schema import Project

CACHE = ".reportgen"
LIVE = f"{CACHE}/live"  # where a watch keeps its report
HANDOUTS = "handouts"
LEDGER_FILE = "response-ids.txt"  # follows the exports, so a change to it starts no update

_ALWAYS = ("project.yaml", "topics.yaml", "moderation.yaml", "responses", "templates", "themes")


def input_roots(folder: Path, project: Project | None) -> list[Path]:
    """Files and folders, which need not exist. Without a project, those that any would use."""
    named = (project.participants, project.appearance.logo) if project else ()
    return [folder / name for name in (*_ALWAYS, *named) if name]


def input_files(folder: Path, project: Project) -> Iterator[Path]:
    """The files that exist now, in a fixed order."""
    for root in input_roots(folder, project):
        yield from filter(Path.is_file, sorted(root.rglob("*")) if root.is_dir() else [root])
