import pytest

import reportgen
from reportgen.intake.workshop_reader import read_workshop
from reportgen.language.screening import REFUSAL, screen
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
