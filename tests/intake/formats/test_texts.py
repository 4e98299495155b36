"""Encodings, quotation marks, chat, captions, SPSS and Word. Every name here is invented."""

import io
import zipfile

import pytest
from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def shown(workshop):
    return [(r.participant, r.masked) for r in workshop.responses if r.status != "excluded"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café’s fares – £5, €3, ½ off… “très” süß, ¿año? não", "cp1252"),
        ("Ã© is how é looks", "utf-8"),
        ("更多 buses", "utf-16"),
    ],
)
def test_usual_encodings(read, text, encoding):
    assert read(f"text\n{text}".encode(encoding)).responses[0].text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The café isn’t open", "mac_roman"),
        ("Mehr Bäume wären schön", "mac_roman"),
        ("Za mało miejsc", "cp1250"),
        ("Děti nemají hřiště", "cp1250"),
        ("Больше автобусов", "cp1251"),
    ],
)
def test_other_encodings_are_refused_until_named(read, refusal, text, encoding):
    data = f"text\n{text}".encode(encoding)
    assert "`encoding`" in refusal(data)
    named = read(data, f"exports: [{{file: a.csv, encoding: {encoding}}}]")
    assert named.responses[0].text == text


def test_a_file_that_is_not_unicode_is_said_to_be(read):
    notes = read("text\nThe café isn’t open".encode("cp1252")).notes
    assert any("Windows-1252" in note and '"café", "isn’t"' in note for note in notes)


def test_a_stray_byte_does_not_garble_a_file(refusal):
    assert "not whole UTF-8" in refusal("text\nThe café\n".encode() + b"na\xefve\n")
    assert "not an encoding" in refusal("text\nCost", "exports: [{file: a.csv, encoding: x}]")


def test_two_stray_quotes_in_one_column(read, refusal):
    content = 'text\n"Parking\nBuses\nA gap of 6"\nBins\n'
    assert "row 2: Two quotation marks" in refusal(content)
    for quotes, count in ("true", 2), ("false", 4):
        assert (
            len(read(content, f"exports: [{{file: a.csv, quotes: {quotes}}}]").responses) == count
        )
    assert len(read(content + '"Cost, mostly"\n').responses) == 3


ANN, TOM = "Ann Oakes", "Tom Voss"
CHATS = {
    "Zoom": f"10:00:01 From {ANN} to Everyone:\n\tAsk Voss\n"
    f"10:00:02 From Team A: Li (off at 11:30) to {ANN} (off at 12:15) (direct message):\n\tSecret\n"
    f"10:00:03 From {TOM} to Everyone:\n\tGo to the pier: now",
    "older Zoom": f"10:00:01\t From {ANN} : Ask Voss\n"
    f"10:00:02\t From {TOM} to {ANN} (Privately) : Secret: say to Everyone: no\n"
    f"10:00:03\t From {TOM} : Go to the pier: now",
    "Zoom in Japanese": f"10:00:01 開始 {ANN} に 全員 : Ask Voss\n"
    f"10:00:02 開始 {TOM} に {ANN}（ダイレクトメッセージ） : Secret\n"
    f"10:00:03 開始 {TOM} に 全員 : Go to the pier: now",
    "Webex": f"from {ANN} to everyone:    10:00 AM\nAsk Voss\n"
    f"from {TOM} to {ANN} (privately):    10:01 AM\nSecret\n"
    f"from {TOM} to everyone:    10:02 AM\nGo to the pier: now",
    "Webex, dated": f"May 4, 2026 10:00 AM from {ANN} to everyone: Ask Voss\n"
    f"May 4, 2026 10:01 AM from {TOM} to {ANN}: Secret\n"
    f"May 4, 2026 10:02 AM from {TOM} to everyone: Go to the pier: now",
    "WhatsApp": f"23/02/2026, 09:59 - {ANN} added Li\n23/02/2026, 10:00 - {ANN}: Ask Voss\n"
    f"23/02/2026, 10:01 - {TOM}: <Media omitted>\n23/02/2026, 10:02 - {TOM}: Go to the pier: now",
    "WhatsApp on iOS": f"[2/23/26, 10:00:01\u202fAM] {ANN}: Ask Voss\n"
    f"\u200e[2/23/26, 10:01:01\u202fAM] {TOM}: \u200eimage omitted\n"
    f"[2/23/26, 10:02:01\u202fAM] {TOM}: Go to the pier: now",
    "Teams": f"[10:00 AM] {ANN}\nAsk Voss\n\n[10:02 AM] {TOM}\nGo to the pier: now",
    "Teams transcript": f"{ANN}   0:03\nAsk Voss\n\n{TOM}   1:15\nGo to the pier: now",
    "Meet": f"{ANN}\n10:00 AM\nAsk Voss\n{TOM}\n10:02 AM\nGo to the pier: now",
    "Meet, saved": f"00:00:10.000,00:00:13.000\n{ANN}: Ask Voss\n\n"
    f"00:00:20.000,00:00:23.000\n{TOM}: Go to the pier: now",
    "GoToMeeting": f"{ANN} (to Everyone): 10:00 AM: Ask Voss\n{TOM} (to {ANN}): 10:01 AM: Secret\n"
    f"{TOM} (to Everyone): 10:02 AM: Go to the pier: now",
}


