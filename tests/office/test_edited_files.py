import pytest

from reportgen.errors import ReportgenError
from reportgen.office.edited_files import RECORD, save_handouts


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir() if path.name != RECORD}


def test_an_untouched_file_is_replaced_and_an_edited_one_never(tmp_path):
    save_handouts(tmp_path, {"report.docx": b"1", "slides.pptx": b"1"})
    (tmp_path / "report.docx").write_bytes(b"edited")
    for edition in b"2", b"3":
        places = save_handouts(tmp_path, {"report.docx": edition, "slides.pptx": edition})
    assert places["report.docx"].name == "report-2.docx"
    assert contents(tmp_path) == {
        "report.docx": b"edited",
        "report-2.docx": b"3",
        "slides.pptx": b"3",
    }
    (tmp_path / "report-2.docx").write_bytes(b"edited too")
    assert save_handouts(tmp_path, {"report.docx": b"4"})["report.docx"].name == "report-3.docx"


@pytest.mark.parametrize("record", [None, b"", b"[1]"])
def test_with_no_record_a_file_counts_as_edited(tmp_path, record):
    (tmp_path / "report.docx").write_bytes(b"mine")
    if record is not None:
        (tmp_path / RECORD).write_bytes(record)
    save_handouts(tmp_path, {"report.docx": b"new"})
    assert contents(tmp_path) == {"report.docx": b"mine", "report-2.docx": b"new"}


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "handouts").write_bytes(b"a file")
    with pytest.raises(ReportgenError, match="could not be written"):
        save_handouts(tmp_path / "handouts", {"report.docx": b"new"})
