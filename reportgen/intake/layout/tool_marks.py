"""The marks that collection tools leave on their exports, and what each then tells."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.layout.table import Column, Table

_PREFIX = re.compile(" ?: | [-–] ")


@dataclass(frozen=True, slots=True)
class Tool:
    """Patterns ignore case. They are tried on a column's heading and on its tag."""

    name: str
    sign: str = ""  # found in the headings, each on a line of its own
    system: str = ""  # the whole of a name that the tool gives to a column of its own
    leads_with: str = (
        ""  # a sign in any language: the types of the first columns, as `_type` has them
    )
    not_asked: tuple[str, ...] = ()
    joins_with_spaces: bool = False
    lists_unasked: bool = False  # it has empty columns for slides, notes and headings


TOOLS = (  # the first that fits is taken
    Tool(
        "Qualtrics",
        r"^Response ?(ID|Set)$[\s\S]*^(Distribution ?Channel|External ?(Data ?)?Reference)$"
        r"|First Click$|^_recordId$|^QID\d",
        r".*[-_ ](First.Click|Last.Click|Page.Submit|Click.Count|Display.Order|NPS_GROUP)"
        r"|.*( - |[a-z)]-|\d_)(Browser|Version|Operating System|Resolution|Screen Resolution"
        r"|Flash Version|Java Support|User Agent|(Parent )?Topics|Sentiment( \w+)?"
        r"|Topic Sentiment.*)"
        r"|QID\d+.*_(DO|OS|BROWSER|USERAGENT|FILE_\w+)|.*_DO(_.*)?|DO-.*|(SC|FL_)\d+|Q_\w+",
        not_asked=("-99",),
    ),
    Tool(
        "SoSci Survey",
        r"^QUESTNNR$",
        r"CASE|SERIAL|REF|QUESTNNR|MODE|TIME(\d+|_\w+)|MAILSENT|Q_VIEWER|(LAST|MAX)PAGE|MISS\w+"
        r"|DEG_\w+|STATUS|FINISHED",
        not_asked=("-9", "-1"),
    ),
    Tool(
        "LimeSurvey",
        r"^(Last page|lastpage)$",
        r"((Group|Question) time: |groupTime).*|G\d+Q\d+Time",
        leads_with=r"number (date|empty|text) (number|empty) language( number| date| empty| code)*",
        not_asked=("N/A",),
    ),
    Tool(
        "REDCap",
        r"___\w+$|^redcap_|\(choice=|^record.id$[\s\S]*complete\??$",
        r"redcap_\w+|\w+_(complete|timestamp)|Complete\?|Event Name|Repeat Inst\w+"
        r"|Survey Identifier|Data Access Group",
    ),
    Tool(
        "ODK or KoboToolbox",
        r"^(KEY|_uuid|(meta.)?instanceID|_submission_time)$",
        r"_.*|(PARENT_)?KEY|meta[-/.:_].*|instance(ID|Name)|Submitter(ID|Name)|Attachments\w+|Edits"
        r"|FormVersion|ReviewState|device_?id|today|(sim|subscriber)\w+|audit.*|formdef_\w+"
        r"|SET-OF-.*"
        r"|.*[-_.](Latitude|Longitude|Altitude|Accuracy)|.*_URL|caseid|review_\w+",
        joins_with_spaces=True,
        lists_unasked=True,
    ),
    Tool("Mentimeter", r"^Session\nVoter$", r"Upvotes|.*: (Name|Emoji|Score)", lists_unasked=True),
    Tool("Slido", r"^Question text$[\s\S]*^Upvotes$", r"Score|Labels|Replies"),
    Tool("SurveyMonkey", r"^Collector.?ID$", r"Custom.Data.*|collector_id"),
    Tool("Typeform", r"^Network ID$", r"Score|Response Type|(counter|winning_outcome)_\w+|utm_\w+"),
    Tool(
        "Microsoft Forms",
        r"^Completion time$",
        r"(Points|Feedback) - .+|Grade posted time",
        leads_with=r"number date date anonymous( empty)?",
    ),
    Tool("Google Forms", r" \[Score\]$", r".* \[(Score|Feedback)\]|(Total )?score"),
    Tool(
        "Alchemer",
        r"^Time Started\nDate Submitted$",
        r"SessionID|State/Region|Postal|URL Variable:.*|Extended Referer|Link Name",
    ),
    Tool(
        "EUSurvey",
        r"^(Contribution ID|Invitation number)$",
        r"Languages|Invitation number|Contribution ID|Score",
    ),
    Tool("Drupal Webform or Framaforms", r"^SID$[\s\S]*^UID$", r"[SU]ID|Draft|Brouillon"),
    Tool(
        "Citizen Space",
        r"^Citizen Space Version$",
        r"Citizen Space Version|(Consultation|Activity) State|Browser Identification"
        r"|Visited Pages.*",
    ),
)


