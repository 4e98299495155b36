"""What people voted for: the responses that were accepted, divisive, rejected or upvoted."""

from collections.abc import Container, Sequence
from itertools import zip_longest

from reportgen.records.entries import Key
from reportgen.records.findings import Reception, Standing
from reportgen.records.workshop import Votes
from reportgen.report.blocks import Block, Exhibit, Finding, Section, Table
from reportgen.report.charts import Bar, Series, Sides, Stack
from reportgen.report.outline import Outline, Scope, TopicView
from reportgen.report.selections import votes_in_words
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Strong, Text, counted, joined, plain

MOST_LISTED = 300
MOST_CLEAREST = 5
_FULL_STATEMENT = 5  # words, other than stop words
STANDINGS: dict[Standing, str] = {
    "accepted": "Accepted",
    "backed": "Backed overall",
    "split": "Split",
    "divisive": "Divisive",
    "rejected": "Rejected",
    "unsettled": "Unsettled",
    "upvoted": "Upvoted",
}
_SERIES = (
    Series("Disagree", "negative", "low"),
    Series("Pass", "neutral", "middle"),
    Series("Agree", "positive", "high"),
)
_FEW = "allowing for how few saw it"


def sections(outline: Outline, scopes: Sequence[Scope], most: int) -> list[Section]:
    """Where many were put to the vote, the main subjects come first, whatever their standing."""
    voted = [(s, r) for s in scopes for r in s.findings.receptions if r.standing != "upvoted"]
    if len(voted) <= 2 * MOST_CLEAREST:
        return by_standing(outline, scopes, most)
    findings, chosen = [], list[Key]()
    for scope, found in _on_the_main_subjects(voted)[:MOST_CLEAREST]:
        chosen.append(found.key)
        findings.append(_finding(outline, scope, found))
    note = "The clearest result on each main subject. Each voter saw only some of the statements."
    first = Section("How people voted", note, findings, wide=True)
    return [first, *by_standing(outline, scopes, most, chosen)]


def _on_the_main_subjects(
    voted: Sequence[tuple[Scope, Reception]],
) -> list[tuple[Scope, Reception]]:
    """The widest margin in each of the largest topics; then the other margins.

    By margin alone, platitudes would lead.
    """

    def margin(pair: tuple[Scope, Reception]) -> float:
        scope, key, votes = pair[0], pair[1].key, pair[1].votes
        lead, responses = votes.agree - (votes.disagree or 0), scope.responses
        words = sum(not token.stop for token in responses[key].tokens)
        asks = key in responses.sentiments and responses.sentiments[key].request
        # What people reject, or merely observe, says less of what they want.
        return max(lead, -lead / 2) * min(1, words / _FULL_STATEMENT) * (1 if asks else 0.8)

    widest = sorted(voted, key=margin, reverse=True)
    best: dict[TopicView, tuple[Scope, Reception]] = {}
    for scope, found in widest:
        placement = scope.findings.topics.placements.get(found.key)
        for topic in placement.topics[:1] if placement else ():
            best.setdefault(scope.topics[topic], (scope, found))
    topics = sorted(best, key=lambda t: -len(t.selection.members) * margin(best[t]))
    leading = sorted((best[topic] for topic in topics[:MOST_CLEAREST]), key=margin, reverse=True)
    return leading + [pair for pair in widest if pair not in leading]


def by_standing(
    outline: Outline, scopes: Sequence[Scope], most: int, shown: Container[Key] = ()
) -> list[Section]:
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
        each = [[(s, r) for r in _with(s, standing) if r.key not in shown][:most] for s in scopes]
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
        "backed": "backed overall",
        "split": "split",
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
        rows: list[tuple[Link | str, Votes]] = [
            (group.link, found.by_group[name])
            for name, group in outline.groups.items()
            if name in found.by_group
        ]
        rows = rows or [("Everyone", found.votes)]
        stacks = [Stack(label, _bars(votes)) for label, votes in rows]
        blocks.append(Sides(_SERIES, stacks, "votes"))
        counts = f"{_outcome(found)}: of {counted(_seen(found.votes), 'voters')}, {counts}"
    return Finding(
        f"vote/{scope.slug}/{slug(scope.responses[found.key].text)}",
        [Strong(f"“{text}”"), " ", counts],
        scope.link,
        blocks,
    )


def _outcome(found: Reception) -> str:
    """A small group can make divisive what nearly everybody accepts."""
    agree, disagree = found.votes.agree, found.votes.disagree or 0
    if max(agree, disagree) < 2 * min(agree, disagree) or found.standing in (
        "accepted",
        "rejected",
    ):
        return STANDINGS[found.standing]
    overall = "Backed overall" if agree > disagree else "Opposed overall"
    return f"{overall}, but it divides the groups" if found.standing == "divisive" else overall


def _bars(votes: Votes) -> list[Bar]:
    counts = votes.disagree or 0, votes.passed or 0, votes.agree
    return [Bar(s.name, n, _seen(votes), s.colour) for s, n in zip(_SERIES, counts, strict=True)]


def _seen(votes: Votes) -> int:
    return votes.agree + (votes.disagree or 0) + (votes.passed or 0)


def _cell(votes: Votes) -> str:
    counts = votes.agree, votes.disagree, votes.passed
    return "\u00a0/\u00a0".join(f"{number:,}" for number in counts if number is not None)
