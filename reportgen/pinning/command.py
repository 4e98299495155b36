"""`reportgen pin`, from the last build's results.json or from a spreadsheet."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from reportgen.errors import InputError, Problem
from reportgen.intake.notes import count_of
from reportgen.language.words import one_line, plain_words
from reportgen.output.result_tables import Tables, result_tables
from reportgen.pinning.from_results import pinned_coding
from reportgen.project.codebook import CODEBOOK_FILE, CODEBOOK_GUIDE, Codebook
from reportgen.project.files import write_whole
from reportgen.project.loading import load_project
from reportgen.project.saving import YamlFile, as_yaml, changed, open_codebook
from reportgen.records.results import Results

# The file's first line is this and a checksum of the rest, which tells whether it has been edited.
_SEAL = "# Written by `reportgen pin`, which will not replace this file once it is edited. "
_COMMENT_WIDTH = 92  # characters


def pin(folder: Path, results_json: Path) -> Path:
    """Write the coding in `results_json` to the folder's topics.yaml, unless that has edits."""
    path = folder / CODEBOOK_FILE
    if path.exists() and not _is_as_written(path.read_bytes()):
        cause = "It has edits, which pinning would overwrite."
        remedy = "Go on editing it, or rename it and pin again."
        raise InputError(Problem(CODEBOOK_FILE, cause, remedy))
    try:
        tables = json.loads(results_json.read_bytes())
        codebook = _with_analysts_words(pinned_coding(Codebook(), tables, None).codebook, tables)
        text = "".join([CODEBOOK_GUIDE, "\ntopics:\n", *_commented_topics(tables, codebook)])
    except (ValueError, LookupError, TypeError):
        raise InputError(Problem(str(results_json), "It is damaged.", "Build again.")) from None
    if not tables["topics"]:
        cause = "The report has no topics, as there are too few responses."
        raise InputError(Problem(str(results_json), cause, "Pin them once there are more."))
    file = YamlFile.parse(CODEBOOK_FILE, text, Codebook)
    whole = changed(
        file.model,
        key_points=codebook.key_points,
        pinned=codebook.pinned,
        pinned_with=codebook.pinned_with,
    )
    body = bytes(file.with_model(whole))
    write_whole(path, _seal(body) + b"\n" + body)
    return path


def pin_from(folder: Path, path: Path, analyse: Callable[[], Results]) -> tuple[str, list[Problem]]:
    """Take an edited report.xlsx or a codebook. Returns what was taken, and the unusable rows."""
    # Reading exports is slow to import, and a plain `pin` does without it.
    from reportgen.intake.workshop_reader import read_workshop
    from reportgen.pinning.codebook_sheet import read_codes, with_codes
    from reportgen.pinning.edited_workbook import has_coding, read_spreadsheet, take_coding

    project, file = load_project(folder), open_codebook(folder)
    sheets = read_spreadsheet(path, path.name)
    if has_coding(sheets):
        coding = pinned_coding(file.model, result_tables(analyse()), project.analysis.sentiment)
        coding, summary, problems = take_coding(coding, sheets, path.name)
        codebook = coding.codebook
    else:
        questions = [q for q in read_workshop(folder, project).questions if q.kind == "open"]
        codes, problems = read_codes(sheets, path.name, questions)
        codebook = with_codes(file.model, codes, questions)
        summary = f"Took {count_of(len(codes), 'code')}."
        if not codebook.closed:
            summary += f" If no other topic may exist, add `closed: true` to {file.name}."
    if bytes(open_codebook(folder)) != bytes(file):
        cause = "Another program changed it meanwhile, so nothing was taken."
        raise InputError(Problem(file.name, cause, "Run the command again."))
    file.with_model(codebook).write(folder)
    return summary, problems


def _with_analysts_words(codebook: Codebook, tables: Tables) -> Codebook:
    """Keep the analyst's wordings, which the tables have if an earlier topics.yaml gave them.

    A build replaces a label of reportgen's whose words are in no response. A pinned label with
    such words must be the analyst's, so it is not recorded as reportgen's.
    """
    said = set(plain_words(" ".join(row["masked"] for row in tables["responses"])))
    was_pinned = {row["id"] for row in tables["topics"] if row.get("pinned")}
    made_labels = {
        key: label
        for key, label in codebook.pinned_with.labels.items()
        if key.removesuffix("-under") not in was_pinned or said.issuperset(plain_words(label))
    }
    wordings = {row["id"]: row["label"] or "" for row in tables.get("key_points", ())}
    return changed(
        codebook,
        key_points=[changed(point, label=wordings[point.id]) for point in codebook.key_points],
        pinned_with=changed(codebook.pinned_with, labels=made_labels),
    )


def _seal(body: bytes) -> bytes:
    return f"{_SEAL}{zlib.crc32(body):08x}".encode()


def _is_as_written(content: bytes) -> bool:
    first_line, _, body = content.replace(b"\r\n", b"\n").partition(b"\n")
    return first_line == _seal(body)


def _commented_topics(tables: Tables, codebook: Codebook) -> Iterator[str]:
    """The topics as YAML, each with its words and two responses to help whoever edits it."""
    questions = {question["id"]: question["text"] for question in tables["questions"]}
    texts = {response["id"]: response["masked"] for response in tables["responses"]}
    by_question = defaultdict(list)
    for topic, spec in zip(tables["topics"], codebook.topics, strict=True):
        by_question[topic["question"]].append((topic, spec))
    for question, topics in by_question.items():
        yield "\n" + _comment(f"==== {questions.get(question, 'The whole workshop')}", indent=2)
        for topic, spec in topics:
            yield "\n" + as_yaml([spec], indent=2)
            yield _comment(f"{topic['responses']} responses: {', '.join(topic['words'])}", indent=4)
            for response in topic["quotes"][:2]:
                yield _comment(f"{response}: {texts[response]}", indent=4)


def _comment(text: str, indent: int) -> str:
    """One line, so that nothing that a participant typed can escape from it."""
    line = one_line(text)
    if len(line) > _COMMENT_WIDTH:
        line = line[: _COMMENT_WIDTH - 1] + "…"
    return f"{' ' * indent}# {line}\n"