@pytest.mark.parametrize("tool", CHATS)
def test_chats(read, tool):
    assert shown(read({"a.txt": CHATS[tool]})) == [
        (ANN, "Ask [name]"),
        (TOM, "Go to the pier: now"),
    ]


@pytest.mark.parametrize(
    "chat",
    [
        f"10:00 | {ANN} | all | Cost\n10:01 | {TOM} | {ANN} | Secret\n",
        f"10:00:01 Oddi {ANN} at Bawb : Cost\n10:00:02 Oddi {TOM} at {ANN} : Secret\n",
        "<ann> Cost\n<tom> Noise\n<ann> Bins\n",
        f"Cost\nNoise\n{TOM} whispers (privately): Secret\n",
        f"10:00:01 From {ANN} to Everyone:\n\tCost\n10:00:02 {TOM} >> {ANN} ~ at 10:30 ~ Secret\n",
    ],
)
def test_a_chat_in_an_unknown_layout_is_refused(read, refusal, chat):
    assert "looks like a chat log" in refusal({"a.txt": chat})
    assert read({"a.txt": chat}, "exports: [{file: a.txt, split: lines}]").responses


@pytest.mark.parametrize("to", [ANN, "Li Wei", "Li", "Alla Petrova", "李 明"])
@pytest.mark.parametrize("mark", ["", " (Preifat)", "（私信）"])
@pytest.mark.parametrize(
    ("public", "private"),
    [
        ("10:00:01 From {} to Everyone : {}", "10:00:02 From {} to {} : {}"),
        ("10:00:01 From {} to Everyone : {}", "10:00:02 From {} gan {} : {}"),
        ("10:00:01 From {} : {}", "10:00:02 From {} gan {} : {}"),
        ("10:00:01 Oddi {} : {}", "10:00:02 Oddi {} gan {} : {}"),
        ("10:00:01 {} kimden Herkese : {}", "10:00:02 {} kimden {} : {}"),
        ("10:00:01 {} 发给 大家 : {}", "10:00:02 {} 发给 {} : {}"),
        ("{} (an Alle): 10:00: {}", "{} (an {}): 10:01: {}"),
        ("{} (gan Bawb): 10:00: {}", "{} (gan {}): 10:01: {}"),
    ],
)
def test_a_private_message_stays_out_in_any_language(read, public, private, to, mark):
    lines = [public.format(ANN, "Cost"), private.format(TOM, to + mark, "Secret")]
    lines += [public.format("Eva Lund", "Fog"), public.format("Omar Diab", "Ice")]
    workshop = read({"a.txt": "\n".join(lines)}, keep_going=True)
    assert workshop.skipped or [text for _, text in shown(workshop)] == ["Cost", "Fog", "Ice"]


def test_display_names_are_not_taken_for_two_people(read):
    names = ["Ann Oakes (she/her)", "Tom van Voss - Harbour Trust", "eva lund", "Li from Parks"]
    chat = "\n".join(f"10:00:0{n}\t From {name} : Cost" for n, name in enumerate(names))
    assert len(shown(read({"a.txt": chat}))) == 4


@pytest.mark.parametrize("first", ["07:15 bus: too early", "03/02/2026 10:00 - it was shut"])
def test_a_list_that_mentions_times_is_no_chat(read, first):
    lines = [first, "The last bus goes at 10:30", "Open until 18:00", "Cost", "Noise"]
    assert [r.text for r in read({"a.txt": "\n".join(lines)}).responses] == lines


