"""What a watch keeps for the next one. A file that is lost or damaged only means a fresh start."""

from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from reportgen.project.files import write_whole
from reportgen.project.inputs import LIVE

State = TypeVar("State")


class StateFile(Generic[State]):
    def __init__(self, folder: Path, name: str, kind: type[State]) -> None:
        self._path, self._adapter = folder / LIVE / f"{name}.json", TypeAdapter(kind)
        self._written = b""
        try:
            self.value = self._adapter.validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            self.value = kind()

    def save(self) -> None:
        if (content := self._adapter.dump_json(self.value)) != self._written:
            write_whole(self._path, content)
            self._written = content
