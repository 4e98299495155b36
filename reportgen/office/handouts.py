"""The office stage's entry point."""

from pathlib import Path

from reportgen.office.look import load_look
from reportgen.office.slides import draw_deck
from reportgen.office.word import draw_document
from reportgen.project.schema import Project
from reportgen.records.results import PublicResults
from reportgen.report import documents
from reportgen.report.outline import Outline


def render_handouts(public: PublicResults, project: Project, folder: Path) -> dict[str, bytes]:
    """Each file by its name. `folder` gives the logo, themes and the organisation's templates."""
    outline, look = Outline(public), load_look(project, folder)
    return {
        "report.docx": draw_document(documents.written_report(outline, project), look, folder),
        "slides.pptx": draw_deck(documents.deck(outline, project), look, folder),
    }
