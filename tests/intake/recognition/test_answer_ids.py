import base64
import os
import shutil

import pytest

from reportgen.errors import InputError
from reportgen.intake.recognition.fingerprints import checksum, likeness, sketches
from reportgen.intake.recognition.ledger import load_ledger
from reportgen.pipeline import read
from reportgen.project.loading import load_project

TEXTS = [
    "The buses stop far too early in the evening",
    "Parking by the quay costs more than a meal",
    "The harbour master is a crook and a liar",
    "There is nowhere to sit along the front",
]


class Folder:
    def __init__(self, path):
        self.path = path

    def read(self, lines=None, project="", heading="What should change?"):
        if lines is not None:
            (self.path / "responses" / "form.csv").write_text("\n".join([heading, *lines]))
        (self.path / "project.yaml").write_text(f"title: T\n{project}")
        return read(self.path, load_project(self.path))

    def excluding(self, lines, place, **more):
        workshop = self.read(lines, **more)
        return f"exclude: {{responses: [{workshop.everything[place].id}]}}"


@pytest.fixture
def folder(make_workshop):
    return Folder(make_workshop({"responses/form.csv": ""}))


def excluded(workshop):
    return [r.text for r in workshop.responses if r.status == "excluded"]


def test_likeness_estimates_the_jaccard_similarity_of_trigrams():
    def trigrams(text):
        return {f" {text.casefold()} "[n : n + 3] for n in range(len(text))}

    others = [f"{one} and {other}" for one in TEXTS for other in TEXTS]
    first, *rest = map(base64.b64decode, sketches([TEXTS[0], *others]))
    own = trigrams(TEXTS[0])
    errors = [
        likeness(first, sketch) - len(own & trigrams(text)) / len(own | trigrams(text))
        for text, sketch in zip(others, rest, strict=True)
    ]
    assert max(map(abs, errors)) < 0.2


def test_an_exclusion_holds_when_its_response_is_wholly_rewritten_in_place(folder):
    project = folder.excluding(TEXTS, 2)
    workshop = folder.read([*TEXTS[:2], "Sack him", TEXTS[3]], project)
    assert excluded(workshop) == ["Sack him"]
    assert workshop.notes[0].startswith("form.csv, row 4: taken for an edit")


def test_an_exclusion_is_harmless_while_its_row_is_gone_and_holds_when_it_is_back(folder):
    project = folder.excluding(TEXTS[:3], 2)
    assert excluded(folder.read([*TEXTS[:2], TEXTS[3]], project)) == []
    assert excluded(folder.read([*TEXTS[:2], TEXTS[3], TEXTS[2]], project)) == [TEXTS[2]]


def test_somebody_who_later_ticks_the_same_box_is_not_excluded(folder):
    heading = "Timestamp,Do you drive?"
    lines = [f"2026-05-14 09:{n:02}:07,{['Yes', 'No'][n % 2]}" for n in range(41)]
    project = folder.excluding(lines[:40], 2, heading=heading)
    assert len(folder.read(lines[:40], project, heading).answers) == 39
    assert len(folder.read(lines[:2] + lines[3:], project, heading).answers) == 40


def test_an_id_that_was_never_given_out_is_refused(folder):
    with pytest.raises(InputError, match='ever had the id "r0"'):
        folder.read(TEXTS, "exclude: {responses: [r0]}")


def test_a_reworded_question_keeps_its_id_with_no_ledger_if_the_project_lists_it(folder):
    before = folder.read(TEXTS, heading="What makes the quay hard to reach?")
    (folder.path / "response-ids.txt").unlink()
    listed = f"questions: [{{id: {before.questions[0].id}, text: '{before.questions[0].text}'}}]"
    after = folder.read(TEXTS, listed, "What makes the quay difficult to reach?")
    assert after.questions[0].text == "What makes the quay difficult to reach?"
    assert [(r.id, r.question) for r in after.responses] == [
        (r.id, r.question) for r in before.responses
    ]


def test_another_survey_inherits_nothing(folder):
    before = folder.read(TEXTS[:2])
    shutil.rmtree(folder.path / "responses")
    (folder.path / "responses").mkdir()
    after = folder.read(TEXTS[2:], heading="What do you like best?")
    assert after.questions[0].id != before.questions[0].id
    assert not {r.id for r in after.responses} & {r.id for r in before.responses}


def test_a_damaged_ledger_is_not_passed_over(folder):
    folder.read(TEXTS)
    with (folder.path / "response-ids.txt").open("a") as file:
        file.write("<<<<<<< HEAD\n")
    with pytest.raises(InputError, match=r"response-ids\.txt, line 7"):
        folder.read()


def test_what_awaits_approval_is_left_out_and_counted(folder):
    workshop = folder.read(TEXTS, "live: {approve: true}")
    assert excluded(workshop) == TEXTS
    assert any("await approval: 4 answers" in note for note in workshop.notes)
    assert excluded(folder.read(TEXTS)) == []


def test_what_was_typed_for_a_choice_still_waits_when_its_export_is_renamed(folder):
    heading, choice = "How do you travel?", "columns: {'How do you travel?': choice}\n"
    lines = [*["Bus", "Car"] * 20, "On the back of the warden"]
    before = folder.read(lines, choice + "live: {approve: true}", heading)
    (folder.path / "moderation.yaml").write_text(f"waiting: {' '.join(before.waiting)}")
    waiting = folder.read(project=choice).waiting
    (folder.path / "responses" / "form.csv").rename(folder.path / "responses" / "final.csv")
    assert waiting
    assert folder.read(project=choice).waiting == waiting


def test_the_ledger_is_private_and_fits_no_one_address(folder):
    folder.read([f"ann@example.org,{text}" for text in TEXTS], heading="Email,What should change?")
    [kept] = {fingerprint.author for fingerprint in load_ledger(folder.path).values()}
    others = [checksum(f"p{number}@example.org") for number in range(2560)]
    assert 5 <= sum(other.startswith(kept) for other in others) <= 20
    path = folder.path / "response-ids.txt"
    assert checksum("ann@example.org") not in path.read_text()
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_a_deleted_row_leaves_the_ledger_unless_a_decision_names_it(folder):
    ids = [response.id for response in folder.read(TEXTS).responses]
    folder.read(TEXTS[:2], f"exclude: {{responses: [{ids[2]}]}}")
    assert list(load_ledger(folder.path)) == ids[:3]


def test_many_who_wrote_the_same_keep_their_ids_when_the_export_is_sorted(folder):
    heading, project = "Email,What should change?", "columns: {'What should change?': open}"
    lines = [f"p{number}@example.org,Parking" for number in range(300)]
    before = [response.id for response in folder.read(lines, project, heading).responses]
    after = [response.id for response in folder.read(lines[::-1], project, heading).responses]
    assert after == before[::-1]
