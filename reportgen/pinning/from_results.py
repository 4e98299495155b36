"""Copying a report's coding into a codebook.

It is read from the tables of results.json, so one that an earlier release wrote can be pinned too.
Those of release 0.1 have no key points and no sides.
"""

from collections import Counter
from collections.abc import Mapping

from reportgen.output.result_tables import Row, Tables
from reportgen.project.codebook import Codebook, Facet, KeyPointSpec, Pin, TopicSpec
from reportgen.project.lost_and_new import new_responses
from reportgen.project.recoding import Coding
from reportgen.project.saving import changed
from reportgen.project.schema import SentimentSettings
from reportgen.project.stored_coding import (
    FACETS,
    SPOT_CHECKED,
    Values,
    analyst_values,
    pinned_values,
    seeds_checksum,
    sentiment_checksum,
    spot_checked_values,
    without_outdated_points,
    write_pins,
)
from reportgen.project.topic_ids import report_id, with_topic_ids
from reportgen.records.workshop import Question


def pinned_coding(
    codebook: Codebook, tables: Tables, sentiment: SentimentSettings | None
) -> Coding:
    """`codebook`, which `tables` were built with, now holding all of their coding.

    Tones are pinned only if the `sentiment` settings that gave them are known.
    """
    responses = [row for row in tables["responses"] if row["status"] == "analysed"]
    question_of = {row["id"]: row["question"] for row in responses}
    answered = set(question_of.values())
    questions = {
        row["id"]: Question(row["id"], row["text"], session="")
        for row in tables["questions"]
        if row["id"] in answered
    }
    asked = list(questions.values())

    codebook = _with_what_old_pins_tell(codebook, asked, question_of)
    codebook, stored_ids = _with_topics(codebook, tables, asked)
    if "key_points" in tables:
        proposals = {row["question"] for row in responses if row["stance"]}
        codebook = without_outdated_points(codebook, {q: q in proposals for q in questions})
        codebook = _with_key_points(codebook, tables, stored_ids)

    reported = _reported_values(responses, stored_ids, has_workshop_topics=len(questions) > 1)
    if sentiment:
        reported["tone"] = {row["id"]: (_tone(row),) for row in responses}
        pinned_with = changed(codebook.pinned_with, sentiment=sentiment_checksum(sentiment))
        codebook = changed(codebook, pinned_with=pinned_with)

    pins = codebook.pinned
    for facet, values in reported.items():
        # A corrected response keeps its old pin, since the report counts the two that differ.
        corrected = analyst_values(codebook, facet, asked)
        before = pinned_values(codebook, facet, asked)
        new = {
            response: value
            for response, value in values.items()
            if response not in corrected and before.get(response) != value
        }
        if new:
            pins = write_pins(pins, facet, new, question_of)

    likeliest_topics = {
        row["id"]: stored_ids[row["topic"]]
        for row in tables.get("key_points", ())
        if row["topic"] in stored_ids
    }
    return Coding(changed(codebook, pinned=pins), questions, question_of, likeliest_topics)


def _with_what_old_pins_tell(
    codebook: Codebook, questions: list[Question], question_of: Mapping[str, str]
) -> Codebook:
    """Record which responses are new, and what was spot-checked, before the pins are replaced."""
    check = codebook.spot_check
    if check.sample and not check.drawn_from:  # release 0.2 did not record the coding it judged
        judged: list[Pin] = []
        for facet in SPOT_CHECKED:
            values = spot_checked_values(codebook, facet, questions)
            right = {r: values[r] for r in check.right if r in values and r in question_of}
            judged = write_pins(judged, facet, right, question_of)
        check = changed(check, judged=judged, drawn_from=len(question_of))
    absent = [response for response in codebook.unchecked.split() if response not in question_of]
    unchecked = " ".join([*new_responses(codebook, question_of), *absent])
    return changed(codebook, spot_check=check, unchecked=unchecked)


