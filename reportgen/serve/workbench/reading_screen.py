"""The Reading screen: how the exports were understood and what is held back, and its edits."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from reportgen.disclosure.analyst_words import masked_details
from reportgen.errors import InputError
from reportgen.intake.check_summary import ColumnReading, describe
from reportgen.intake.formats.export_files import entry_fits
from reportgen.intake.notes import count_of
from reportgen.intake.project_template import likely_groups
from reportgen.intake.workshop_reader import assemble
from reportgen.language.screening import screen
from reportgen.project.moderation import Moderation
from reportgen.project.recoding import refusal
from reportgen.project.saving import changed
from reportgen.project.schema import (
    BreakdownSpec,
    PrivacySettings,
    Project,
    Setting,
    Use,
    match_key,
)
from reportgen.records.workshop import Answer, Response, Workshop
from reportgen.serve.workbench.calls import Done, Json, Line, Text, given
from reportgen.serve.workbench.desk import Desk
from reportgen.serve.workbench.group_values import joined, too_small, value_rows

_MOST_VALUES = 12  # that are shown for a column
_MOST_USES = 5  # responses that are shown for a masked detail


def files(desk: Desk) -> Json:
    """All that the screen shows without a language model: columns, notes, groups and settings."""
    project, found = desk.project, desk.description
    workshop, likely = found.workshop, {column.heading for column in likely_groups(found)}
    breakdowns = {
        match_key(name) for spec in project.breakdowns for name in spec.columns or [spec.name]
    }

    def column(reading: ColumnReading) -> Json:
        values = reading.column.counts.most_common(_MOST_VALUES)
        return {
            "heading": reading.heading,
            "use": reading.use,
            "role": reading.role,
            "filled": reading.filled,
            "distinct": reading.distinct,
            "rival": reading.rival,
            "values": [(value[:400], count) for value, count in values],
            "groups": match_key(reading.heading) == match_key(project.group_by or ""),
            "breakdown": match_key(reading.heading) in breakdowns,
            "divides": reading.heading in likely,
        }

    return {
        "settings": {
            "title": project.title,
            "summary": project.summary,
            "date": project.date,
            "minimum_group": project.privacy.minimum_group,
        },
        "files": [
            {
                "source": f.source,
                "layout": f.layout,
                "rows": f.rows,
                "columns": [*map(column, f.columns)],
            }
            for f in found.files
        ],
        "problems": [*map(str, workshop.skipped), *found.doubts],
        "notes": [note for note in workshop.notes if note not in found.doubts],
        "values": value_rows(desk),
        "set_aside": _set_aside(desk),
    }


def _set_aside(desk: Desk) -> list[Json]:
    """The responses that are not analysed, and the closed answers that are excluded or wait."""
    workshop = desk.description.workshop
    can_be_brought_back = {*desk.files.settings.exclude.responses, *workshop.waiting}

    def row(answer: Response | Answer, text: str, status: str) -> Json:
        return {
            "id": answer.id,
            "text": text,
            "status": "waiting" if answer.id in workshop.waiting else status,
            "place": f"{answer.source}, row {answer.row}",
            "can_be_brought_back": answer.id in can_be_brought_back,
        }

    rows = [row(r, r.text, r.status) for r in workshop.responses if r.status != "analysed"]
    if can_be_brought_back:
        rows += [
            row(answer, answer.text or "; ".join(answer.options), "excluded")
            for answer in _unmoderated(desk).answers
            if answer.id in can_be_brought_back
        ]
    return rows


def _unmoderated(desk: Desk) -> Workshop:
    """With the answers to closed questions that are hidden or wait, which a build does not keep."""
    project = changed(
        desk.files.settings,
        exclude=changed(desk.project.exclude, responses=[]),
        live=changed(desk.project.live, approve=False),
    )
    reading = replace(desk.description.reading, moderation=Moderation())
    return assemble(reading, project, keep_going=True)[0]


def masked(desk: Desk) -> Json:
    """What only the language model finds: names to mask, and more responses to set aside."""
    annotator, task = desk.pipeline.annotator, "Reading the responses"
    workshop = screen(desk.description.workshop, annotator, desk.project.privacy, task)
    pairs = zip(desk.description.workshop.responses, workshop.responses, strict=True)
    set_aside = [
        {
            "id": after.id,
            "text": after.text,
            "status": "refused" if after.status == "excluded" else after.status,
            "place": f"{after.source}, row {after.row}",
        }
        for before, after in pairs
        if after.status != before.status
    ]
    return {"set_aside": set_aside, "details": _details(workshop, desk.files.settings.privacy)}


def _details(workshop: Workshop, privacy: PrivacySettings) -> list[Json]:
    """What was masked, the commonest first; then the rest of `privacy.mask`; then what is kept."""
    uses = defaultdict(list)
    for response in workshop.responses:
        if response.status != "excluded":
            for detail in dict.fromkeys(masked_details(response.text, response.masked)):
                uses[detail].append(response.text)
    rows: list[Json] = [
        {"text": text, "mask": mask, "count": len(responses), "uses": responses[:_MOST_USES]}
        for (text, mask), responses in uses.items()
    ]
    rows.sort(key=lambda row: -row["count"])
    found = {match_key(text) for text, _ in uses}
    unused = [text for text in privacy.mask if match_key(text) not in found]
    rows += [{"text": text, "mask": "[name]", "count": 0} for text in unused]
    return rows + [{"text": text, "mask": None} for text in privacy.keep]


def set_use(desk: Desk, file: int, heading: str, use: Use) -> Done:
    """Set a column's use, in every file that has it."""
    project, source = desk.project, desk.description.files[file].form.table.source

    def with_use(columns: dict[str, Setting]) -> dict[str, Setting]:
        """The last line that fits a column wins, so among patterns the new one goes at the end."""
        same = [name for name in columns if match_key(name) == match_key(heading)]
        if len(same) == 1 and not any("*" in name for name in columns):
            return columns | {same[0]: use}
        return {name: its for name, its in columns.items() if name not in same} | {heading: use}

    exports = [
        changed(entry, columns=with_use(entry.columns))
        if entry.columns and entry_fits(entry, source)
        else entry
        for entry in project.exports
    ]
    group_by = None if match_key(project.group_by or "") == match_key(heading) else project.group_by
    project = changed(
        project, columns=with_use(project.columns), exports=exports, group_by=group_by
    )
    return _saved_if_readable(desk, f"Changed the use of “{heading}”.", project)


