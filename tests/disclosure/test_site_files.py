"""A reader who knows every participant's group, area and age tries to tell who wrote what.

All that they learn is read from the site's files. Somebody else could have written a response if,
had the two exchanged answers, every label and count in those files would still be true.
"""

import csv
import html
import io
import json
import random
import re
from collections import Counter

import pytest

from reportgen.intake.workshop_reader import read_workshop
from reportgen.pipeline import Pipeline
from reportgen.project.loading import load_project

MINIMUM = 5
VALUES = {
    "group": ["residents", "traders", "officers", "pilots"],
    "area": ["north", "south", "quay", "farms"],
    "age": ["young", "middle", "old"],
}
PROJECT = """
title: Town
group_by: group
breakdowns: [area, age]
columns: {"What should change?": open, "Which day?": choice}
"""
POINTS = ["The buses are always late", "Parking costs too much", "We need a bigger playground"]
DAYS = ["Monday", "Friday", "Sunday"]


def people(seed):
    chance, found = random.Random(seed), []
    for n in range(chance.choice([30, 60, 120])):
        person = {
            name: chance.choices([*values, ""], [*[12, 8, 4, 1][: len(values)], 0.3])[0]
            for name, values in VALUES.items()
        }
        point = POINTS[0] if person["area"] == "north" and seed % 2 else chance.choice(POINTS)
        text = f"{point} on day {n}" if n else "n/a"
        found.append(person | {"id": f"p{n}", "text": text, "day": chance.choice(DAYS)})
    return found


@pytest.fixture(scope="module")
def publish(make_workshop):
    # With a template of its own, even a small workshop gets every page, and so shows the most.
    own = {"templates/parts/ours.html": ""}
    folder = make_workshop({"project.yaml": PROJECT, "responses/a.csv": "", **own})
    with Pipeline(folder) as pipeline:

        def files(rows):
            export = io.StringIO()
            head = [*VALUES, "participant", "What should change?", "Which day?"]
            csv.writer(export).writerows([head, *(row.values() for row in rows)])
            (folder / "responses" / "a.csv").write_text(export.getvalue(), encoding="utf-8")
            project = load_project(folder)
            return pipeline.site(pipeline.prepare(project, read_workshop(folder, project)))

        yield files


def data(files, name):
    return json.loads(files[f"data/{name}.js"].decode().partition(",")[2][:-3])


def page_of(files, question):
    [asked] = [q["id"] for q in data(files, "catalogue")["questions"] if q["name"] == question]
    return files[f"questions/{asked}.html"].decode()


def labels(files):
    """For each response, the values that it shows."""
    catalogue = data(files, "catalogue")
    groups = [catalogue["groups"][place] for place in catalogue["group"]]
    shown = [{} if group.get("unnamed") else {"group": group["id"]} for group in groups]
    for by in catalogue["breakdowns"]:
        for its, label in zip(shown, by["label"], strict=True):
            if label > 0:
                its[by["id"]] = by["values"][by["labels"][label][0]]["id"]
    return shown


def written_counts(files):
    """Responses, a breakdown, some of its values, and how many of the authors have one."""
    catalogue = data(files, "catalogue")
    for path in (path for path in files if path.startswith(("data/sets/", "data/terms/"))):
        for _, _, _, gaps, counts, *tally in data(files, path[5:-3]):
            members = {sum(gaps[: n + 1]) for n in range(len(gaps))}
            for group, count in zip(catalogue["groups"], tally[1] if tally else (), strict=False):
                if count:
                    yield members, "group", {group["id"]}, count
            for parameter, (count, _) in counts.items():
                kind, name, value = re.fullmatch(r"(\w+)\.?(\w*)=(\w+)", parameter).groups()
                values = set(VALUES[name or "group"]) - {value} if kind == "others" else {value}
                yield members, name or "group", values, count


def chosen_counts(files):
    """An option, a value and a count, from the tables of the closed question."""
    page = page_of(files, "Which day?")
    for table in re.findall(r"<table.*?</table>", html.unescape(page), re.S):
        values = re.findall(r'scope="col">(.*?)<', table)[1:]
        for option, cells in re.findall(r'scope="row">(\w+)</th>(.*)', table):
            for value, count in zip(values, re.findall(r"<td>(\d+) of", cells), strict=False):
                if value not in ("People", "Share"):
                    yield option, value, int(count)


def left_out(files, question, everyone):
    """For each value, how many people are not in its base: all, if the page gives it none."""
    text = page_of(files, question)
    sizes = Counter(person[name] for person in everyone for name in VALUES)
    bases = re.findall(r'"text":"(\w+)","weight":"bold"},{[^}]*"text":"(\d+)', text)
    bases += re.findall(r" in the “<a[^>]*>(\w+)</a>” group than.*?\d+ of (\d+)", text)
    return sizes - Counter({value: int(base) for value, base in bases})


def suspects(authors, shown, counts, slack):
    """For each answer, how many could have given it."""

    def could_swap(one, other):
        swapped = {one: authors[other], other: authors[one]}
        if any(swapped[n][name] != value for n in swapped for name, value in shown[n].items()):
            return False
        for members, name, values, count in counts:
            if one == other or (one in members) != (other in members):
                now = sum(swapped.get(n, authors[n])[name] in values for n in members)
                if not count <= now <= count + sum(slack[value] for value in values):
                    return False
        return True

    places = range(len(authors))
    assert could_swap(0, 0), "a label or a count is untrue"
    return [sum(could_swap(one, other) for other in places) for one in places]


@pytest.mark.parametrize("seed", range(8))
def test_nothing_in_the_site_narrows_an_author_to_too_few(publish, seed):
    everyone = people(seed)
    files = publish(everyone)
    by_text = {person["text"]: person for person in everyone}
    authors = [by_text[text] for text, *_ in data(files, "text/0")]
    shown = labels(files)
    assert all(a[n] == v for a, its in zip(authors, shown, strict=True) for n, v in its.items())
    slack = left_out(files, "What should change?", everyone)
    assert min(suspects(authors, shown, list(written_counts(files)), slack)) >= MINIMUM

    counts = [
        ({n for n, person in enumerate(everyone) if person["day"] == day}, name, {value}, count)
        for day, value, count in chosen_counts(files)
        for name in VALUES
        if value in VALUES[name]
    ]
    slack = left_out(files, "Which day?", everyone)
    assert counts and min(suspects(everyone, [{}] * len(everyone), counts, slack)) >= MINIMUM


def test_the_reader_would_succeed_if_every_value_were_shown(publish):
    everyone = people(5)
    assert min(suspects(everyone, [{n: p[n] for n in VALUES} for p in everyone], [], {})) == 1
    assert sum(len(its) == len(VALUES) for its in labels(publish(everyone))) >= MINIMUM


@pytest.mark.parametrize("seed", [1, 5])
def test_the_order_of_the_rows_changes_nothing(publish, seed):
    everyone = people(seed)
    first, second = publish(everyone), publish(random.Random(0).sample(everyone, len(everyone)))
    assert [path for path in first if first[path] != second.get(path)] == []
