"""Breakdowns, waves and votes on real exports: right figures, false findings, and their cost.

python benchmarks/breakdowns.py DATA WORK [figures] [false] [cost] [--shuffles 200]

WORK keeps the built workshops. The independent counts use only the csv module.
"""

import argparse
import csv
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

import reportgen
from reportgen.analysis.groups.comparison import compare
from reportgen.disclosure.blinding import blind
from reportgen.records.results import Results

WAVES = {"2018": "google_forms_2018.tsv", "2019": "google_forms.csv"}
LEVEL = "How would you rate your level of experience using R?"
BORN = "What year were you born?"
INDUSTRY = "What industry do you work or participate in?"
THREE_BREAKDOWNS = [BORN, "What gender*", INDUSTRY]
FIVE_BREAKDOWNS = [*THREE_BREAKDOWNS, "In what country*", "What is the highest degree*"]
ENJOY = "Please rate how much you enjoy using R"
RECOMMEND = "How likely are you to recommend R"
FIRST = "What was the FIRST computer language"
TIDYVERSE = "Did you use"

Check = tuple[str, object, object]  # what, as reported, and as counted


def survey(data: Path, folder: Path, breakdowns: list[str]) -> Path:
    (folder / "responses").mkdir(parents=True, exist_ok=True)
    for name in WAVES.values():
        if not (folder / "responses" / name).exists():
            shutil.copy(next(data.rglob(name)), folder / "responses")
    exports = [{"file": name, "wave": wave} for wave, name in WAVES.items()]
    project = {"title": "R community survey", "exports": exports, "group_by": LEVEL}
    text = json.dumps(project | {"breakdowns": breakdowns})
    (folder / "project.yaml").write_text(text, encoding="utf-8")
    return folder


def polis(data: Path, folder: Path) -> Path:
    if not folder.exists():
        run("init", folder, *sorted((data / "polis").glob("*.csv")))
    return folder


