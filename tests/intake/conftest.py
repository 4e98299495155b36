import csv
import io
from itertools import count

import openpyxl
import pytest

from reportgen.errors import InputError
from reportgen.intake.workshop_reader import read_workshop
from reportgen.project.loading import load_project


def _content(name, content):
    if isinstance(content, bytes):
        return content
    if isinstance(content, str):
        return content.encode("utf-8")
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in (content if isinstance(content, dict) else {"Sheet1": content}).items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()
    csv.writer(text := io.StringIO()).writerows(content)
    return text.getvalue().encode("utf-8")


@pytest.fixture(scope="session")
def make_folder(tmp_path_factory):
    """A workshop folder. Each file is bytes, text, rows, or rows by sheet."""
    root, numbers = tmp_path_factory.mktemp("workshops"), count()

    def make(files, settings=""):
        folder = root / str(next(numbers))
        (folder / "responses").mkdir(parents=True)
        (folder / "project.yaml").write_text(f"title: Harbour\n{settings}", encoding="utf-8")
        for name, content in (files if isinstance(files, dict) else {"a.csv": files}).items():
            path = folder / "responses" / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(_content(name, content))
        return folder

    return make


@pytest.fixture(scope="session")
def read(make_folder):
    """Reads such a folder, and checks what must hold of every workshop."""

    def read(files, settings="", **options):
        folder = make_folder(files, settings)
        workshop = read_workshop(folder, load_project(folder), **options)
        for a in workshop.account:
            set_aside = a.blank + a.duplicate + a.non_answer + a.other_language + a.excluded
            assert a.cells == a.analysed + set_aside
        questions = {question.id: question for question in workshop.questions}
        assert len(questions) == len(workshop.questions)
        assert {q.session for q in workshop.questions} <= {s.id for s in workshop.sessions}
        records = workshop.responses + workshop.answers
        assert len({record.id for record in records}) == len(records)
        for traits in {record.traits for record in (*records, *workshop.participants)}:
            pairs = zip(traits, workshop.breakdowns, strict=True)
            assert all(held == tuple(v for v in b.values if v in held) for held, b in pairs)
        assert all(questions[r.question].kind == "open" for r in workshop.responses)
        offered = {q.id: {*q.options, *q.off_scale} for q in workshop.questions}
        assert all(set(a.options) <= offered[a.question] for a in workshop.answers)
        return workshop

    return read


@pytest.fixture(scope="session")
def refusal(read):
    def refusal(files, settings=""):
        with pytest.raises(InputError) as caught:
            read(files, settings)
        return str(caught.value)

    return refusal
