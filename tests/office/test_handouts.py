"""The Word and PowerPoint files, read back and set against the analyst's own results."""

import shutil
import subprocess
import time
from io import BytesIO
from zipfile import ZipFile

import docx
import openpyxl
import pptx
import pypdfium2
import pytest
from docx.shared import Inches, Pt
from lxml import etree
from PIL import Image

from reportgen.errors import InputError
from reportgen.office.look import load_look
from reportgen.project.schema import Appearance, Project
from reportgen.report.blocks import Finding, Paragraph, Section
from reportgen.report.content import opening
from reportgen.report.outline import Outline
from reportgen.site.render import render_site


def word(files):
    return docx.Document(BytesIO(files["report.docx"]))


def deck(files):
    return pptx.Presentation(BytesIO(files["slides.pptx"]))


def members(content):
    """Every file within a zip, and within the workbooks inside it."""
    with ZipFile(BytesIO(content)) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        for name in archive.namelist():
            data = archive.read(name)
            yield name, data
            yield from members(data) if name.endswith(".xlsx") else ()


def styled(file, name):
    return [p.text for p in file.paragraphs if p.style.name == name]


def test_word_has_every_question_as_a_heading_and_in_the_contents(harbour):
    file = word(harbour.files)
    for number, question in enumerate(harbour.report.public.questions, 1):
        assert f"{number}. {question.text}" in styled(file, "Heading 2")
    assert styled(file, "toc 2") == styled(file, "Heading 2")
    body = file.element.body
    assert set(body.xpath(".//w:hyperlink/@w:anchor")) <= set(body.xpath(".//@w:name"))
    assert body.xpath(".//w:instrText")[0].text.startswith(" TOC ")
    assert "Method" in styled(file, "Heading 1") and "14 May 2026" in styled(file, "Subtitle")[0]


def test_figures_and_tables_have_captions_and_alternative_text(harbour):
    file = word(harbour.files)
    for kind in "Figure", "Table":
        captions = [text for text in styled(file, "Caption") if text.startswith(kind)]
        assert captions and all(c.startswith(f"{kind} {n}:") for n, c in enumerate(captions, 1))
    assert len(captions) == len(file.tables) == len(file.element.xpath(".//w:tblHeader"))
    described = file.element.xpath(".//wp:docPr/@descr")
    assert len(described) == len(file.inline_shapes) > 2
    assert all(" of " in text for text in described)


def test_a_slide_states_its_finding_and_charts_the_analysts_counts(harbour):
    analysis = harbour.report.results.analysis
    asked = {q.text: q.id for q in harbour.report.public.questions}
    slides, checked = deck(harbour.files).slides, 0
    assert 10 <= len(slides) <= 20
    for slide in slides:
        assert slide.shapes.title.text
        assert all(shape.top + shape.height <= Pt(540) for shape in slide.shapes)
        words = " ".join(shape.text for shape in slide.shapes if shape.has_text_frame)
        question = next((name for text, name in asked.items() if text in words), None)
        for frame in (shape for shape in slide.shapes if shape.has_chart):
            assert frame.element.xpath(".//@descr")
            plot = frame.chart.plots[0]
            if question and plot.series[0].name == "People":
                drawn = dict(zip(plot.categories, plot.series[0].values, strict=True))
                for label, people in drawn.items():  # a label may add the words around a point
                    assert people in {
                        point.tally.people
                        for point in analysis.questions[question].key_points
                        if point.text.rstrip(".").casefold()[:60] in label.casefold()
                    }
                    checked += 1
    assert checked > 10


@pytest.mark.parametrize("name", ["report.docx", "slides.pptx"])
def test_a_charts_workbook_holds_its_numbers_and_no_formula(awkward, name):
    books = [data for path, data in members(awkward.files[name]) if path.endswith(".xlsx")]
    sheets = [openpyxl.load_workbook(BytesIO(book)).active for book in books]
    assert [("=1+1", 18), ("<a>Monday & co", 7), ("7", 5)] in [list(s.values)[1:] for s in sheets]
    assert not any(cell.data_type == "f" for sheet in sheets for row in sheet for cell in row)


@pytest.mark.parametrize("name", ["report.docx", "slides.pptx"])
def test_text_stays_text_and_nothing_private_gets_in(awkward, name):
    parts = dict(members(awkward.files[name]))
    trees = [etree.fromstring(data) for path, data in parts.items() if path.endswith(".xml")]
    text = "".join(piece for tree in trees for piece in tree.itertext())
    for typed in ("<i>Title</i> & {0}", "Why <b>so</b>?", "</w:t> the", "<u>SECRET</u>", "😀"):
        assert typed in text
    everything = b"".join(data for _, data in members(awkward.files[name]))
    for secret in (b"person-0", b"all.csv", b"Zebediah", b"Tiny", b"Canny", b"<script"):
        assert secret not in everything
    assert b"00594F" in everything and any(path.endswith(".png") for path in parts)


