from reportgen.disclosure.blinding import blind
from reportgen.disclosure.organisations import with_organisations
from reportgen.records.workshop import Breakdown, Question, Response, Session, Workshop


def workshop(*rows):
    """Each row is a file, a participant and a group."""
    responses = tuple(
        Response(f"r{n}", file, n, "q", who, f"Text {n}", f"Text {n}", traits=(tuple(group),))
        for n, (file, who, group) in enumerate(rows)
    )
    groups = (Breakdown(None, ("A", "B")),)
    asked = (Question("q", "Why?", "s"),)
    return Workshop((Session("s", "S"),), asked, responses, (), (), breakdowns=groups)


def test_only_a_file_with_one_author_is_named():
    rows = [("letters/Buses [Ltd].docx", None, ""), ("chat.txt", None, ""), ("chat.txt", None, "")]
    rows += [("form.csv", "p1", "A"), ("form.csv", "The Trust", "A")]
    marked = with_organisations(workshop(*rows), ["*", "The Trust", "gone.pdf"])
    assert marked.organisations == ("Buses [Ltd]", "The Trust")
    authors = [response.participant for response in marked.responses]
    assert authors == ["Buses [Ltd]", None, None, "p1", "The Trust"]
    for passed_over in "chat.txt", "form.csv", "gone.pdf":
        assert any(passed_over in note for note in marked.notes)


def test_named_organisations_are_no_cover_for_a_lone_person():
    people = [("form.csv", f"p{n}", "A") for n in range(12)] + [("form.csv", "lone", "B")]
    letters = [(f"{n}.docx", f"row-{n}", "B") for n in range(8)]
    marked = with_organisations(workshop(*people, *letters), ["*.docx"])
    unlabelled = [r.participant for _, r, by in blind(marked, 5).responses if not by.shown[0]]
    anonymous = set(unlabelled) - set(marked.organisations)
    assert "lone" in anonymous and len(anonymous) >= 5


def test_a_file_does_not_take_in_a_participant_of_the_same_name():
    rows = [("1.docx", None, ""), ("form.csv", "1", "A")]
    marked = with_organisations(workshop(*rows), ["*.docx"])
    assert marked.organisations == () and "1.docx" in marked.notes[0]
    assert with_organisations(workshop(*rows), ["*.docx", "1"]).organisations == ("1",)


def test_files_of_one_name_in_different_folders_are_different_organisations():
    files = ["north/Parish.docx", "south/Parish.docx", "Parish.docx", "north/Trust.docx"]
    marked = with_organisations(workshop(*((f, None, "") for f in files)), ["north/*", "*.docx"])
    authors = [response.participant for response in marked.responses]
    assert authors == ["Parish (north)", "Parish (south)", "Parish", "Trust"]
