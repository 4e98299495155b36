import random
import re

import pytest

from reportgen.errors import InputError, ReportgenError
from reportgen.output.result_tables import result_tables
from reportgen.pinning.from_results import pinned_coding
from reportgen.project.codebook import load_codebook
from reportgen.project.saving import open_codebook
from reportgen.records.review import Citation

BUSES, TREES = "Buses should run later", "The town needs trees"
DOGS = "Dogs should be on leads"


def edit(town, change):
    """As the workbench does, which first pins all that is on show."""
    report, file = town.report(), open_codebook(town.folder)
    coding = pinned_coding(
        file.model, result_tables(report.results), report.project.analysis.sentiment
    )
    file.with_model(change(coding).codebook).write(town.folder)


def point_id(town, label):
    return next(p.id for p in load_codebook(town.folder).key_points if p.label == label)


def test_a_build_counts_what_the_model_labelled(town, model, truth):
    assert "Wrote" in town.code_by_tasks(model)
    assert len(model.requests) == 4
    assert town.members() == truth

    report = town.report()
    by_model = report.public.review.models["q1"]
    assert (by_model.model, by_model.responses) == ("Stand-in", 52)
    assert by_model.summary[0] == (f"{TREES} ", Citation(point_id(town, TREES), 13), ".")
    found = report.results.analysis.questions["q1"]
    topics = {topic.label: len(topic.tally.members) for topic in found.topics.topics}
    assert topics == {"Transport": 24, "Surroundings": 27}
    entry = next(entry for entry in report.results.entries if "cinema" in entry.text)
    [trees] = (point for point in found.key_points if point.label == TREES)
    assert "trees are dying" in (quoted := entry.text[slice(*trees.spans[entry.key])])
    assert "cinema" not in quoted

    before = town.topics.read_bytes()
    assert "no response that a model has yet to code" in town.code_by_tasks(model)
    assert town.topics.read_bytes() == before


def test_the_model_is_asked_to_write_in_the_reports_language(town):
    town.set_project("language: de\n")
    town.code("--tasks", town.tasks)
    [(request, _)] = town.unanswered()
    assert "description in German" in request.read_text(encoding="utf-8")


def test_only_masked_text_that_may_be_shown_is_sent(town, model):
    secret = "Keep dogs on a lead"
    town.set_project(
        f"exclude: {{responses: [{town.id_of(secret)}]}}\n"
        "client_questions: ['Is Margaret Thompson right about fares?']\n"
    )
    town.topics.write_text(f"topics: [{{label: Pets, examples: ['{secret}', 'Cats roam']}}]")
    town.code_by_tasks(model)
    sent = "\n".join(model.requests)
    assert all(words in sent for words in ("right about fares", "Cats roam", "Ask [name]"))
    for words in (secret, "Thompson", "example.org", "who-a", "answers.csv"):
        assert words not in sent


def test_an_example_copied_from_the_report_is_not_sent_once_it_is_excluded(town):
    name = town.id_of("Ask Margaret Thompson about the library, on margaret@example.org")
    town.set_project(f"exclude: {{responses: [{name}]}}\n")
    examples = "['ask [name] about the library.', 'Open on Sundays']"
    town.topics.write_text(f"topics: [{{label: Books, examples: {examples}}}]")
    town.code("--tasks", town.tasks)
    [(request, _)] = town.unanswered()
    assert "For example: Open on Sundays\n" in request.read_text(encoding="utf-8")


def test_one_models_replies_are_never_put_in_the_name_of_the_next(town, model):
    town.code_by_tasks(model)
    assert "Paste each" in town.code("--tasks", town.tasks, "--again", "--model", "Another")
    assert load_codebook(town.folder).pinned_with.models == {"q1": "Stand-in"}
    assert len(list(town.tasks.glob("used/*.reply.txt"))) == 4


def test_a_point_that_is_found_late_can_go_to_a_remark_that_has_another(town, model, truth):
    both = "I would like a cinema. Also the trees are dying."

    def with_a_coded_remark(step, reply):
        if step == "missed":
            [number] = re.findall(r"\[(\S+) has K3\]", model.requests[-1])
            reply["labels"][number] = ["K1", reply["key_points"][0]["id"]]
        return reply

    model.tamper = with_a_coded_remark
    town.code_by_tasks(model)
    assert town.members() == truth | {DOGS: truth[DOGS] | {both}}


def test_a_response_that_waits_for_approval_is_not_sent(town):
    waiting = town.id_of("Keep dogs on a lead")
    (town.folder / "moderation.yaml").write_text(f"waiting: {waiting}\n")
    assert "51 masked responses" in town.code("--tasks", town.tasks)
    [(request, _)] = town.unanswered()
    assert "Keep dogs" not in request.read_text(encoding="utf-8")


def test_it_says_when_a_reply_has_been_overtaken(town, model):
    assert "earlier replies" not in town.code("--tasks", town.tasks)
    [(request, reply)] = town.unanswered()
    reply.write_text(model(request.read_text(encoding="utf-8")))
    assert "earlier replies" not in town.code("--tasks", town.tasks)
    assert "earlier replies are not used" in town.code("--tasks", town.tasks, "--sample", 30)


def test_a_request_is_withdrawn_once_it_holds_an_excluded_response(town):
    town.code("--tasks", town.tasks)
    town.set_project(f"exclude: {{responses: [{town.id_of('Keep dogs on a lead')}]}}\n")
    town.code("--tasks", town.tasks)
    [(request, _)] = town.unanswered()
    assert "Keep dogs" not in request.read_text(encoding="utf-8")