@pytest.mark.parametrize(
    ("name", "top", "mark"), [("a.vtt", "WEBVTT\n\n", "."), ("a.srt", "", ",")]
)
def test_a_turn_is_a_response(read, refusal, name, top, mark):
    cues = [
        f"{ANN}: Fish &amp; chips,",
        f"{ANN}: <i>please</i>,",
        "and\ntea.",
        f"{TOM}: No.",
        f"{ANN}: Why?",
    ]
    blocks = [
        f"{n}\n00:00:0{n}{mark}000 --> 00:00:0{n}{mark}900\n{c}\n" for n, c in enumerate(cues, 1)
    ]
    turns = [(ANN, "Fish & chips, please, and tea."), (TOM, "No."), (ANN, "Why?")]
    assert shown(read({name: top + "\n".join(blocks)})) == turns
    assert "captions can be read" in refusal({name: "Not captions"})


def test_spss_labels(read, refusal, tmp_path):
    import pyreadstat

    pandas = pytest.importorskip("pandas")
    pyreadstat.write_sav(
        pandas.DataFrame({"a": ["Cost", "", "Noise"], "b": [2, 9, 8], "c": [1, 2, None]}),
        path := tmp_path / "a.sav",
        column_labels=["Why?", "How is the pier?", "How likely?"],
        variable_value_labels={
            "b": {1: "Good", 2: "Fair", 3: "Poor", 8: "Don't know"},
            "c": {1: "Low", 3: "High"},
        },
        missing_ranges={"b": [8, 9]},
    )
    workshop = read({"a.sav": path.read_bytes()})
    assert [(q.text, q.options, q.off_scale) for q in workshop.questions] == [
        ("Why?", (), ()),
        ("How is the pier?", ("Poor", "Fair", "Good"), ("Don't know",)),
        ("How likely?", ("1 - Low", "2", "3 - High"), ()),
    ]
    assert [a.options[0] for a in workshop.answers] == ["Fair", "1 - Low", "2", "Don't know"]
    assert "not a whole SPSS file" in refusal({"a.sav": path.read_bytes()[:200]})


def word(*parts):
    """Each part is a paragraph, the XML of one, or the rows of a table."""
    document = Document()
    for part in parts:
        if isinstance(part, list):
            grid = document.add_table(len(part), len(part[0]))
            for row, texts in zip(grid.rows, part, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif part.startswith("<"):
            document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{part}</w:p>"))
        else:
            document.add_paragraph(part)
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_a_word_document_is_one_response_as_word_shows_it(read):
    changed = (
        "<w:ins><w:r><w:t>Mend it.</w:t></w:r></w:ins><w:del><w:r><w:t>Secret</w:t></w:r></w:del>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Secret</w:t></w:r>"
    )
    letter = word(f"Name: {ANN}", "Address: 7 Quay Street", "Is it safe? Ask Oakes.", changed)
    workshop = read({"a.docx": letter, "b.docx": word("The pier is fine.", [["Cost", "High"]])})
    assert [r.masked for r in workshop.responses] == [
        "Is it safe? Ask [name].\n\nMend it.",
        "The pier is fine.\n\nCost\n\nHigh",
    ]
    assert len(workshop.questions) == 1


def test_response_forms_are_read_question_by_question(read):
    first = word(
        "Response form", [["Your name", ANN]], "Q1. Why?", "Cost", "Noise", "2. How?", "Bus"
    )
    second = word([["Your name", TOM], ["Why?", "Jobs"], ["How?", ""]])
    workshop = read({"a.docx": first, "b.docx": second})
    asked = {question.id: question.text for question in workshop.questions}
    assert [(r.participant, asked[r.question], r.text) for r in workshop.responses] == [
        (ANN, "Why?", "Cost\n\nNoise"),
        (ANN, "How?", "Bus"),
        (TOM, "Why?", "Jobs"),
    ]


def test_rows_hidden_in_opendocument(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    marks = {"text": "", "Secret": ' table:visibility="collapse"', "Cost": ""}
    rows = "".join(
        f"<table:table-row{m}>{cell.format(t)}</table:table-row>" for t, m in marks.items()
    )
    spaces = " ".join(f'xmlns:{name}="{name}"' for name in ("table", "office", "text"))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table {spaces} table:name="S">{rows}</table:table>'
        )
    assert shown(read({"a.ods": data.getvalue()})) == [(None, "Cost")]
