"""Letters and PDFs. Every name here is invented."""

import pytest

CARS = "Should the High Street close to cars, and why?"
FEES = "How would the new parking charges affect you?"
FORM = [
    ["ID", CARS, FEES],
    [1, "Yes, the traffic fumes are awful", "I could not afford to park for work"],
    [2, "No, the traffic will move to our road", "The first hour of parking should be free"],
]
ABOUT = "Our association represents 200 households, and we thank you for consulting us."
ON_CARS = "Banning traffic from the High Street would push cars on to the lanes round the school."
ON_FEES = "A fee of two pounds an hour in the car parks is more than our members can pay."


def letter(*paragraphs):
    opening = ["Quay Residents\n3 May 2026", "Dear Sir or Madam,", ABOUT]
    return "\n\n".join([*opening, *paragraphs, "Yours faithfully,\nAnn Oakes\nChair"])


def pdf(*pages):
    """Each page is a list of lines, in which an empty one is a gap."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        stream = (
            "BT /F 10 Tf 12 TL 50 780 Td " + "".join(f"({line}) Tj T* " for line in lines) + "ET"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<<{page}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{n} 0 R" for n in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def answers(workshop, source, status="analysed"):
    asked = {question.id: question.text for question in workshop.questions}
    its = (r for r in workshop.responses if (r.source, r.status) == (source, status))
    return {asked[r.question]: r.text for r in its}


@pytest.mark.parametrize(
    "paragraphs",
    [
        [f"1. {CARS}", ON_CARS, f"2. {FEES}", ON_FEES],
        ["Question 2", ON_FEES, "Q1: the closure", ON_CARS],
        [f"{CARS}\n{ON_CARS}", f"{FEES}\n{ON_FEES}"],
        [ON_FEES, ON_CARS],
    ],
)
def test_passages_go_to_their_questions_and_formalities_nowhere(read, paragraphs):
    workshop = read({"form.csv": FORM, "a.txt": letter(*paragraphs)})
    assert answers(workshop, "a.txt") == {CARS: ON_CARS, FEES: ON_FEES}
    assert list(answers(workshop, "a.txt", "non_answer").values()) == [ABOUT]
    assert len(workshop.participants) == 3


def test_a_rhetorical_question_is_no_question(read):
    workshop = read(
        {"form.csv": FORM, "a.txt": letter("1. Has anyone counted the lorries?", ON_CARS)}
    )
    assert [question.text for question in workshop.questions] == [CARS, FEES]
    assert "counted the lorries" in answers(workshop, "a.txt")[CARS]


@pytest.mark.parametrize(
    "text",
    [
        f"Private and confidential\n\n{letter(ON_CARS)}",
        letter("May we publish your response?", "No", ON_CARS),
    ],
)
def test_a_letter_may_refuse_publication(read, text):
    workshop = read({"form.csv": FORM, "a.txt": text})
    assert {r.status for r in workshop.responses if r.source == "a.txt"} == {"excluded"}


def test_thanks_are_no_part_of_a_letter_that_is_read_whole(read):
    workshop = read({"in/a.txt": letter(f"{ON_CARS} We look forward to hearing from you.")})
    views, asides = workshop.responses
    assert (views.text, asides.status) == (ON_CARS, "non_answer")
    assert views.person == asides.person  # so that a refusal in either holds for both


def test_a_placeholder_is_no_answer(read):
    text = letter(f"1. {CARS}", ON_CARS, f"2. {FEES}", "Click or tap here to enter text.")
    assert FEES not in answers(read({"form.csv": FORM, "a.txt": text}), "a.txt")


def test_a_pdf_is_read_by_paragraph_and_a_scan_is_named(read):
    lines = [ON_CARS[:50].strip(), ON_CARS[50:].strip(), "", ON_FEES]
    workshop = read({"form.csv": FORM, "a.pdf": pdf(lines), "scan.pdf": pdf([])})
    assert answers(workshop, "a.pdf") == {CARS: " ".join(lines[:2]), FEES: ON_FEES}
    assert any(note.startswith("scan.pdf: It has no text") for note in workshop.notes)


def test_a_damaged_pdf_is_refused(refusal):
    assert "not a whole PDF" in refusal({"a.pdf": b"%PDF-1.4\n1 0 obj"})


def test_who_is_responding_is_not_a_letters_first_question(read):
    form = [["Are you responding as", *FORM[0]], *(["Resident", *row] for row in FORM[1:])]
    workshop = read({"form.csv": form, "a.txt": letter(f"Q1: {ON_CARS}")})
    assert list(answers(workshop, "a.txt")) == [CARS]
