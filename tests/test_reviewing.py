"""What is published agrees with what was decided, however often each command is run."""

import json
import shutil
import zipfile

import pytest

import reportgen
from reportgen import pipeline
from reportgen.analysis import analyser
from reportgen.output.result_tables import result_tables
from reportgen.pinning.command import pin
from reportgen.pinning.from_results import pinned_coding
from reportgen.project.codebook import SpotCheckSpec
from reportgen.project.saving import changed, open_codebook

THINGS = [
    "parking fees",
    "parking fines",
    "bus routes",
    "bus fares",
    "school meals",
    "school trips",
]
REMARKS = ["The {} are awful", "We need better {}", "Please look at the {}", "I worry about {}"]
TEXTS = [remark.format(thing) for thing in THINGS for remark in REMARKS]
FORM = "\n".join(["What should change in the town?", *TEXTS]) + "\n"
COMMENTS = "timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body\n" + "".join(
    f"177000000000{n},{n},0,1,1,1,{text}\n" for n, text in enumerate(TEXTS[:3])
)
VOTES = "participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1,2\n" + "".join(
    f"{n},{n % 2},0,3,2,1,1,{n % 2 * 2 - 1},-1\n" for n in range(24)
)
RATED = "Area,How was it?,Why?\n" + "".join(
    f"{'NS'[n % 2]},{1 + n % 5},{text}\n" for n, text in enumerate(TEXTS)
)
KINDS = {
    "votes": {"responses/comments.csv": COMMENTS, "responses/participants-votes.csv": VOTES},
    "ratings in waves": {
        "project.yaml": "title: T\ngroup_by: Area\n"
        "exports: [{file: a.csv, wave: One}, {file: b.csv, wave: Two}]",
        "responses/a.csv": RATED,
        "responses/b.csv": RATED,
    },
    "a proposal": {
        "responses/a.csv": "The square should close to cars.\n"
        + "Yes as the air would be cleaner\nNo as the shops would lose trade\n" * 4
    },
    "plain text": {"responses/a.txt": "\n".join(TEXTS[:5])},
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_command_runs_twice_on_each_kind_of_workshop(make_workshop, kind):
    folder, made = make_workshop(KINDS[kind]), []
    for _ in range(2):
        reportgen.build(folder)
        assert list(pipeline.handouts(folder)[0]) == ["report.docx", "slides.pptx"]
        assert pipeline.unchanged(folder)
        made.append((folder / "tables" / "results.json").read_bytes())
    assert made[0] == made[1]


class Town:
    def __init__(self, folder):
        self.folder = folder

    def edit(self, change):
        file = open_codebook(self.folder)
        coding = pinned_coding(
            file.model, result_tables(pipeline.prepare(self.folder).results), None
        )
        file.with_model(change(coding).codebook).write(self.folder)

    def settings(self, text):
        (self.folder / "project.yaml").write_text(f"title: Town\n{text}", encoding="utf-8")

    def export(self, text, name="form.csv"):
        (self.folder / "responses" / "form.csv").unlink()
        (self.folder / "responses" / name).write_text(text, encoding="utf-8")

    def report(self):
        return pipeline.prepare(self.folder)


@pytest.fixture(scope="module")
def built(make_workshop):
    folder = make_workshop({"responses/form.csv": FORM})
    reportgen.build(folder)
    pin(folder, folder / "tables" / "results.json")
    reportgen.build(folder)
    return folder


@pytest.fixture
def town(built, tmp_path):
    town = Town(shutil.copytree(built, tmp_path / "town"))
    results = json.loads((built / "tables" / "results.json").read_bytes())
    town.ids = [row["id"] for row in results["responses"]]
    town.topics = [row["id"] for row in results["topics"]]
    return town


def test_a_correction_follows_its_response_and_one_that_cannot_is_counted(town):
    town.edit(lambda coding: coding.assign("topics", dict.fromkeys(town.ids[:2], ())))
    edited = FORM.replace(f"{TEXTS[0]}\n", "").replace(TEXTS[1], f"{TEXTS[1]}!")
    town.export(f"{edited}Open the library on Sundays\n".replace("town?", "borough?"), "final.csv")
    shutil.rmtree(town.folder / ".reportgen")
    report = town.report()
    first = result_tables(report.results)["responses"][0]
    assert (first["id"], first["text"], first["topic"]) == (town.ids[1], f"{TEXTS[1]}!", None)
    lost, new = report.warnings
    assert f"find no response: 1 ({town.ids[0]})" in lost
    assert "1 to “What should change in the borough?”" in new


def test_a_new_name_is_masked_and_reruns_nothing(town, monkeypatch):
    town.settings("privacy: {mask: [Quux]}")
    town.edit(lambda coding: coding.change_topic(town.topics[0], label="Once"))
    town.report()
    run = analyser.stored
    monkeypatch.setattr(analyser, "stored", lambda *given: run(*given[:-1], pytest.fail))
    town.edit(lambda coding: coding.change_topic(town.topics[0], label="Quux, 020 7946 0018"))
    town.edit(lambda coding: coding.change_finding(f"topic/{town.topics[0]}", wording="Mine"))
    labels = {topic.id: topic.label for topic in town.report().public.analysis.whole.topics.topics}
    assert labels[town.topics[0]] == "[name], [phone]"


def test_a_spot_check_describes_the_coding_that_it_measured(town):
    def checking(coding):
        coding = coding.change(spot_check=SpotCheckSpec(sample=town.ids[:10], drawn_from=24))
        for place, name in enumerate(town.ids[:10]):
            coding = coding.mark(name, "right" if place < 8 else "wrong")
        return coding

    def accuracy():
        found = town.report().public.review.accuracy
        return found and (found.people, found.out_of)

    town.edit(checking)
    town.settings(f"exclude: {{responses: [{', '.join(town.ids[8:10])}]}}")
    town.edit(lambda coding: coding.change_topic(town.topics[0], merge_into=town.topics[1]))
    assert accuracy() == (8, 10)
    file = open_codebook(town.folder)
    book = changed(file.model, topics=[{"label": "Cats"}], key_points=[], pinned=[], closed=True)
    file.with_model(book).write(town.folder)
    assert accuracy() is None
    town.edit(lambda coding: coding)  # to pin the new coding does not revive it
    assert "gives no accuracy" in town.report().warnings[0]


def test_a_recommendation_follows_a_merge_or_is_said_to_be_lost(town):
    one, other = (f"topic/{name}" for name in town.topics[:2])
    town.edit(lambda c: c.change(opening=[one]).change_finding(one, recommendation="Act now"))
    town.edit(lambda coding: coding.change_topic(town.topics[0], merge_into=town.topics[1]))
    report = town.report()
    assert report.public.review.opening == (other,) and not report.warnings
    assert report.public.review.choices[other].recommendation == "Act now"
    town.edit(lambda coding: coding.change_topic(town.topics[1], hide=True))
    assert "Act now" in town.report().warnings[0]


def test_a_build_refreshes_untouched_handouts_and_names_edited_ones(town):
    def mentions(name, word):
        with zipfile.ZipFile(town.folder / "handouts" / name) as file:
            return any(word in file.read(part) for part in file.namelist())

    pipeline.handouts(town.folder)
    assert mentions("report.docx", b"parking")
    (town.folder / "handouts" / "slides.pptx").write_bytes(b"my edits")
    town.settings("privacy: {mask: [parking]}")
    notes = reportgen.build(town.folder).workshop.notes
    assert not mentions("report.docx", b"parking")
    assert (town.folder / "handouts" / "slides.pptx").read_bytes() == b"my edits"
    assert notes[-1].startswith("handouts/slides.pptx was edited")


def test_handouts_say_how_many_wait(town):
    town.settings("live: {approve: true}")
    town.export(f"{FORM}The mayor is a crook\n")
    assert "await approval: 1 answer" in pipeline.handouts(town.folder)[1][0]
