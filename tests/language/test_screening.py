import pytest

import reportgen
from reportgen.intake.workshop_reader import read_workshop
from reportgen.language.screening import REFUSAL, UNREAD, screen
from reportgen.project.loading import load_project
from reportgen.project.schema import PrivacySettings

EXPORT = """participant,question,text
a,What is wrong?,My supervisor shouts at the night shift. Please do not make this public.
a,What is right?,The canteen serves good noodles
b,What is wrong?,The lift is often broken
b,What is right?,Please publish the rota earlier
"""


@pytest.mark.parametrize(
    ("text", "refuses"),
    [
        ("The ramp is too steep. I would rather this stayed out of the report.", True),
        ("not for publication: the manager drinks", True),
        ("The ramp is too steep and the lift is slow. " * 40 + "Do not share this.", True),
        ("The council should not publish people's addresses.", False),
        ("Please do not remove the ramp. You may quote me.", False),
        ("Please do not publish this: the shop next door is failing.", True),
        ("Off the record, the shop next door is failing.", True),
        ("The shop next door is failing (please keep this confidential)", True),
        ("Do not publish league tables, as they help nobody at all.", False),
        ("Records should be kept confidential.", False),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_refusal_is_told_from_what_looks_like_one(annotator, text, refuses):
    assert (annotator.read([text])[0].refusal >= REFUSAL) == refuses


def test_nothing_that_a_refuser_wrote_reaches_the_site(make_workshop):
    folder = make_workshop({"responses/a.csv": EXPORT})
    workshop = reportgen.build(folder).workshop
    assert [r.status for r in workshop.responses] == ["excluded"] * 2 + ["analysed"] * 2
    assert (workshop.account[0].analysed, workshop.account[0].excluded) == (2, 2)
    assert any(workshop.responses[0].id in note for note in workshop.notes)
    site = b"".join(path.read_bytes() for path in (folder / "site").rglob("*") if path.is_file())
    assert (b"supervisor" in site, b"noodles" in site, b"broken" in site) == (False, False, True)


def test_the_analyst_can_release_one(make_workshop, annotator):
    folder = make_workshop({"responses/a.csv": EXPORT})
    workshop = read_workshop(folder, load_project(folder))
    privacy = PrivacySettings(publish=[workshop.responses[0].id])
    assert {r.status for r in screen(workshop, annotator, privacy).responses} == {"analysed"}


def screened(folder, annotator, **privacy):
    workshop = read_workshop(folder, load_project(folder))
    return screen(workshop, annotator, PrivacySettings(**privacy))


def test_hiding_a_refusal_does_not_lift_it(make_workshop, annotator):
    folder = make_workshop({"responses/a.csv": EXPORT})
    project = load_project(folder)
    project.exclude.responses.append(read_workshop(folder, project).responses[0].id)
    workshop = screen(read_workshop(folder, project), annotator, project.privacy)
    assert [r.status for r in workshop.responses] == ["excluded"] * 2 + ["analysed"] * 2
    assert (workshop.account[0].analysed, workshop.account[0].excluded) == (2, 2)


def test_the_note_quotes_every_refusal_however_deep_it_lies(make_workshop, annotator):
    padding = "The ramp is too steep and the lift is slow. " * 3
    rows = [f"{padding}Please do not publish this. {padding}Room {n} is cold." for n in range(11)]
    folder = make_workshop({"responses/a.csv": "\n".join(["What is wrong?", *rows])})
    [note] = [note for note in screened(folder, annotator).notes if "publish: [ID]" in note]
    assert note.count('"Please do not publish this."') == 11


def test_unread_words_are_held_back_until_they_are_released(make_workshop, annotator):
    french = "Mon chef boit au travail tous les jours. Merci de ne pas publier ceci."
    folder = make_workshop({"responses/a.csv": f"{EXPORT}c,What is wrong?,{french}\n"})

    def shown(**privacy):
        return next(r for r in screened(folder, annotator, **privacy).responses if r.text == french)

    assert (shown().status, shown().masked) == ("other_language", UNREAD)
    assert shown(publish=["fr"]).masked == shown(publish=[shown().id]).masked == french
    reportgen.build(folder)
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    assert not any(b"travail" in path.read_bytes() for path in files)
