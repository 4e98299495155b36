"""The office stage's entry point."""

from pathlib import Path

from reportgen.office.look import load_look
from reportgen.office.slides import draw_deck
from reportgen.office.word import draw_document
from reportgen.project.schema import Project
from reportgen.records.results import PublicResults
from reportgen.report import documents
from reportgen.report.deck import deck
from reportgen.report.outline import Outline
from reportgen.report.translation import in_language, report_language


def render_handouts(public: PublicResults, project: Project, folder: Path) -> dict[str, bytes]:
    """Each file by its name. `folder` gives the logo, themes and the organisation's templates."""
    with in_language(report_language(project, public)):
        outline, look = Outline(public), load_look(project, folder)
        return {
            "report.docx": draw_document(documents.written_report(outline, project), look, folder),
            "slides.pptx": draw_deck(deck(outline, project), look, folder),
        }
