"""Pinning: a report's coding, set down in topics.yaml so that only an edit can change it."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from reportgen.errors import InputError, Problem
from reportgen.language.words import plain_words
from reportgen.project.codebook import CODEBOOK_FILE, Codebook, Facet, KeyPointSpec, Pin, TopicSpec
from reportgen.project.coverage import new_responses
from reportgen.project.files import write_whole
from reportgen.project.loading import read_text
from reportgen.project.recoding import Coding
from reportgen.project.saving import YamlFile, as_yaml, changed
from reportgen.project.schema import SentimentSettings
from reportgen.project.stored_coding import (
    FACETS,
    SPOT_CHECKED,
    Values,
    analyst_values,
    apply_merges,
    read_pins,
    seeds_checksum,
    sentiment_checksum,
    spot_checked_values,
    without_outdated_points,
    write_pins,
)
from reportgen.project.topic_ids import own_id, report_id, unused_id
from reportgen.records.workshop import Question

Row = dict[str, Any]
Tables = Mapping[str, list[Row]]  # as in results.json

_SEAL = "# Written by `reportgen pin`, which will not replace this file once it is edited. "
_GUIDE = """\
# Edit this file in `reportgen review`, or by hand and then build again.
#
#   To rename a topic  change its label.
#   To merge two       add to one of them    merge_into: the other's id or label
#   To hide one        add                   hide: true
#   To move responses  add to their new one  responses: [id, id]
#                      or, to leave them with no topic, list their ids after `other`.
#   To add one         write a new item:
#
#   - label: Dog parks
#     question: q1
#     keywords: [dog park, off lead]
#     examples: ["Somewhere to let the dog run."]
#
# Response ids are in tables/. New responses join these topics, or make new ones.
# Your edits overrule `corrected` and `pinned`, at the end, which say where each response stands.

format: 1
other: []
"""


def open_codebook(folder: Path) -> YamlFile[Codebook]:
    """The workshop's topics.yaml, or the start of one."""
    path = folder / CODEBOOK_FILE
    return YamlFile.parse(CODEBOOK_FILE, read_text(path) if path.exists() else _GUIDE, Codebook)


def pinned(codebook: Codebook, tables: Tables, sentiment: SentimentSettings | None) -> Coding:
    """`codebook`, which `tables` were built with, now holding all of their coding.

    Tones are pinned only with the `sentiment` settings that gave them.
    """
    responses = [row for row in tables["responses"] if row["status"] == "analysed"]
    homes = {row["id"]: row["question"] for row in responses}
    answered = set(homes.values())
    questions = {
        row["id"]: Question(row["id"], row["text"], "")
        for row in tables["questions"]
        if row["id"] in answered
    }
    codebook = _before_pinning_again(codebook, questions, homes)
    proposals = {row["question"] for row in responses if row.get("stance")}
    codebook, names = _with_topics(codebook, tables, questions)
    if "key_points" in tables:
        codebook = without_outdated_points(
            codebook, {name: name in proposals for name in questions}
        )
        codebook = _with_key_points(codebook, tables, names)
    if sentiment:
        known = changed(codebook.pinned_with, sentiment=sentiment_checksum(sentiment))
        codebook = changed(codebook, pinned_with=known)

    found: dict[Facet, Values] = {facet: {} for facet in FACETS}
    for row in responses:
        name = row["id"]
        found["topics"][name] = tuple(names[topic] for topic in row["topics"])
        if len(questions) > 1 and row["workshop_topics"] is not None:
            found["workshop_topics"][name] = tuple(names[t] for t in row["workshop_topics"])
        if "key_points" in tables:
            found["key_points"][name] = tuple(sorted(row["key_points"]))
            found["side"] |= {name: (row["stance"],)} if row["stance"] else {}
        if sentiment:
            found["tone"][name] = (shown_tone(row),)
    pins = codebook.pinned
    for facet, values in found.items():
        # What a person moved keeps its old pin, by which moves are counted.
        by_hand = analyst_values(codebook, facet, questions.values())
        before = apply_merges(codebook, facet, read_pins(codebook, pins, facet, questions.values()))
        new = {r: its for r, its in values.items() if r not in by_hand and before.get(r) != its}
        pins = write_pins(pins, facet, new, homes) if new else pins
    points = tables.get("key_points", ())
    likeliest = {row["id"]: names[row["topic"]] for row in points if row["topic"] in names}
    return Coding(changed(codebook, pinned=pins), questions, homes, likeliest)


