"""Find a workshop's exports, and read any one of them as sheets.

The readers of rarer formats are imported late, so that `check` stays quick.
"""

import html
import re
from codecs import BOM_UTF8
from dataclasses import replace
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.formats.delimited import read_delimited
from reportgen.intake.formats.json_records import read_json
from reportgen.intake.formats.known_headings import known_role
from reportgen.intake.formats.pdf_documents import read_pdf
from reportgen.intake.formats.plain_text import read_plain_text
from reportgen.intake.formats.sheet import Heading, Sheet
from reportgen.intake.formats.spss import read_spss
from reportgen.intake.limits import MAX_FILE_BYTES
from reportgen.intake.name_patterns import matches, natural, quoted
from reportgen.intake.notes import Note, doubt
from reportgen.project.files import decode, read_bytes
from reportgen.project.schema import ExportSpec, Project, match_key

RESPONSES = "responses"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
TEXT = (".txt", ".md", ".markdown")
CAPTIONS = (".vtt", ".srt", ".sbv")
SPSS = (".sav", ".zsav")
DOCUMENTS = (".docx", ".pdf")
FORMATS = (".csv", ".tsv", *WORKBOOKS, *JSON, *TEXT, *CAPTIONS, *SPSS, *DOCUMENTS)

_ERRORS = frozenset(["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#N/A"])
_IS_HTML = re.compile(r"<(p|div|ul|ol|h\d)\b.*</(p|div|ul|ol|h\d)>", re.DOTALL)
_BREAK = re.compile(r"<br ?/?>|</(p|div|li|h\d)>")
_UNFINISHED = (".crdownload", ".download", ".part", ".partial", ".tmp", "~")
_OTHER_FORMATS = (  # how each opens, the suffixes under which it is read, its name and the remedy
    ((b"%pdf-",), (".pdf",), "a PDF", "Give it a name that ends in .pdf."),
    ((b"{\\rtf",), (), "rich text", "Open it, and save it as .docx or as plain text."),
    ((b"<?xml",), (), "XML", "Export it again as .xlsx or .csv."),
    ((b'{"', b'[{"'), JSON, "JSON", "Give it a name that ends in .json."),
    (
        (b"<!doctype html", b"<html", b"<table"),
        (),
        "a web page",
        "Sign in and download it again. If it holds the responses, open it and save it as .xlsx.",
    ),
)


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
    wave = next((w for w in project.waves if match_key(w) == match_key(settings.wave or "")), None)
    return settings.model_copy(update={"columns": columns, "wave": wave})


def read_sheets(path: Path, settings: ExportSpec, *, among_texts: bool = False) -> list[Sheet]:
    """`settings.file` is what messages call it."""
    source, suffix = settings.file, path.suffix.lower()
    data = read_bytes(path, source, MAX_FILE_BYTES)
    _refuse_other_format(data, source, suffix)
    if suffix == ".docx":
        from reportgen.intake.formats.word_documents import read_word

        return [read_word(data, source, settings.split)]
    if suffix == ".pdf":
        return [read_pdf(data, source)]
    if suffix in SPSS:
        return [read_spss(data, source)]
    if data and (suffix in WORKBOOKS or data.startswith(b"PK\x03\x04")):
        from reportgen.intake.formats.workbooks import read_workbook

        return list(map(_cleaned, read_workbook(data, source)))
    text, encoding = decode(data, source, settings.encoding)
    text = text.replace("\0", "")
    if suffix in JSON:
        keys, *rows = read_json(text, source) or [[]]
        sheet = _without_markup(Sheet(rows, headings=list(map(Heading, keys))))
    elif suffix in CAPTIONS or (
        suffix in TEXT and (settings.split or not _has_tabbed_header(text))
    ):
        sheet = _read_text(text, settings, captions=suffix in CAPTIONS, among_others=among_texts)
    else:
        sheet = _cleaned(read_delimited(text, source, settings.quotes))
    if encoding == "cp1252" and not settings.encoding:
        words = dict.fromkeys(word for word in re.findall(r"[^\s,;]+", text) if not word.isascii())
        remedy = "If those are wrong, give its `encoding` under `exports`."
        note = Note(f"It was read as Windows-1252, as in {quoted(words, 5)}. {remedy}")
        sheet = replace(sheet, notes=(note, *sheet.notes))
    return [sheet]


def _refuse_other_format(data: bytes, source: str, suffix: str) -> None:
    """Markup under an export's name would be read as responses, or refused for the wrong cause."""
    opening = data[:200].removeprefix(BOM_UTF8).lstrip().lower()
    for marks, its_suffixes, what, remedy in _OTHER_FORMATS:
        if opening.startswith(marks) and suffix not in its_suffixes:
            raise InputError(Problem(source, f"It is {what}, not a {suffix} file.", remedy))


def _read_text(text: str, settings: ExportSpec, *, captions: bool, among_others: bool) -> Sheet:
    from reportgen.intake.formats.captions import read_captions
    from reportgen.intake.formats.chat_logs import read_chat
    from reportgen.intake.formats.group_support import read_transcript

    source, text = settings.file, text.replace("\r\n", "\n").replace("\r", "\n")
    found = None
    if settings.split is None:
        found = read_captions(text, source, sure=captions)
        found = found or read_transcript(text) or read_chat(text, source)
    return found or read_plain_text(text, source, settings.split, among_others=among_others)


def _has_tabbed_header(text: str) -> bool:
    """Excel saves "Unicode text" as a .txt file with tabs."""
    cells = [cell.strip('" \r') for cell in text.partition("\n")[0].strip().split("\t")]
    return (
        len(cells) > 1
        and any(known_role(c) or c.endswith("?") for c in cells)
        and not (cells[0][:1].isdigit())
    )


def _cleaned(sheet: Sheet) -> Sheet:
    return _without_markup(_without_errors(sheet))


def _without_markup(sheet: Sheet) -> Sheet:
    """A tool with a rich editor exports whole cells of HTML. A tag that somebody typed stays."""
    if not any(cell.startswith("<") for row in sheet.rows for cell in row):
        return sheet
    rows = [[_as_text(c) if _IS_HTML.fullmatch(c) else c for c in row] for row in sheet.rows]
    return replace(sheet, rows=rows)


def _as_text(markup: str) -> str:
    import nh3

    text = html.unescape(nh3.clean(_BREAK.sub("\n", markup), tags=set()))
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def _without_errors(sheet: Sheet) -> Sheet:
    spoilt = [n for n, row in enumerate(sheet.rows, 1) if not _ERRORS.isdisjoint(row)]
    if not spoilt:
        return sheet
    rows = [["" if cell in _ERRORS else cell for cell in row] for row in sheet.rows]
    where = ", ".join(map(str, spoilt[:10]))
    if len(spoilt) > 10:
        where += f" and {len(spoilt) - 10} more"
    note = doubt(
        f"Spreadsheet errors such as #NAME? count as blank, in row {where}. An answer that began "
        'with "-" or "=" may have been taken for a formula: retype it, or export the file again.'
    )
    return replace(sheet, rows=rows, notes=(*sheet.notes, note))
