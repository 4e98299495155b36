"""What people voted for: the responses that were accepted, divisive, rejected or upvoted."""

from collections.abc import Sequence
from itertools import zip_longest

from reportgen.records.findings import Reception, Standing
from reportgen.records.workshop import Votes
from reportgen.report.blocks import Block, Exhibit, Finding, Paragraph, Section, Table
from reportgen.report.charts import Bar, Bars
from reportgen.report.outline import Outline, Scope
from reportgen.report.selections import votes_in_words
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Text, counted, joined, plain

MOST_LISTED = 300
STANDINGS: dict[Standing, str] = {
    "accepted": "Accepted",
    "divisive": "Divisive",
    "rejected": "Rejected",
    "unsettled": "Unsettled",
    "upvoted": "Upvoted",
}
_FEW = "allowing for how few saw it"


def sections(outline: Outline, scopes: Sequence[Scope], most: int) -> list[Section]:
    """The clearest `most` of each standing, taken from each question in turn."""
    grouped = any(found.by_group for scope in scopes for found in scope.findings.receptions)
    kinds: dict[Standing, tuple[str, str]] = {
        "accepted": (
            "What every group accepts" if grouped else "What voters accept",
            f"More agreed than disagreed{' in each group' if grouped else ''}, {_FEW}.",
        ),
        "divisive": (
            "What divides the groups",
            "One group was for and another against, by more than chance would explain.",
        ),
        "rejected": ("What was rejected", f"More disagreed than agreed, {_FEW}."),
        "upvoted": ("What was upvoted most", "A late response had less time to gather votes."),
    }
    found = []
    for standing, (title, note) in kinds.items():
        each = [[(scope, r) for r in _with(scope, standing)[:most]] for scope in scopes]
        chosen = [pair for turn in zip_longest(*each) for pair in turn if pair][:most]
        if chosen:
            found.append(Section(title, note, [_finding(outline, *pair) for pair in chosen]))
    return found


def summary(scope: Scope) -> str:
    """Empty unless people could vote both ways."""
    voted = [found for found in scope.findings.receptions if found.standing != "upvoted"]
    if not voted:
        return ""
    by_all = " by every group" if any(found.by_group for found in voted) else ""
    outcomes: dict[Standing, str] = {
        "accepted": f"accepted{by_all}",
        "divisive": "divisive",
        "rejected": "rejected",
        "unsettled": "unsettled",
    }
    sizes = {outcome: len(_with(scope, standing)) for standing, outcome in outcomes.items()}
    parts = [f"{number:,} {outcome}" for outcome, number in sizes.items() if number]
    return f"Of {counted(len(voted), 'responses')} put to the vote: {plain(joined(parts))}."


def table(outline: Outline, scope: Scope) -> Exhibit | None:
    received = scope.findings.receptions
    if not received:
        return None
    shown = received[:MOST_LISTED]
    groups = [name for name in outline.groups if any(name in found.by_group for found in shown)]
    upvotes = all(found.standing == "upvoted" for found in shown)
    head = ["Response", "Upvotes"] if upvotes else ["Response", "Everyone", *groups, "Outcome"]
    rows: list[list[Text]] = []
    for found in shown:
        theirs = (_cell(found.by_group[g]) if g in found.by_group else "" for g in groups)
        row: list[Text] = [scope.responses.short(found.key), _cell(found.votes), *theirs]
        row.append(STANDINGS[found.standing])
        rows.append(row[: len(head)])
    passes = " / passed" if any(found.votes.passed is not None for found in shown) else ""
    title = "The votes on each response" + ("" if upvotes else f": agreed / disagreed{passes}")
    note = "A group is left blank where too few of it voted." if groups else ""
    if len(received) > len(shown):
        note += f" The first {len(shown)} of {len(received):,} are listed; Explore has them all."
    return Exhibit(title, note.strip(), Table(head, rows))


def _with(scope: Scope, standing: Standing) -> list[Reception]:
    found = (each for each in scope.findings.receptions if each.standing == standing)
    return [each for each in found if standing != "upvoted" or each.votes.agree]


def _finding(outline: Outline, scope: Scope, found: Reception) -> Finding:
    text = scope.responses.short(found.key)
    blocks: list[Block] = []
    counts = f"{votes_in_words(found.votes)}."
    if found.standing != "upvoted":
        rows: list[tuple[Link | str, Votes, str]] = [
            (group.link, found.by_group[name], group.colour)
            for name, group in outline.groups.items()
            if name in found.by_group
        ]
        rows = rows or [("Everyone", found.votes, "accent")]
        bars = [Bar(label, votes.agree, _seen(votes), colour) for label, votes, colour in rows]
        blocks.append(Bars("Group", bars, "votes", whole=True))
        counts = f"Bars show who agreed. In all, {counts}"
    return Finding(
        f"vote/{scope.slug}/{slug(scope.responses[found.key].text)}",
        f"{STANDINGS[found.standing]}: “{text}”",
        scope.link,
        [*blocks, Paragraph(counts, note=True)],
    )


def _seen(votes: Votes) -> int:
    return votes.agree + (votes.disagree or 0) + (votes.passed or 0)


def _cell(votes: Votes) -> str:
    counts = votes.agree, votes.disagree, votes.passed
    return "\u00a0/\u00a0".join(f"{number:,}" for number in counts if number is not None)