def _reported_values(
    responses: list[Row], stored_ids: Mapping[str, str], *, has_workshop_topics: bool
) -> dict[Facet, Values]:
    """The topics, key points and side that the report gives each response."""
    values: dict[Facet, Values] = {facet: {} for facet in FACETS}
    for row in responses:
        response = row["id"]
        values["topics"][response] = tuple(stored_ids[t] for t in row["topics"])
        if has_workshop_topics and row["workshop_topics"] is not None:
            values["workshop_topics"][response] = tuple(
                stored_ids[t] for t in row["workshop_topics"]
            )
        if "key_points" in row:
            values["key_points"][response] = tuple(sorted(row["key_points"]))
            if row["stance"]:
                values["side"][response] = (row["stance"],)
    return values


def _tone(response: Row) -> str:
    """In topics.yaml "mixed" is a fourth tone. In results.json it is a flag on a neutral one."""
    is_mixed = response["mixed"] and response["tone"] == "neutral"
    return "mixed" if is_mixed else str(response["tone"])


def _with_topics(
    codebook: Codebook, tables: Tables, questions: list[Question]
) -> tuple[Codebook, dict[str, str]]:
    """The codebook with every topic listed; and by each one's id in the report, its id there."""
    scopes = [None, *questions]
    places = {
        report_id(spec, scope): place
        for place, spec in enumerate(codebook.topics)
        for scope in scopes
        if spec.applies_to(scope) and not spec.merge_into
    }
    specs = list(with_topic_ids(codebook, scopes).topics)
    broad_labels = {row["id"]: row["label"] for row in tables["broad_topics"]}
    broad_sizes = Counter(row["parent"] for row in tables["topics"])
    made_labels = dict(codebook.pinned_with.labels)  # those that reportgen made, not the analyst
    stored_ids = {}
    for row in tables["topics"]:
        topic_id, label, parent = row["id"], row["label"], row["parent"]
        under = broad_labels.get(parent)
        if under == label and broad_sizes[parent] == 1:  # the topic merely stands alone
            under = None

        if topic_id not in places:
            places[topic_id] = len(specs)
            spec = TopicSpec(label=label, id=topic_id)
            question = row["question"]
            specs.append(changed(spec, under=under, question=question, whole_workshop=not question))
            made_labels[topic_id] = label
            if under:
                made_labels[f"{topic_id}-under"] = under

        spec = specs[places[topic_id]]
        if spec.label != label:  # it had a word that is now masked
            made_labels[topic_id] = label
            spec = changed(spec, label=label)
        has_made_broad_topic = spec.under and spec.under == made_labels.get(f"{topic_id}-under")
        if has_made_broad_topic and not under and spec.under != label:  # the report has dropped it
            spec = changed(spec, under=None)
        specs[places[topic_id]] = spec
        stored_ids[topic_id] = spec.id or topic_id

    before = codebook.pinned_with
    seeds = before.seeds | {spec.id: seeds_checksum(spec) for spec in specs if spec.id}
    after = changed(before, labels=made_labels, broad=before.broad | broad_labels, seeds=seeds)
    return changed(codebook, topics=specs, pinned_with=after), stored_ids


def _with_key_points(codebook: Codebook, tables: Tables, stored_ids: Mapping[str, str]) -> Codebook:
    """With every key point listed, in the report's wording, and where its responses make it."""
    specs = dict(codebook.points_by_id)
    topics_of = {row["id"]: row["topics"] for row in tables["responses"]}
    for row in tables["key_points"]:
        keys = {"text": row["text"], "source": row["source"] or ""}
        spec = specs.get(row["id"])
        if spec is None:
            spec = KeyPointSpec(id=row["id"], question=row["question"], **keys)
            spec = changed(spec, side=row["side"], opposes=row["opposes"])

        # A key point's topic takes in all its responses, so it is set only if that moves none.
        if not spec.topic and all(row["topic"] in topics_of[r] for r in row["responses"]):
            keys["topic"] = stored_ids.get(row["topic"])

        remarks = spec.remarks.split()
        listed = {remark.partition(":")[0] for remark in remarks}
        for response, (start, end) in row.get("spans", {}).items():
            if response not in listed:
                remarks.append(f"{response}:{start}-{end}")
        keys["remarks"] = " ".join(remarks)

        is_same = all(getattr(spec, key) == value for key, value in keys.items())
        specs[spec.id] = spec if is_same else changed(spec, **keys)
    return changed(codebook, key_points=list(specs.values()))
