import csv
import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest

import reportgen
from reportgen.output.folders import claim, is_intact
from reportgen.pipeline import summarise
from tests.conftest import EXAMPLE


def output(folder):
    files = [*(folder / "site").rglob("*"), *(folder / "tables").rglob("*")]
    return {path.relative_to(folder): path.read_bytes() for path in files if path.is_file()}


def stored(folder):
    return json.loads((folder / "tables" / "results.json").read_bytes())


def test_cache_threads_and_hash_seed_change_no_byte(example, copy_example, cli):
    folder = copy_example()
    for cache, threads in ("cold", "1"), ("warm", "2"):
        shutil.rmtree(folder / "site", ignore_errors=True)
        done = cli("build", folder, REPORTGEN_THREADS=threads, PYTHONHASHSEED=threads)
        assert done.returncode == 0, done.stderr
        made, expected = output(folder), output(example.folder)
        assert [name for name in made | expected if made[name] != expected[name]] == [], cache


def test_the_summary_counts_topics_that_only_the_whole_workshop_has(make_workshop):
    texts = ["The bus is late", "The bus fare is high", "Parking is full", "Parking costs too much"]
    rows = [f"Question {q}?,{text} on day {q}" for q in range(6) for text in texts]
    results = reportgen.build(
        make_workshop({"responses/a.csv": "\n".join(["question,text", *rows])})
    )
    count = len(results.analysis.whole.topics.topics)
    assert count > 1
    assert summarise(results)[-1] == f"6 questions, 24 responses, {count} topics."


def test_every_response_of_the_example_is_stored_in_file_order(example):
    typed = []
    for path in sorted((example.folder / "responses").iterdir()):
        with path.open(encoding="utf-8", newline="") as file:
            typed += [row["text"] for row in csv.DictReader(file) if row["question"] != "q7"]
    assert [response["text"] for response in stored(example.folder)["responses"]] == typed


def test_the_example_as_shipped_shows_its_summary_ranking_and_organisation(example, tmp_path):
    folder = shutil.copytree(example.folder, tmp_path / "workshop")
    shutil.copytree(EXAMPLE / "responses", folder / "responses", dirs_exist_ok=True)
    for name in "project.yaml", "topics.yaml":
        shutil.copy(EXAMPLE / name, folder)
    reportgen.build(folder)
    page = (folder / "site" / "index.html").read_text(encoding="utf-8")
    for words in (
        "Written by the analyst",
        "Rank the three",
        "Harbour Heritage Trust",
        "Do not proceed",
    ):
        assert words in page


def test_results_have_the_documented_keys_and_agree_with_themselves(example):
    results = stored(example.folder)
    promised = {
        "sessions": "id name",
        "groups": "id name",
        "questions": "id text session kind",
        "account": "source cells analysed blank duplicate non_answer other_language excluded",
        "responses": "id source row question group participant text status topic topics "
        "sentiment tone request",
        "topics": "id question label words people stability",
        "phrases": "question phrase score",
        "differences": "question kind item group p_adjusted",
    }
    assert results["format"] == 1
    for table, keys in promised.items():
        assert results[table]
        assert all(set(keys.split()) <= set(row) for row in results[table]), table
    named = {d["item"] for d in results["differences"] if d["kind"] == "topic"}
    assert named
    assert named <= {topic["id"] for topic in results["topics"]}
    for topic in results["topics"]:
        column = "topics" if topic["question"] else "workshop_topics"
        authors = {r["participant"] for r in results["responses"] if topic["id"] in r[column]}
        assert topic["people"] == len(authors)


@pytest.mark.parametrize(
    "texts",
    [[], ["Cost"], ["Cost", "The buses are late", "More trees"], ["Same thing"] * 40, ["n/a", "-"]],
    ids=["none", "one", "three", "identical", "non-answers"],
)
def test_tiny_questions_build(make_workshop, texts):
    project = "title: T\nsessions: [{title: S, questions: [{id: q, text: Why?, kind: open}]}]\n"
    rows = "".join(f"q,{text}\n" for text in texts)
    folder = make_workshop({"project.yaml": project, "responses/a.csv": f"question,text\n{rows}"})
    reportgen.build(folder)
    assert [response["text"] for response in stored(folder)["responses"]] == texts
    assert "Why?" in (folder / "site" / "index.html").read_text(encoding="utf-8")


NO_NETWORK = """
import sys, reportgen
def refuse(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo", "socket.sendto"), arguments
sys.addaudithook(refuse)
reportgen.build(sys.argv[1])
import os
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert not {"huggingface_hub.file_download", "rattler", "sklearn", "pandas"} & set(sys.modules)
"""


def test_a_build_opens_no_connection(make_workshop, annotator):
    folder = make_workshop({"responses/a.csv": "text\nThe buses are late\nMore trees\n"})
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.run([sys.executable, "-c", NO_NETWORK, folder], env=env).returncode == 0


def test_builds_killed_at_random_or_racing_leave_a_whole_report(example, tmp_path, cli):
    folder = shutil.copytree(example.folder, tmp_path / "workshop")
    project = (folder / "project.yaml").read_text(encoding="utf-8")
    command = [sys.executable, "-m", "reportgen", "build", folder]
    rng = random.Random(1)
    for attempt in range(4):
        edited = f"{project}\nappearance: {{marking: DRAFT {attempt}}}\n"
        (folder / "project.yaml").write_text(edited, encoding="utf-8")
        with subprocess.Popen(command) as build:
            time.sleep(rng.uniform(0.2, 2.5))
            build.kill()
        for name in "site", "tables":
            claim(folder / name)
            assert is_intact(folder / name)
    (folder / "project.yaml").write_text(project, encoding="utf-8")
    for path in (folder / ".reportgen").rglob("*"):
        if path.is_file():
            path.write_bytes(rng.randbytes(3000))
    with subprocess.Popen(command) as other:
        assert cli("build", folder).returncode == 0
    assert other.returncode == 0
    assert output(folder) == output(example.folder)