def set_groups(desk: Desk, heading: str | None) -> Done:
    """Take the groups from this column, which is then no further breakdown."""
    project = desk.project
    breakdowns = [spec for spec in project.breakdowns if not _is_of(spec, heading or "")]
    message = (
        f"The groups are now by “{heading}”." if heading else "No column is chosen for groups."
    )
    _saved_if_readable(desk, message, changed(project, group_by=heading, breakdowns=breakdowns))
    return Done(message + too_small(desk, 0))


def set_breakdown(desk: Desk, heading: str, name: Line) -> Done:
    """Compare by this column under this name, or with an empty name stop comparing by it."""
    specs = [spec for spec in desk.project.breakdowns if not _is_of(spec, heading)]
    if name:
        specs.append(
            changed(BreakdownSpec(name=name), columns=[] if name == heading else [heading])
        )
    message = f"The report {'compares' if name else 'no longer compares'} by “{name or heading}”."
    _saved_if_readable(desk, message, changed(desk.project, breakdowns=specs))
    return Done(message + too_small(desk, len(specs)) if name else message)


def join_values(desk: Desk, breakdown: Annotated[int, Field(ge=0)], value: str, into: str) -> Done:
    """Count one value of a breakdown as another. Breakdown 0 is the groups."""
    project, specs = desk.project, list(desk.project.breakdowns)
    if breakdown > len(specs):
        raise refusal("That breakdown is no longer there.")
    division = desk.description.reading.divisions[breakdown]
    if breakdown:
        spec = specs[breakdown - 1]
        specs[breakdown - 1] = changed(spec, values=joined(division, spec.values, value, into))
        project = changed(project, breakdowns=specs)
    else:
        project = changed(project, groups=joined(division, project.groups, value, into))
    return _saved_if_readable(desk, f"“{value}” now counts as “{into}”.", project)


