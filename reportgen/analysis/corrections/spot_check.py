"""How often a person found the coding right, and how much of it a person changed."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from reportgen.analysis.groups.description import share
from reportgen.project.codebook import Codebook, SpotCheckSpec
from reportgen.project.coding import FACETS, decided, listed, merged
from reportgen.records.findings import Share
from reportgen.records.workshop import Question


def accuracy(check: SpotCheckSpec, present: Collection[str]) -> Share | None:
    """The share marked right, with its 95% interval. `present` are the analysed responses' ids.

    The count stops at the first that is unmarked. The start of a random order is a random sample;
    what is left once the hard ones are skipped is not.
    """
    wrong = {*check.wrong, *check.corrected}
    marked = wrong.union(check.right)
    sample = (name for name in dict.fromkeys(check.sample) if name in present)
    counted = list(takewhile(marked.__contains__, sample))
    return share(sum(name not in wrong for name in counted), len(counted)) if counted else None


def moved(codebook: Codebook, questions: Sequence[Question], present: Collection[str]) -> int:
    """How many responses a person gave other topics or key points, or another side or tone."""
    found: set[str] = set()
    for facet in FACETS:
        if now := merged(codebook, facet, decided(codebook, facet, questions)):
            before = merged(codebook, facet, listed(codebook, codebook.pinned, facet, questions))
            found.update(name for name, value in now.items() if before.get(name) != value)
    return sum(name in present for name in found)