def test_the_marking_is_at_the_top_and_foot_of_every_page_and_slide(awkward):
    page = word(awkward.files).sections[0]
    assert page.header.paragraphs[0].text == page.footer.paragraphs[-1].text == "<u>SECRET</u>"
    for slide in deck(awkward.files).slides:
        texts = [shape.text for shape in slide.shapes if shape.has_text_frame]
        assert texts.count("<u>SECRET</u>") == 2


def test_the_analysts_markdown_becomes_styles(awkward):
    file = word(awkward.files)
    paragraph = next(p for p in file.paragraphs if p.text.startswith("Some"))
    assert paragraph.text == "Some bold and a link (https://example.org)."
    assert [run.text for run in paragraph.runs if run.style.name == "Strong"] == ["bold"]
    assert styled(file, "List Bullet")[:2] == ["one", "two"]


def test_the_same_input_gives_the_same_bytes_on_another_day(awkward, monkeypatch):
    tomorrow = time.time() + 100_000
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert awkward.again() == awkward.files
    year = time.strftime("%Y-").encode()
    assert not any(year in data for file in awkward.files.values() for _, data in members(file))


def test_a_new_kind_of_finding_reaches_every_medium(harbour, example, monkeypatch):
    asked = Outline(harbour.report.public).questions[0].link
    new = Section("New", "", [Finding("new/1", "Gulls are loud.", asked, [Paragraph("Very.")])])
    monkeypatch.setattr(opening, "comparisons", lambda *_: [new])
    site = render_site(harbour.report.public, harbour.report.project, example.folder)
    handouts = [b"".join(data for _, data in members(file)) for file in harbour.again().values()]
    for content in (site["index.html"], site["summary.html"], site["brief.html"], *handouts):
        assert b"Gulls are loud" in content and b"Very." in content


@pytest.mark.parametrize(("document", "slides"), [("docx", "pptx"), ("dotx", "potx")])
def test_an_organisations_templates_lend_their_look_but_not_their_text(
    awkward, make_workshop, document, slides
):
    theirs, their_deck = docx.Document(), pptx.Presentation()
    theirs.add_paragraph("Sample text")
    theirs.core_properties.author = "Sample author"
    theirs.styles["Heading 1"].font.name = "Verdana"
    theirs.styles["Quote"].delete()
    page = theirs.sections[0]
    page.left_margin, page.different_first_page_header_footer = Inches(2), True
    page.header.paragraphs[0].text = "Harbour Office"
    their_deck.slides.add_slide(their_deck.slide_layouts[0]).shapes.title.text = "Sample text"
    folder = make_workshop({"logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    (folder / "templates").mkdir()
    for file, name in (theirs, f"report.{document}"), (their_deck, f"slides.{slides}"):
        file.save(stream := BytesIO())
        with ZipFile(folder / "templates" / name, "w") as template:
            for path, data in members(stream.getvalue()):
                if name.endswith("otx") and path == "[Content_Types].xml":
                    for kind in b"document.main", b"presentation.main":
                        data = data.replace(kind, b"template.main")
                template.writestr(path, data)

    files = awkward.again(folder)
    file = word(files)
    assert file.styles["Heading 1"].font.name == "Verdana" and styled(file, "Quote")
    page = file.sections[0]
    assert [p.text for p in page.header.paragraphs] == ["<u>SECRET</u>", "Harbour Office"]
    assert page.first_page_header.paragraphs[0].text == "<u>SECRET</u>"
    room = page.page_width - Inches(2) - page.right_margin
    assert max(shape.width for shape in file.inline_shapes) == room
    width = deck(files).slide_width
    assert width == their_deck.slide_width
    assert all(s.left + s.width <= width for slide in deck(files).slides for s in slide.shapes)
    assert not any(b"Sample " in data for file in files.values() for _, data in members(file))


@pytest.mark.parametrize("name", ["report.docx", "slides.pptx"])
def test_a_damaged_template_is_named(harbour, make_workshop, name):
    with pytest.raises(InputError, match=f"templates/{name}.*Save it again"):
        harbour.again(make_workshop({f"templates/{name}": "not a zip"}))


def test_a_logo_does_not_pull_in_another_file(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "other.png")
    picture = f'<image href="{tmp_path / "other.png"}" width="9" height="9"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{picture}</svg>'
    (tmp_path / "logo.svg").write_text(svg, encoding="utf-8")
    look = load_look(Project(title="T", appearance=Appearance(logo="logo.svg")), tmp_path)
    assert Image.open(BytesIO(look.logo)).getbbox() is None


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_both(awkward, tmp_path):
    for name, content in awkward.files.items():
        (tmp_path / name).write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *awkward.files]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len(pypdfium2.PdfDocument(tmp_path / "slides.pdf")) == len(deck(awkward.files).slides)

    # A small workshop has no contents page: its one summary sheet is followed by the answers.
    report = pypdfium2.PdfDocument(tmp_path / "report.pdf")
    sheet, *body = (" ".join(page.get_textpage().get_text_range().split()) for page in report)
    assert "30 people took part" in sheet and "The answers" not in sheet
    assert "The answers" in body[0]
    last = docx.Document(tmp_path / "report.docx").paragraphs[-1].text
    assert last and last[-20:] in body[-1]
