"""How people voted on statements: what they back, what splits them, and what each group wants."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from reportgen.records.entries import Key
from reportgen.records.findings import Reception, Standing, message
from reportgen.records.workshop import Votes
from reportgen.report.blocks import (
    Block,
    Branch,
    Exhibit,
    Figure,
    Finding,
    Leaf,
    Section,
    Tree,
)
from reportgen.report.charts import Bar, Chart, Row, Series, Table
from reportgen.report.outline import Outline
from reportgen.report.scope import Scope
from reportgen.report.selections import votes_in_words
from reportgen.report.slugs import slug
from reportgen.report.text import Link, Strong, Text, plain
from reportgen.report.wording import (
    bracketed,
    joined,
    labelled,
    number,
    quoted,
    say,
    say_count,
)

MOST_LISTED = 300
STANDINGS: dict[Standing, str] = {
    "accepted": message("Accepted"),
    "backed": message("Backed overall"),
    "split": message("Split"),
    "divisive": message("Divides the groups"),
    "rejected": message("Rejected"),
    "unsettled": message("Unsettled"),
    "upvoted": message("Upvoted"),
}
_FULL_STATEMENT = 5  # words, other than stop words
_CLOSE = 2 / 3  # of the larger side: a smaller side of this size splits the room
_SAME_RESULT = 0.1  # between the support for two statements that make one key point
_STATEMENT_LENGTH = 220
_NEARLY_ALL = 0.8


def is_voted(scope: Scope) -> bool:
    """Whether people could vote both ways."""
    return any(found.standing != "upvoted" for found in scope.findings.receptions)


def summary(scope: Scope) -> Text:
    """Empty unless people could vote both ways."""
    voted = [found.standing for found in scope.findings.receptions if found.standing != "upvoted"]
    if not voted:
        return ""
    sizes = [
        bracketed(say(name), number(voted.count(s))) for s, name in STANDINGS.items() if s in voted
    ]
    return say_count(
        "{n} statement was put to the vote: {results}.",
        "{n} statements were put to the vote: {results}.",
        len(voted),
        results=joined(sizes),
    )


def backed(scope: Scope) -> list[Reception]:
    return _by_majority(scope, _backed(scope))


def _backed(scope: Scope) -> list[Reception]:
    agreed = [r for r in scope.findings.receptions if _most(r.votes.agree, r) and not _is_close(r)]
    return [r for r in agreed if r.standing in ("accepted", "backed", "divisive")]


def splitting(scope: Scope) -> list[Reception]:
    close = [r for r in scope.findings.receptions if _is_close(r)]
    return _once_each(scope, sorted(close, key=lambda r: -min(r.votes.agree, _against(r.votes))))


def rejected(scope: Scope) -> list[Reception]:
    lost = (
        r for r in scope.findings.receptions if _most(_against(r.votes), r) and not _is_close(r)
    )
    return _by_majority(scope, [r for r in lost if r.standing in ("rejected", "divisive")])


def upvoted(scope: Scope) -> list[Reception]:
    received = scope.findings.receptions
    return _once_each(scope, (r for r in received if r.standing == "upvoted" and r.votes.agree))


def backed_by(scope: Scope, group: str) -> list[Reception]:
    """What sets a group apart: it backs these more than the rest do, and a test found so."""
    tested = {found.item for found in scope.comparison.differences if found.kind == "vote"}

    def lead(found: Reception) -> float:
        return _support(found.by_group[group]) - _support(_others(found, group))

    theirs = [r for r in scope.findings.receptions if r.key in tested and group in r.by_group]
    theirs = [r for r in theirs if _support(r.by_group[group]) > 0.5 and lead(r) > 0]
    # A wide lead among a handful of voters says less than a narrower one among many.
    theirs.sort(key=lambda found: -lead(found) * found.by_group[group].agree ** 0.5)
    return _once_each(scope, theirs)


def unhidden(outline: Outline, scope: Scope, received: Sequence[Reception]) -> list[Reception]:
    return [found for found in received if _id(scope, found) not in outline.hidden]


_KINDS: list[tuple[str, Callable[[Scope], list[Reception]]]] = [
    (message("What most voters agree with"), backed),
    (message("What splits the room"), splitting),
    (message("What most voters reject"), rejected),
    (message("What was upvoted most"), upvoted),
]


def tree(outline: Outline, scope: Scope, most: int) -> Tree:
    """`most` statements that voters back, half as many of each other kind, and each group's."""
    lists = {}
    for title, kind in _KINDS:
        room = max(1, most if kind in (backed, upvoted) else most // 2)
        lists[title, kind] = unhidden(outline, scope, kind(scope))[:room]
    shown = {found.key for listed in lists.values() for found in listed}
    branches = []
    for (title, kind), listed in lists.items():
        if kind is backed:  # "X, so I stay at home" was rejected, but X itself was backed
            lost = [found for found in rejected(scope) if found.key in shown]
            others = [r for r in unhidden(outline, scope, _backed(scope)) if r.key not in shown]
            listed += [r for r in others if any(_is_part_of(scope, r, whole) for whole in lost)]
        leaves = [Leaf(statement(scope, found), _tally(found.votes)) for found in listed]
        legend = say("Upvotes") if kind is upvoted else say("for–against")
        branches += [Branch(say(title), legend, leaves)] if leaves else []
    return Tree([*branches, *groups_tree(outline, scope, max(1, most // 3)).branches])


def groups_tree(outline: Outline, scope: Scope, most: int) -> Tree:
    """Each opinion group, described by what it backs."""
    branches = []
    for name, group in outline.groups.items():
        theirs = unhidden(outline, scope, backed_by(scope, name))
        if leaves := [_group_leaf(scope, found, name) for found in theirs[:most]]:
            named = bracketed(group.link, group.size)
            label = say("What {group} backs more than the rest", group=named)
            branches.append(Branch(label, say("for–against"), leaves))
    return Tree(branches)


def figures(outline: Outline, scope: Scope, most: int) -> Iterator[Figure]:
    """The same lists as charts, each titled with its first statement."""
    lists = [(say(title), [(r, r.votes) for r in kind(scope)]) for title, kind in _KINDS]
    for name, group in outline.groups.items():
        title = say("What {group} backs more than the rest", group=group.link.text)
        lists.append((title, [(r, r.by_group[name]) for r in backed_by(scope, name)]))
    for title, listed in lists:
        rows = [(statement(scope, r), v) for r, v in listed if _id(scope, r) not in outline.hidden]
        if rows:
            yield Figure(
                plain(labelled(title, rows[0][0])), "", _chart(say("Statement"), rows[:most])
            )


def statement(scope: Scope, found: Reception) -> str:
    return quoted(scope.responses.short(found.key, None, _STATEMENT_LENGTH).rstrip("."))


def score(votes: Votes) -> str:
    if votes.disagree is None:
        return votes_in_words(votes)
    return say("{agree} for, {disagree} against", agree=votes.agree, disagree=votes.disagree)


def _tally(votes: Votes) -> str:
    return "–".join(number(count) for count in (votes.agree, votes.disagree) if count is not None)


def _group_leaf(scope: Scope, found: Reception, group: str) -> Leaf:
    others = labelled(say("Others"), _tally(_others(found, group)))
    return Leaf(statement(scope, found), _tally(found.by_group[group]), others)


def sections(outline: Outline, scope: Scope, most: int) -> list[Section]:
    """The clearest of each kind, each with every group's votes."""
    found = (
        Section(say(title), "", [finding(outline, scope, each) for each in kind(scope)[:most]])
        for title, kind in _KINDS
    )
    return [section for section in found if section.findings]


def finding(outline: Outline, scope: Scope, found: Reception) -> Finding:
    blocks: list[Block] = []
    counts = f"{votes_in_words(found.votes)}."
    if found.standing != "upvoted":
        groups = [
            (g.link, found.by_group[n]) for n, g in outline.groups.items() if n in found.by_group
        ]
        blocks.append(_chart(say("Group"), [(say("Everyone"), found.votes), *groups]))
        counts = say(
            "{standing}: of {seen}, {votes}.",
            standing=say(STANDINGS[found.standing]),
            seen=say_count("{n} voter", "{n} voters", _seen(found.votes)),
            votes=votes_in_words(found.votes),
        )
    title = [Strong(quoted(scope.responses.short(found.key))), " ", counts]
    return Finding(_id(scope, found), title, scope.link, blocks)


def _chart(heading: str, rows: Sequence[tuple[Link | str, Votes]]) -> Chart:
    series = (
        Series(say("Disagree"), "negative", "low"),
        Series(say("Pass"), "neutral", "middle"),
        Series(say("Agree"), "positive", "high"),
    )

    def bars(votes: Votes) -> Iterator[Bar]:
        counts = _against(votes), votes.passed or 0, votes.agree
        for each, count in zip(series, counts, strict=True):
            yield Bar(each.name, count, _seen(votes), each.colour)

    stacks = [Row(label, list(bars(votes))) for label, votes in rows]
    return Chart("stacks", heading, series, stacks, "votes")


def tables(outline: Outline, scope: Scope) -> list[Exhibit]:
    """One for each standing."""
    by_standing = defaultdict(list)
    for found in scope.findings.receptions:
        by_standing[found.standing].append(found)
    return [_table(outline, scope, received) for received in by_standing.values()]


def _table(outline: Outline, scope: Scope, received: Sequence[Reception]) -> Exhibit:
    shown, standing = received[:MOST_LISTED], received[0].standing
    groups = [name for name in outline.groups if any(name in found.by_group for found in shown)]
    rows = [
        [
            scope.responses.short(found.key),
            _cell(found.votes),
            *(_cell(found.by_group[g]) if g in found.by_group else "" for g in groups),
        ]
        for found in shown
    ]
    notes = [] if standing == "upvoted" else [say("Each cell is agreed / disagreed / passed.")]
    notes += [say("A group is left blank where too few of it voted.")] if groups else []
    if len(received) > len(shown):
        notes.append(say("The first {shown} of {n} are shown.", shown=len(shown), n=len(received)))
    names = [outline.groups[name].link.text for name in groups]
    title = f"{say(STANDINGS[standing])} ({number(len(received))})"
    return Exhibit(title, " ".join(notes), Table([say("Statement"), say("Everyone"), *names], rows))


def _by_majority(scope: Scope, received: Sequence[Reception]) -> list[Reception]:
    """First those with the most voters on the winning side, then with the fewest on the other."""

    def majority(found: Reception) -> tuple[int, int]:
        fewer, more = sorted((found.votes.agree, _against(found.votes)))
        return -more, fewer

    return _once_each(scope, sorted(received, key=majority))


def varied(scope: Scope, received: Sequence[Reception]) -> list[Reception]:
    """For a summary, which names only one or two: the widest margin on each topic comes first."""
    responses, placements = scope.responses, scope.findings.topics.placements

    def margin(found: Reception) -> float:
        words = sum(not token.stop for token in responses[found.key].tokens)
        lead = abs(found.votes.agree - _against(found.votes))
        # What is merely observed says less of what people want.
        asks = responses.sentiments[found.key].request
        return lead * min(1, words / _FULL_STATEMENT) * (1 if asks else 0.8)

    turns, seen = {}, defaultdict[tuple[str, ...], int](int)
    for found in sorted(received, key=margin, reverse=True):
        topic = placements[found.key].topics[:1] if found.key in placements else ()
        seen[topic] += 1
        turns[found.key] = margin(found) / seen[topic] ** 0.5
    return [scope.receptions[key] for key in sorted(turns, key=lambda key: -turns[key])]


def _once_each(scope: Scope, received: Iterable[Reception]) -> list[Reception]:
    """Without a statement that makes the same key point as an earlier one, with the same result."""
    made: dict[Key, list[str]] = defaultdict(list)
    for point in scope.findings.key_points:
        for key in point.spans:
            made[key].append(point.id)
    results: dict[str, list[float]] = defaultdict(list)  # by key point, or by text
    kept = []
    for found in received:
        support = _support(found.votes)
        says = [scope.responses[found.key].text.casefold(), *made[found.key]]
        if all(abs(support - other) > _SAME_RESULT for name in says for other in results[name]):
            kept.append(found)
            for name in says:
                results[name].append(support)
    return kept


def _is_part_of(scope: Scope, part: Reception, whole: Reception) -> bool:
    """Whether nearly all of one statement's words are in another."""
    words, others = (
        {token.lemma for token in scope.responses[found.key].tokens if not token.stop}
        for found in (part, whole)
    )
    return len(words & others) >= max(_FULL_STATEMENT - 1, _NEARLY_ALL * len(words))


def _id(scope: Scope, found: Reception) -> str:
    return f"vote/{scope.slug}/{slug(scope.responses[found.key].text)}"


def _most(count: int, found: Reception) -> bool:
    """Those who passed are voters too."""
    return 2 * count > _seen(found.votes)


def _is_close(found: Reception) -> bool:
    fewer, more = sorted((found.votes.agree, _against(found.votes)))
    return found.standing == "split" or (found.standing == "divisive" and fewer >= _CLOSE * more)


def _others(found: Reception, group: str) -> Votes:
    rest = [votes for name, votes in found.by_group.items() if name != group]
    return Votes(sum(votes.agree for votes in rest), sum(map(_against, rest)))


def _against(votes: Votes) -> int:
    return votes.disagree or 0


def _support(votes: Votes) -> float:
    """Among those who took a side."""
    return votes.agree / (votes.agree + _against(votes) or 1)


def _seen(votes: Votes) -> int:
    return votes.agree + _against(votes) + (votes.passed or 0)


def _cell(votes: Votes) -> str:
    counts = votes.agree, votes.disagree, votes.passed
    return "\u00a0/\u00a0".join(number(count) for count in counts if count is not None)