def mark_tool(table: Table) -> Table:
    """The table with its tool's own columns marked, and its tool's habits noted."""
    columns = table.columns
    names = [
        "\n".join(getattr(c, name) for c in columns) for name in ("import_id", "tag", "heading")
    ]
    first = [value for column in columns[:1] for value in column.values[:1]]
    text = "\n\n".join([*names, *first])
    types = " ".join(map(_type, columns[:12]))
    for tool in TOOLS:
        lead = re.match(tool.leads_with, types) if tool.leads_with else None
        if lead or re.search(tool.sign, text, re.IGNORECASE | re.MULTILINE):
            return _marked(table, tool, len(lead[0].split()) if lead else 0)
    return table


def _marked(table: Table, tool: Tool, leading: int) -> Table:
    own = re.compile(tool.system, re.IGNORECASE | re.DOTALL)
    idle = _idle_prefixes(table.columns)
    columns = []
    for place, column in enumerate(table.columns):
        names = filter(None, (column.heading, column.tag, column.import_id))
        system = any(map(own.fullmatch, names)) or (
            place < leading and _is_machine_made(column, place)
        )
        if tool.name == "Qualtrics":  # any field but a question is embedded data
            label = column.import_id or (column.tag == column.heading and column.tag)
            system |= bool(label) and not re.match(r"(\d+_)?Q(ID)?\d", str(label))
        system |= (
            tool.lists_unasked
            and bool(table.numbers)
            and not column.filled
            and "/" not in column.heading
        )
        system |= not column.filled and _PREFIX.split(column.heading, 1)[0] in idle
        columns.append(replace(column, system=True) if system else column)
    return replace(
        table,
        columns=tuple(_with_lost_stems(columns, idle)),
        not_asked=table.not_asked.union(tool.not_asked),
        joins_with_spaces=tool.joins_with_spaces,
    )


def _idle_prefixes(columns: tuple[Column, ...]) -> set[str]:
    """A quiz repeats each question after its word for "Points", in columns that stay empty."""
    headings = {column.heading for column in columns}
    splits = (_PREFIX.split(column.heading, 1) for column in columns if not column.filled)
    echoes = Counter(split[0] for split in splits if len(split) > 1 and split[1] in headings)
    return {prefix for prefix, count in echoes.items() if count > 1}


def _with_lost_stems(columns: list[Column], idle: set[str]) -> Iterator[Column]:
    """In a quiz, only the column of a grid's points has its wording. Its rows follow that."""
    headings = {column.heading for column in columns}
    stem, steps = "", set[str]()
    for column in columns:
        prefix, *rest = _PREFIX.split(column.heading, 1)
        if prefix in idle and rest and rest[0] not in headings:
            stem, steps = rest[0], set()
        elif stem and not column.system:
            if "?" in column.heading or (
                steps and column.counts and steps.isdisjoint(column.counts)
            ):
                stem = ""
            else:
                steps.update(column.counts)
                yield replace(column, heading=f"{stem} [{column.heading}]", tag=column.heading)
                continue
        yield column


def _is_machine_made(column: Column, place: int) -> bool:
    """After the first four, a tool's leading columns run on into questions answered in numbers."""
    return place < 4 or (column.heading.count(" ") < 4 and all(len(v) > 5 for v in column.sample))


def _type(column: Column) -> str:
    values = column.sample[:20]
    if not values:
        return "empty"
    if all(re.fullmatch(r"[a-z]{2}(-[\w-]{2,12})?", value) and value != "no" for value in values):
        return "language"
    if all("@" in value or value.casefold().startswith("an") for value in values):
        return "anonymous"
    kinds = {CellType.NUMBER: "number", CellType.DATE: "date", CellType.CODE: "code"}
    return kinds.get(cell_type(values[0]), "text")
