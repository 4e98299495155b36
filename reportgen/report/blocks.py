"""The pieces that a document is made of. Each medium draws every one, and chooses nothing."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from reportgen.report.charts import Bar, Chart, Table
from reportgen.report.text import Filter, Link, Text


class Heading(NamedTuple):
    text: Text
    level: int  # 1 to 3


class Paragraph(NamedTuple):
    text: Text
    note: bool = False  # small print


class Bullets(NamedTuple):
    items: Sequence[Text]


class Prose(NamedTuple):
    """The analyst's own words."""

    markdown: str


class Excerpt(NamedTuple):
    """A quotation, cut to length around the point that matters."""

    before: str
    point: str  # to highlight; empty where the whole response is the point
    after: str
    cut: bool
    source: str  # the author's group, or why there is none
    opens: Filter
    language: str = "en"  # ISO 639-1


class Exhibit(NamedTuple):
    """A table with a caption."""

    title: str
    note: str
    table: Table
    is_text: bool = False  # its cells are sentences, not numbers


class Figure(NamedTuple):
    title: str  # states what the chart shows
    note: str
    chart: Chart

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(self.title, self.note, self.chart.table)


class Leaf(NamedTuple):
    """A line of a tree: a key point, a lone remark, or a statement that was voted on."""

    name: Text
    size: Text
    marks: Text = ""  # such as "common ground"


class Branch(NamedTuple):
    """A topic or a side, and what was said under it."""

    label: Text  # empty where there is nothing to sort the leaves by
    size: Text
    leaves: Sequence[Leaf]
    quote: Excerpt | None = None
    bar: Bar | None = None  # its share of all who answered
    marks: Text = ""


class Tree(NamedTuple):
    branches: Sequence[Branch]


class Finding(NamedTuple):
    """One thing that a reader should take away, and the evidence for it."""

    id: str  # made of the ids of what it is about, so it outlives any rewording or reordering
    title: Text  # a sentence that states it
    question: Link | None  # what was asked
    blocks: Sequence["Block"] = ()
    figure: Figure | None = None  # for where it has a slide to itself

    @property
    def halves(self) -> tuple[Sequence["Block"], Sequence["Block"]]:
        """The words that go on from its title, and the evidence that can stand beside them."""
        words = list(takewhile(lambda block: isinstance(block, Paragraph), self.blocks))
        return words, self.blocks[len(words) :]


# A Chart on its own is a few counts, with no caption.
Block: TypeAlias = (
    Heading | Paragraph | Bullets | Prose | Excerpt | Exhibit | Figure | Chart | Tree | Finding
)


class Section(NamedTuple):
    """Findings of one kind."""

    title: str
    note: Text
    findings: Sequence[Finding]


class Chapter(NamedTuple):
    """A part of the overview: a question, or a section of findings."""

    title: Text
    note: Text
    blocks: Sequence[Block]
    onward: Link | None = None  # to the page that has the rest


class Document(NamedTuple):
    title: str
    date: str  # when the responses were given; empty if the exports do not say
    marking: str
    lead: Sequence[Block]  # what stands under the title
    sheets: Sequence[Block]  # the summary sheets, in two columns, on the title's page
    body: Sequence[Block]
    contents: bool = False  # whether the body is long enough to list its headings


class Slide(NamedTuple):
    title: Text
    question: Text
    figure: Figure | None
    blocks: Sequence[Paragraph | Bullets | Excerpt | Prose | Tree]
    section: str = ""  # the analyst's heading that it comes under


class Deck(NamedTuple):
    title: str
    date: str
    marking: str
    slides: Sequence[Slide]  # after the title slide
