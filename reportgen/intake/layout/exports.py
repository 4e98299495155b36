"""Find a workshop's exports, and read any one of them as tables."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.delimited import read_delimited
from reportgen.intake.formats.json_records import read_json
from reportgen.intake.formats.limits import MAX_FILE_BYTES
from reportgen.intake.formats.table import Table
from reportgen.intake.formats.text_files import DOCUMENT, read_text
from reportgen.intake.layout.header_rows import table_from_grid
from reportgen.intake.matching import family, matches, natural, quoted
from reportgen.language.en.column_headings import asks, known_role, names_answers
from reportgen.project.files import decode, read_bytes
from reportgen.project.loading import did_you_mean
from reportgen.project.schema import ExportSpec, Project, fold

RESPONSES = "responses"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
TEXT = (".txt", ".md", ".markdown")
FORMATS = (".csv", ".tsv", *WORKBOOKS, *JSON, *TEXT)

_MOST_TITLE_ROWS = 3
_UNFINISHED = (".crdownload", ".download", ".part", ".partial", ".tmp", "~")


def find_files(root: Path) -> dict[str, Path]:
    """Files by their name under `root`, without lock files, hidden files and partial downloads."""
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if not any(map(_is_litter, name.lower().split("/"))) and not path.is_dir():
            found[name.encode("utf-8", "replace").decode()] = path
    return {name: found[name] for name in sorted(found, key=lambda name: (natural(name), name))}


def _is_litter(name: str) -> bool:
    system = name in ("thumbs.db", "desktop.ini", "__macosx")
    return system or name.startswith((".", "~$")) or name.endswith(_UNFINISHED)


def entry_fits(entry: ExportSpec, source: str) -> bool:
    """An entry names a file, or a folder of them."""
    pattern = entry.file.replace("\\", "/").removeprefix(f"{RESPONSES}/").rstrip("/")
    return matches(pattern, source) or matches(f"{pattern}/*", source)


def settings_for(source: str, project: Project) -> ExportSpec:
    settings = ExportSpec(file=source, dates=project.dates, overlap=project.overlap)
    columns = dict(project.columns)
    for entry in project.exports:
        if entry_fits(entry, source):
            settings = settings.model_copy(update=entry.model_dump(exclude_unset=True))
            columns |= entry.columns
    return settings.model_copy(update={"columns": columns})


def read_tables(
    path: Path,
    source: str,
    settings: ExportSpec,
    *,
    among_texts: bool = False,
    named: Sequence[str] = (),
) -> list[Table]:
    """One table, or one for each sheet of a workbook that holds responses."""
    data = read_bytes(path, source, MAX_FILE_BYTES)
    suffix = path.suffix.lower()
    if data and (suffix in WORKBOOKS or data.startswith(b"PK\x03\x04")):
        tables = _read_sheets(data, source, settings, named)
    else:
        text = decode(data, source).replace("\0", "")
        if suffix in JSON:
            keyed = settings.model_copy(update={"header_row": 1})
            table = table_from_grid(read_json(text, source), source, keyed)
            table.numbers = [number - 1 for number in table.numbers]
        elif suffix in TEXT and (settings.split or not _has_tabbed_header(text)):
            table = read_text(text, source, settings, among_others=among_texts)
        else:
            table = table_from_grid(read_delimited(text, source), source, settings, named=named)
        tables = [table]
    for table in tables:
        folder = f"{PurePosixPath(source).parent}/"
        table.form = folder if table.layout == DOCUMENT else family(source)
    return tables


def _has_tabbed_header(text: str) -> bool:
    """Excel saves "Unicode text" as a .txt file with tabs."""
    cells = [cell.strip('" \r') for cell in text.partition("\n")[0].strip().split("\t")]
    return (
        len(cells) > 1
        and any(known_role(c) or c.endswith("?") for c in cells)
        and not (cells[0][:1].isdigit())
    )


def _read_sheets(
    data: bytes, source: str, settings: ExportSpec, named: Sequence[str]
) -> list[Table]:
    from reportgen.intake.formats.workbooks import read_workbook  # not loaded for CSV files

    grids, hidden = read_workbook(data, source)
    filled = [name for name, grid in grids.items() if any(map(any, grid))]
    tables = [
        table_from_grid(grids[name], source, settings, name if len(filled) > 1 else "", named)
        for name in filled
    ]
    by_name = dict(zip(filled, tables, strict=True))
    if settings.sheets:
        for wanted in settings.sheets:
            if fold(wanted) not in map(fold, grids):
                remedy = did_you_mean(wanted, grids) or f"Its sheets are {quoted(grids)}."
                raise InputError(Problem(source, f'It has no sheet "{wanted}".', remedy))
        chosen = [name for name in filled if fold(name) in map(fold, settings.sheets)]
    else:
        shown = [name for name in filled if name not in hidden] or filled
        chosen = [name for name in shown if _holds_responses(by_name[name])] or shown
        if unread := [name for name in filled if name not in chosen]:
            by_name[chosen[0]].notes.append(
                f"Other sheets were not read, as they are hidden or look like notes: "
                f"{quoted(unread)}. To read one, list it in `sheets` under `exports`."
            )
    return [by_name[name] for name in chosen] or [table_from_grid([], source, settings)]


def _holds_responses(table: Table) -> bool:
    """Notes have no heading that asks for anything. A summary stacks blocks of labels."""
    first = table.columns[0]
    if table.headless or table.above > _MOST_TITLE_ROWS:
        return False
    if len(table.columns) > 1 and first.heading and first.heading in first.values:
        return False
    if len(table.columns) == 1:
        return (
            known_role(first.heading) == "text"
            or "?" in first.heading
            or names_answers(first.heading)
        )
    roles = [known_role(column.heading) for column in table.columns]
    return (
        "text" in roles
        or any(asks(c.heading) or names_answers(c.heading) for c in table.columns)
        or (None in roles and any(role in ("id", "time", "participant", "group") for role in roles))
    )