def _before_pinning_again(
    codebook: Codebook, questions: Mapping[str, Question], homes: Mapping[str, str]
) -> Codebook:
    """With what only the old pins can tell: which responses are new, and what was spot-checked."""
    check = codebook.spot_check
    if check.sample and not check.drawn_from:
        pins: list[Pin] = []
        for facet in SPOT_CHECKED:
            values = spot_checked_values(codebook, facet, list(questions.values()))
            marked = {
                name: values[name] for name in check.right if name in values and name in homes
            }
            pins = write_pins(pins, facet, marked, homes)
        check = changed(check, judged=pins, drawn_from=len(homes))
    away = [name for name in codebook.unchecked.split() if name not in homes]
    unchecked = " ".join([*new_responses(codebook, homes), *away])
    return changed(codebook, spot_check=check, unchecked=unchecked)


def shown_tone(response: Row) -> str:
    is_mixed = response["mixed"] and response["tone"] == "neutral"
    return "mixed" if is_mixed else str(response["tone"])


def _with_topics(
    codebook: Codebook, tables: Tables, questions: Mapping[str, Question]
) -> tuple[Codebook, dict[str, str]]:
    """With every topic listed under an id; and that id, for each of the report's."""
    specs, places = list(codebook.topics), {}
    for n, spec in enumerate(codebook.topics):
        for scope in filter(spec.applies_to, [None, *questions.values()]):
            if not specs[n].id:
                name = unused_id(own_id(spec, scope), {other.id for other in specs})
                specs[n] = changed(spec, id=name)
            if not spec.merge_into:
                places[report_id(spec, scope)] = n
    broad = {row["id"]: row["label"] for row in tables["broad_topics"]}
    children = Counter(row["parent"] for row in tables["topics"])
    labels, names = dict(codebook.pinned_with.labels), {}
    for row in tables["topics"]:
        name, label, parent = row["id"], row["label"], row["parent"]
        is_under = parent and (children[parent] > 1 or broad[parent] != label)
        under = broad[parent] if is_under else None
        if name not in places:
            scope_key = (
                {"question": row["question"]} if row["question"] else {"whole_workshop": True}
            )
            places[name], labels[name] = len(specs), label
            specs.append(changed(TopicSpec(label=label, id=name), under=under, **scope_key))
            labels |= {f"{name}-under": under} if under else {}
        spec = specs[places[name]]
        if spec.label != label:  # it had a word that is now masked
            labels[name] = label
            spec = changed(spec, label=label)
        if spec.under and not under and labels.get(f"{name}-under") == spec.under != label:
            spec = changed(spec, under=None)
        specs[places[name]], names[name] = spec, spec.id or name
    seeds = codebook.pinned_with.seeds | {s.id: seeds_checksum(s) for s in specs if s.id}
    known = changed(
        codebook.pinned_with, labels=labels, broad=codebook.pinned_with.broad | broad, seeds=seeds
    )
    return changed(codebook, topics=specs, pinned_with=known), names


def _with_key_points(codebook: Codebook, tables: Tables, names: Mapping[str, str]) -> Codebook:
    """`names` gives the id in topics.yaml of each of the report's topics."""
    specs = dict(codebook.points_by_id)
    topics = {row["id"]: row["topics"] for row in tables["responses"]}
    for row in tables["key_points"]:
        keys = {"text": row["text"], "source": row["source"] or ""}
        if (spec := specs.get(row["id"])) is None:
            spec = changed(
                KeyPointSpec(id=row["id"], question=row["question"], **keys),
                side=row["side"],
                opposes=row["opposes"],
            )
        # Its topic takes in all its responses, so naming it must not move any.
        if not spec.topic and all(row["topic"] in topics[name] for name in row["responses"]):
            keys["topic"] = names.get(row["topic"])
        placed = {remark.partition(":")[0] for remark in spec.remarks.split()}
        spans = row.get("spans", {}).items()
        more = (f"{name}:{start}-{end}" for name, (start, end) in spans if name not in placed)
        keys["remarks"] = " ".join([*spec.remarks.split(), *more])
        is_same = all(getattr(spec, key) == value for key, value in keys.items())
        specs[spec.id] = spec if is_same else changed(spec, **keys)
    return changed(codebook, key_points=list(specs.values()))