def set_privacy(desk: Desk, texts: list[Line], treat: Literal["keep", "mask", "judge"]) -> Done:
    """Always show these words, always mask them, or leave them to the model that finds names."""
    if not (texts and all(texts)):
        raise refusal("Type the name.")
    privacy, keys = desk.project.privacy, set(map(match_key, texts))

    def others(names: list[str]) -> list[str]:
        return [name for name in names if match_key(name) not in keys]

    lists = {"keep": others(privacy.keep), "mask": others(privacy.mask)}
    if treat != "judge":
        lists[treat] += dict.fromkeys(texts)
    how = {"keep": "Showing", "mask": "Masking", "judge": "Leaving to be judged"}
    message = f"{how[treat]}: {', '.join(texts)}."
    moderation = desk.files.moderation.model
    moderation = changed(moderation, masked=others(moderation.masked))
    project = changed(desk.project, privacy=changed(privacy, **lists))
    return desk.save_and_analyse(message, project, moderation=moderation)


def set_excluded(desk: Desk, responses: list[str], excluded: bool) -> Done:
    """Exclude responses, or bring them back, which also undoes a hide and gives approval."""
    project, everything = desk.project, _unmoderated(desk).everything
    known = {answer.id for answer in everything}
    names = [name for name in project.exclude.responses if name not in responses]
    names += [name for name in responses if excluded and name in known]
    message = (
        f"{'Excluded' if excluded else 'Brought back'} {count_of(len(responses), 'response')}."
    )
    moderation = desk.files.moderation.model
    if not excluded:
        moderation = changed(
            moderation, hidden=[n for n in moderation.hidden if n not in responses]
        )
        if moderation.waiting or desk.files.settings.live.approve:
            # Pinned responses need no approval only until the first is given, so they get it too.
            held = {*desk.description.workshop.waiting, *desk.files.settings.exclude.responses}
            held.difference_update(responses)
            moderation = moderation.approving(a for a in everything if a.id not in held)
    project = changed(project, exclude=changed(project.exclude, responses=names))
    return desk.save_and_analyse(message, project, moderation=moderation)


def publish(desk: Desk, responses: list[str]) -> Done:
    """Release responses that were held back because they seemed to ask for privacy."""
    privacy = desk.project.privacy
    privacy = changed(privacy, publish=list(dict.fromkeys([*privacy.publish, *responses])))
    message = f"Publishing {count_of(len(responses), 'response')}."
    return desk.save_and_analyse(message, changed(desk.project, privacy=privacy))


def set_report(
    desk: Desk,
    title: Line | None = None,
    summary: Text | None = None,
    date: Line | None = None,
    minimum_group: Annotated[int, Field(ge=1)] | None = None,
) -> Done:
    project = changed(desk.project, **given(title=title, summary=summary, date=date))
    if minimum_group:
        project = changed(project, privacy=changed(project.privacy, minimum_group=minimum_group))
    return desk.save_and_analyse("Changed the report's settings.", project, pin=False)


def _is_of(spec: BreakdownSpec, heading: str) -> bool:
    return match_key(heading) in map(match_key, spec.columns or [spec.name])


def _saved_if_readable(desk: Desk, message: str, project: Project) -> Done:
    """A change that would stop the build is refused. One that mends only some of it is not."""
    before = desk.description.workshop.skipped
    desk.progress("Reading the exports", 0, 0)
    after = describe(desk.folder, desk.files.moderation.model.applied_to(project), keep_going=True)
    if after.workshop.skipped and not before:
        raise InputError(*after.workshop.skipped)
    return desk.save_and_analyse(message, project, pin=False, description=after)
