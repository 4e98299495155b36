"""The catalogues are complete, and a report in another language has no sentence left in English."""

import html
import re
from datetime import date
from io import BytesIO
from pathlib import Path

import docx
import pptx
import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords, parse_mapping_cfg

from reportgen.language.screening import UNREAD
from reportgen.language.words import MASKS
from reportgen.office.handouts import render_handouts
from reportgen.report import wording
from reportgen.report.content.method import period
from reportgen.report.translation import CATALOGUES, LOCALES, current, in_language
from reportgen.site.render import render_site

OTHERS = [language for language in LOCALES if language != "en"]
SLOT = re.compile(r"\{\w+\}")


@pytest.fixture(scope="module")
def messages():
    """Each as its singular, and its plural if it has one."""
    with (CATALOGUES / "babel.cfg").open(encoding="utf-8") as file:
        methods, options = parse_mapping_cfg(file)
    keywords = parse_keywords(["say", "message", "say_count:1,2", "sayCount:1,2"])
    found = extract_from_dir(Path(__file__).parents[2], methods, options, keywords)
    return {(english,) if isinstance(english, str) else english for _, _, english, _, _ in found}


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_with_the_same_slots(messages, language):
    with in_language(language):
        translated = current().messages
    assert set(translated) == {english[0] for english in messages}, "See docs/translations.md."
    for english in messages:
        assert len(translated[english[0]]) == len(english)
        for form in translated[english[0]]:
            assert set(SLOT.findall(form)) == set(SLOT.findall(english[0])), form


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 people", "1 of 12,345 people", "4.1", "50%", "Responses of 4 May 2026"]),
        ("fr", ["0 personne", "1 sur 12 345 personnes", "4,1", "50 %", "Réponses du 4 mai 2026"]),
        ("de", ["0 Personen", "1 von 12.345 Personen", "4,1", "50 %", "Antworten vom 4. Mai 2026"]),
    ],
)
def test_plurals_numbers_and_dates(language, expected):
    with in_language(language):
        said = [wording.counted(0, "people"), wording.out_of(1, 12345, "people")]
        said += [wording.decimal(4.12), wording.percent(1, 2), period((date(2026, 5, 4),) * 2)]
    assert [" ".join(text.split()) for text in said] == expected


def test_masks_and_the_labels_that_reportgen_made_up_are_translated():
    with in_language("de"):
        assert wording.translate_masks("Ask [name], [sic]") == "Ask [Name], [sic]"
        labels = ["Group A", "Question 12", "Group leaders", "Topic"]
        assert [*map(wording.translate_label, labels)] == ["Gruppe A", "Frage 12", *labels[2:]]
    assert {*MASKS, UNREAD} <= set(wording.MASKS)


def test_a_participants_braces_are_not_slots():
    assert wording.labelled("{value}", "{0} {label}") == "{value}: {0} {label}"


def test_no_sentence_of_a_german_report_is_left_in_english(report, example, messages):
    project = report.project.model_copy(update={"language": "de"})
    pages = render_site(report.public, project, example.folder)
    files = render_handouts(report.public, project, example.folder)
    texts = [html.unescape(page.decode()) for name, page in pages.items() if name.endswith(".html")]
    assert all('<html lang="de-DE"' in text for text in texts)
    texts += [p.text for p in docx.Document(BytesIO(files["report.docx"])).paragraphs]
    for slide in pptx.Presentation(BytesIO(files["slides.pptx"])).slides:
        texts += [shape.text for shape in slide.shapes if shape.has_text_frame]
    everything = re.sub("<style>.*?</style>", "", "\n".join(texts), flags=re.S)
    stretches = {part for forms in messages for form in forms for part in SLOT.split(form)}
    assert [part for part in stretches if len(part.split()) > 3 and part in everything] == []
    assert "von 36 Personen" in everything