def run(*arguments: object) -> float:
    """A command's CPU time, with that of its own children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "reportgen", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def built(folder: Path) -> dict:
    run("build", folder)
    return json.loads((folder / "tables" / "results.json").read_bytes())


def survey_checks(folder: Path) -> Iterator[Check]:
    """Questions are known here by the start of their headings."""
    results = built(folder)
    rows = [
        row | {"wave": wave}
        for wave, name in WAVES.items()
        for row in table(folder / "responses" / name)
    ]

    def cell(row: dict, start: str) -> str:
        return next(v or "" for k, v in row.items() if k and k.startswith(start)).strip()

    def answers(start: str, passes=lambda row: True) -> list[str]:
        return [answer for row in rows if passes(row) and (answer := cell(row, start))]

    def asked(start: str) -> dict:
        return next(q for q in results["questions"] if q["text"].startswith(start))

    def in_the_eighties(row: dict) -> bool:
        return cell(row, BORN).isdecimal() and 1980 <= int(cell(row, BORN)) <= 1989

    scores = [int(answer) for answer in answers(RECOMMEND)]
    net = 100 * statistics.mean((score > 8) - (score < 7) for score in scores)
    yield "net promoter score", asked(RECOMMEND)["net_promoter"], round(net, 2)
    for start in ENJOY, RECOMMEND:
        mean = statistics.mean(map(int, answers(start)))
        yield f"{start}: mean", asked(start)["mean"], round(mean, 4)
    for start, option in (ENJOY, "5"), (RECOMMEND, "10"), (FIRST, "Excel"), (TIDYVERSE, "Yes"):
        question = asked(start)
        by = question["counts_by_breakdown"]
        for counts, passes in [
            (question["counts"], lambda row: True),
            (question["counts_by_group"]["Beginner"], lambda row: cell(row, LEVEL) == "Beginner"),
            (by["wave"]["2018"], lambda row: row["wave"] == "2018"),
            (by["wave"]["2019"], lambda row: row["wave"] == "2019"),
            (by[BORN]["1980 to 1989"], in_the_eighties),
            (by[INDUSTRY]["Manufacturing"], lambda row: cell(row, INDUSTRY) == "Manufacturing"),
        ]:
            yield f"{start}: {option}", counts[option], answers(start, passes).count(option)
    subject = asked(TIDYVERSE)["id"], "wave", "Yes"
    [rise] = [
        d for d in results["differences"] if (d["question"], d["breakdown"], d["item"]) == subject
    ]
    then, now = (answers(TIDYVERSE, lambda row, w=w: row["wave"] == w) for w in WAVES)
    yield "the rise: now", rise["people"], now.count("Yes")
    yield "the rise: out of", rise["out_of"], len(now)
    yield "the rise: then", rise["rest_people"], then.count("Yes")


def polis_checks(folder: Path) -> Iterator[Check]:
    reported = {row["text"]: row for row in built(folder)["responses"]}
    voters = table(folder / "responses" / "participants-votes.csv")
    overview = (folder / "site" / "index.html").read_text(encoding="utf-8")
    yield "voters", f"<strong>{len(voters)} people</strong> took part" in overview, True
    comments = []
    for row in table(folder / "responses" / "comments.csv"):
        found = reported.get(row["comment-body"].strip())
        if found and found["votes_by_group"]:
            comments.append((row["comment-id"], found))
    for number, found in random.Random(0).sample(comments, 13):
        for group, code in (None, None), ("Group A", "0"), ("Group B", "1"):
            cast = Counter(v[number] for v in voters if code in (None, v["group-id"]))
            counted = {"agree": cast["1"], "disagree": cast["-1"], "pass": cast["0"]}
            votes = found["votes_by_group"].get(group) if group else found["votes"]
            held_back = sum(counted.values()) < 5  # the default minimum
            yield f"comment {number}, {group or 'everyone'}", votes, None if held_back else counted


def report_figures(name: str, checks: Iterator[Check]) -> None:
    agree = []
    for what, reported, counted in checks:
        agree.append(reported == counted)
        if not agree[-1]:
            print(f"  {what}: reported {reported}, counted {counted}")
    print(f"{name}: {sum(agree)} of {len(agree)} figures agree with an independent count")


def false_findings(results: Results, shuffles: int, sample: int | None) -> int:
    """How many shuffles give a finding. Each is false, as every person has another's values.

    With a `sample`, only that many people take part.
    """
    workshop, analysis = results.workshop, results.analysis
    turnout = blind(workshop, 1).turnout
    breakdowns = tuple(each for each in workshop.breakdowns if not each.explains)
    traits = {voter.id: voter.traits for voter in turnout.voters}
    traits |= {answer.person: answer.traits[: len(breakdowns)] for answer in workshop.everything}
    people, chance, wrong = sorted(traits), random.Random(0), 0
    none = ((),) * len(breakdowns)
    for seed in range(shuffles):
        takers, givers = (chance.sample(people, sample or len(people)) for _ in range(2))
        dealt = {taker: traits[giver] for taker, giver in zip(takers, givers, strict=True)}
        entries = [replace(e, traits=dealt.get(e.person, none)) for e in results.entries]
        votes = [replace(v, traits=dealt[v.person]) for v in turnout.votes if v.person in dealt]
        voters = [replace(v, traits=dealt.get(v.id, none)) for v in turnout.voters]
        shuffled = replace(turnout, breakdowns=breakdowns, votes=votes, silent=(), voters=voters)
        findings = list(analysis.questions.values())
        with threadpool_limits(1):
            found = compare(
                findings, workshop.questions, entries, shuffled, analysis.sentiments, seed=seed
            )
        wrong += any(each.differences for question in found for each in question.comparisons)
    return wrong


def cost(data: Path, work: Path) -> None:
    """The CPU time that five breakdowns add to a build."""
    seconds = {}
    for breakdowns in [], FIVE_BREAKDOWNS:
        folder = work / f"cost-{len(breakdowns)}"
        shutil.rmtree(folder, ignore_errors=True)
        first = run("build", survey(data, folder, breakdowns))
        shutil.rmtree(folder / "site")
        seconds[len(breakdowns)] = first, run("build", folder)
    for name, none, five in zip(("first build", "rebuild"), seconds[0], seconds[5], strict=True):
        print(f"{name}: {none:.1f} s of CPU, {five:.1f} with five ({five / none - 1:+.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=["figures", "false", "cost"])
    parser.add_argument("--shuffles", type=int, default=200)
    parser.add_argument("--sample", type=int, help="people of the survey in each shuffle")
    given = parser.parse_args()
    waves = survey(given.data, given.work / "waves", THREE_BREAKDOWNS)
    votes = polis(given.data, given.work / "polis")
    if "figures" in given.parts:
        report_figures("survey", survey_checks(waves))
        report_figures("polis", polis_checks(votes))
    if "false" in given.parts:
        for folder, sample in (votes, None), (waves, given.sample):
            wrong = false_findings(reportgen.build(folder), given.shuffles, sample)
            print(f"{folder.name}: {wrong} of {given.shuffles} shuffles gave a finding", flush=True)
    if "cost" in given.parts:
        cost(given.data, given.work)


if __name__ == "__main__":
    main()
