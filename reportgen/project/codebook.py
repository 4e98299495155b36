"""Every key of topics.yaml, in which the analyst names, merges, hides and adds topics."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from reportgen.project.schema import Section

FILE = "topics.yaml"


class TopicSpec(Section):
    label: Annotated[str, Field(pattern=r"\S")]
    """The name shown in the report."""
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]+$")] | None = None
    """Written by `reportgen pin`. A topic that you add needs none."""
    question: str | None = None
    """The id of its question. Left out, the topic is sought in every question and the whole."""
    whole_workshop: bool = False
    """Set to true for a topic of the whole workshop only."""
    keywords: list[str] = []
    """Words or phrases that mark a response as belonging here."""
    examples: list[str] = []
    """Texts that belong here, copied from responses or made up. About five is enough."""
    responses: list[str] = []
    """Ids of responses to move here."""
    merge_into: str | None = None
    """The id or label of the topic that takes this one's responses."""
    hide: bool = False
    """Set to true to count its responses under Other."""
    under: str | None = None
    """The name of a broad topic to show it under."""


class Pin(Section):
    """Responses that had the same topics when they were pinned."""

    question: str | None = None
    """The id of the question; left out for the topics of the whole workshop."""
    topics: list[str]
    """Topic ids, the main one first; empty for Other."""
    responses: str
    """Response ids, separated by spaces."""


class Codebook(Section):
    format: Literal[1] = 1
    """The version of this file's layout."""
    topics: list[TopicSpec] = []
    """The analyst's topics."""
    other: list[str] = []
    """Ids of responses to move out of every topic."""
    pinned: list[Pin] = []
    """Written by `reportgen pin`: where each response stood."""


def load_codebook(folder: Path) -> Codebook:
    """The workshop's topics.yaml, or an empty codebook if it has none."""
    from reportgen.project.loading import load_yaml

    path = folder / FILE
    return load_yaml(path, Codebook) if path.exists() else Codebook()