def pin(folder: Path, results_json: Path) -> Path:
    """Write the coding in `results_json` to the folder's topics.yaml, unless that has edits."""
    path = folder / CODEBOOK_FILE
    if path.exists() and not _is_as_written(path.read_bytes()):
        cause = "It has edits, which pinning would overwrite."
        remedy = "Go on editing it, or rename it and pin again."
        raise InputError(Problem(CODEBOOK_FILE, cause, remedy))
    try:
        results = json.loads(results_json.read_bytes())
        codebook = _with_analysts_words(pinned(Codebook(), results, None).codebook, results)
        text = "".join([_GUIDE, "\ntopics:\n", *_commented_topics(results, codebook)])
    except (ValueError, LookupError, TypeError):
        raise InputError(Problem(str(results_json), "It is damaged.", "Build again.")) from None
    if not results["topics"]:
        cause = "The report has no topics, as there are too few responses."
        raise InputError(Problem(str(results_json), cause, "Pin them once there are more."))
    file = YamlFile.parse(CODEBOOK_FILE, text, Codebook)
    rest = {key: getattr(codebook, key) for key in ("key_points", "pinned", "pinned_with")}
    body = bytes(file.with_model(changed(file.model, **rest)))
    write_whole(path, _seal(body) + b"\n" + body)
    return path


def _with_analysts_words(codebook: Codebook, results: Tables) -> Codebook:
    """Results that were built with an earlier topics.yaml may hold the analyst's own wordings.

    A label that is recorded as reportgen's is replaced if its words are in no response, so one
    that was pinned before and already has such words is not recorded.
    """
    said = set(plain_words(" ".join(row["masked"] for row in results["responses"])))
    was_pinned = {row["id"] for row in results["topics"] if row.get("pinned")}
    made = {
        name: label
        for name, label in codebook.pinned_with.labels.items()
        if name.removesuffix("-under") not in was_pinned or said.issuperset(plain_words(label))
    }
    wordings = {row["id"]: row["label"] or "" for row in results.get("key_points", ())}
    return changed(
        codebook,
        key_points=[changed(point, label=wordings[point.id]) for point in codebook.key_points],
        pinned_with=changed(codebook.pinned_with, labels=made),
    )


def _seal(body: bytes) -> bytes:
    return f"{_SEAL}{zlib.crc32(body):08x}".encode()


def _is_as_written(content: bytes) -> bool:
    first, _, body = content.replace(b"\r\n", b"\n").partition(b"\n")
    return first == _seal(body)


def _commented_topics(results: Tables, codebook: Codebook) -> Iterator[str]:
    """Each with its words and two responses, for whoever edits it by hand."""
    questions = {question["id"]: question["text"] for question in results["questions"]}
    texts = {response["id"]: response["masked"] for response in results["responses"]}
    scopes = defaultdict(list)
    for topic, spec in zip(results["topics"], codebook.topics, strict=True):
        scopes[topic["question"]].append((topic, spec))
    for question, topics in scopes.items():
        yield "\n" + _comment(f"==== {questions.get(question, 'The whole workshop')}", 2)
        for topic, spec in topics:
            yield "\n" + as_yaml([spec], 2)
            yield _comment(f"{topic['responses']} responses: {', '.join(topic['words'])}", 4)
            yield from (_comment(f"{name}: {texts[name]}", 4) for name in topic["quotes"][:2])


def _comment(text: str, indent: int) -> str:
    """One line, so that nothing that a participant typed can escape from it."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"{' ' * indent}# {line if len(line) <= 92 else line[:91] + '…'}\n"
