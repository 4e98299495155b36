import shutil

import pytest

from reportgen.analysis.coding import newcomers
from reportgen.intake.workshop_reader import read_workshop
from reportgen.pipeline import Pipeline
from reportgen.project.loading import load_project


@pytest.fixture
def live(example, tmp_path):
    folder = shutil.copytree(example.folder, tmp_path / "workshop")
    with Pipeline(folder, live=True) as pipeline:

        def update(hurry=True):
            project = load_project(folder)
            return pipeline.prepare(project, read_workshop(folder, project), hurry=hurry)

        yield folder, pipeline, update


def test_only_the_changed_question_is_redone_and_the_whole_follows(live):
    folder, pipeline, update = live
    first = update()
    with (folder / "responses" / "session-1.csv").open("a", encoding="utf-8") as file:
        file.write("q2,P02,2026-05-14 10:00:00,There are no buses on a Sunday\n")
    second = update()
    before, after = first.results.analysis.questions, second.results.analysis.questions
    assert [q for q in after if after[q].topics is not before[q].topics and not after[q].poll] == [
        "q2"
    ]
    assert pipeline.is_behind
    assert "index.html" in pipeline.site(second)
    assert len(second.results.analysis.whole.topics.placements) == len(second.results.entries)
    third = update(hurry=False)
    assert not pipeline.is_behind
    assert "report.xlsx" in pipeline.tables(third)


def test_in_a_hurry_a_newcomer_joins_those_that_are_like_it(live, monkeypatch):
    monkeypatch.setattr(newcomers, "_LARGE", 0)
    folder, pipeline, update = live
    first = update().results
    point = first.analysis.questions["q2"].key_points[0]
    with (folder / "responses" / "session-1.csv").open("a", encoding="utf-8") as file:
        file.write(f'q2,P02,2026-05-14 10:00:00,"{point.text}!"\n')
    results = update().results
    [new] = {entry.key for entry in results.entries} - {entry.key for entry in first.entries}
    found = results.analysis.questions["q2"]
    [joined] = [its for its in found.key_points if new in its.tally.members]
    assert (joined.id, len(joined.tally.members)) == (point.id, len(point.tally.members) + 1)
    assert [t.id for t in found.topics.topics if new in t.tally.members] == [point.topic]
    assert found.topics.placements[new].topics == (point.topic,)
    assert pipeline.is_behind


def test_a_withdrawn_response_leaves_the_whole_at_once(live):
    folder, _, update = live
    update()
    (folder / "responses" / "session-3.csv").unlink()
    results = update().results
    assert set(results.analysis.whole.topics.placements) == {e.key for e in results.entries}


def test_a_question_that_proves_no_proposal_keeps_no_earlier_side(make_workshop):
    folder = make_workshop({"responses/a.csv": ""})
    answers = ["Yes", *(f"The library shuts at {hour}" for hour in range(1, 13))]
    sides = []
    with Pipeline(folder, live=True) as pipeline:
        for count in 2, 13:
            rows = [f"Trams are better than buses.,{text}" for text in answers[:count]]
            (folder / "responses" / "a.csv").write_text("\n".join(["question,text", *rows]))
            project = load_project(folder)
            report = pipeline.prepare(project, read_workshop(folder, project))
            sides.append({each.stance for each in report.results.analysis.sentiments.values()})
    assert sides == [{"agree", "unclear"}, {None}]