def test_a_bad_reply_names_its_file_and_changes_nothing(town, model):
    model.tamper = lambda step, reply: "I cannot help." if step == "summary" else reply
    with pytest.raises(InputError, match=r"4-summary.*reply.txt: It holds no JSON.*cannot help"):
        town.code_by_tasks(model)
    assert not town.topics.exists()
    assert "Wrote" in town.code_by_tasks(model, "--no-summary")


def test_another_run_sends_only_later_responses(town, model):
    town.code_by_tasks(model)
    town.add("later.csv", ["Run the buses later at night", "A tree would shade the playground"])
    edit(town, lambda coding: coding)  # so that they are pinned too

    model.requests.clear()
    town.code_by_tasks(model)
    assert [request.split("=====")[2].strip().count("\n") for request in model.requests] == [1]
    assert "A tree would shade the playground" in town.members()[TREES]
    assert town.report().public.review.models["q1"].responses == 54


def test_the_analysts_work_survives_another_run(town, model, truth):
    town.code_by_tasks(model)
    moved, buses, trees = (
        town.id_of("Cheaper parking"),
        *(point_id(town, n) for n in (BUSES, TREES)),
    )
    edit(
        town,
        lambda coding: (
            coding.assign("key_points", {moved: (buses,)})
            .change_point(trees, label="More trees, please")
            .change_point(point_id(town, "Litter must be cleared"), hide=True)
        ),
    )
    corrected = town.members()
    assert corrected[BUSES] == truth[BUSES] | {"Cheaper parking"}
    # The summary's sentence on a point stays only while the point does.
    cited = [sentence[1] for sentence in town.report().public.review.models["q1"].summary]
    assert cited == [Citation(trees, 13), Citation(buses, 13)]

    model.requests.clear()
    town.code_by_tasks(model, "--again")
    assert "More trees, please" in model.requests[0]
    assert "Parking costs too much" not in model.requests[0]
    assert town.members() == corrected


def test_it_replaces_what_reportgen_had_pinned_and_the_check_of_that(town, model, truth):
    sample = [town.id_of("Cheaper parking")]
    edit(town, lambda coding: coding.change(spot_check={"sample": sample, "right": sample}))
    assert "draw a new one" in town.code_by_tasks(model)
    assert town.members() == truth
    assert town.report().public.review.accuracy is None


def test_it_keeps_to_a_closed_codebook(town, model):
    town.topics.write_text("closed: true\ntopics:\n  - label: Transport  # the client's\n")
    town.code_by_tasks(lambda r: model(r.replace("Add no topic.", "The analyst has fixed them.")))
    topics = town.report().results.analysis.questions["q1"].topics.topics
    assert [(topic.label, len(topic.tally.members)) for topic in topics] == [("Transport", 24)]
    assert "# the client's" in town.topics.read_text()


def test_a_sample_is_the_most_that_is_ever_sent(town, model):
    town.code_by_tasks(model, "--sample", 30)
    assert {request.split("=====")[2].count("\n") for request in model.requests[:2]} == {31}
    assert town.report().public.review.models["q1"].responses == 30
    assert "no response that a model has yet" in town.code_by_tasks(model, "--sample", 30)


def test_the_offline_coder_learns_the_rest_and_later_responses(town, model, truth):
    town.code_by_tasks(model, "--sample", 30)
    town.add("later.csv", ["Run the buses later at night"])
    members = town.members()
    assert "Run the buses later at night" in members[BUSES]
    assert sum(len(members.get(label, set()) & texts) for label, texts in truth.items()) > 40


def test_it_gives_sides(town, model):
    model.is_proposal = True
    town.code_by_tasks(model)
    found = town.report().results.analysis.questions["q1"]
    assert [len(found.stances[side].members) for side in ("agree", "disagree")] == [24, 28]
    assert {p.side for p in found.key_points if p.label == BUSES} == {"agree"}


def test_a_vote_overrules_the_models_reading_of_its_reasons(town, model):
    proposal = "Do you agree that the High Street should be closed to cars?"
    reasons = ["Later buses", "Cheaper parking", "More trees", "Less litter", "A new cinema"]
    rows = [
        f"{'Agree' if n % 3 else 'Disagree'},{reason} would matter more to {whom}"
        for reason in reasons
        for n, whom in enumerate(["me", "my family", "visitors"])
    ]
    (town.folder / "project.yaml").write_text("title: Town\n")
    export = "\n".join([f"{proposal},Why do you say that?", *rows])
    (town.folder / "responses" / "answers.csv").write_text(export)
    town.code_by_tasks(model, "--accept-worse")  # the stand-in knows nothing of this proposal
    assert all(proposal in request for request in model.requests)
    *_, found = town.report().results.analysis.questions.values()
    assert [len(found.stances[side].members) for side in ("agree", "disagree")] == [10, 5]


@pytest.mark.parametrize("choices", [[["K1"]], [[]], [["K1"], ["K2"], ["K3"], ["K4"]]])
def test_a_model_that_codes_worse_is_refused_unless_asked_for(town, model, choices):
    chance = random.Random(0)

    def careless(step, reply):
        if step == "label":
            reply["labels"] = {number: chance.choice(choices) for number in reply["labels"]}
        return reply

    model.tamper = careless
    with pytest.raises(ReportgenError, match="evidently worse"):
        town.code_by_tasks(model)
    assert len(model.requests) == 2
    assert not town.topics.exists()
    assert "Wrote" in town.code_by_tasks(model, "--accept-worse")


def test_a_word_that_is_masked_later_leaves_the_models_wordings(town, model):
    town.code_by_tasks(model)
    town.set_project("privacy: {mask: [Transport, trees]}\n")
    public = town.report().public
    found = public.analysis.questions["q1"]
    wordings = [each.label for each in (*found.topics.topics, *found.key_points)]
    wordings += [sentence[0] for sentence in public.review.models["q1"].summary]
    assert not any("Transport" in text or "trees" in text for text in wordings)
