"""Reading forms by their meaning: python benchmarks/forms.py [consent] [exports] [letters]

The files in labelled/forms/ are model-written, with invented people, and no network learnt from
them. Each is read as `reportgen init` reads it, with nothing set.
"""

import csv
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import datasets

from reportgen.intake.check_summary import ColumnReading, Description, describe
from reportgen.project.schema import Project

FORMS = Path(__file__).with_name("labelled") / "forms"
HELD = {"identity", "participant", "respondent", "other", "bookkeeping", "id", "time", "unused"}
RIGHT_ROLES = {  # by the use that the writer gave
    "open": {"open"},
    "choice": {"choice", "rating", "group"},
    "multi": {"multi"},
    "scale": {"rating"},
    "number": {"rating"},
    "ranking": {"ranking"},
    "consent": {"consent", "confidential"},
    "identity": HELD,
    "trait": HELD | {"group"},
    "sensitive": HELD,
    "bookkeeping": HELD,
    "other_box": HELD,
    "weight": {"weight"},
}
VIEWS = {
    "en": ("What should change?", "The bus to stop {} should run later in the evening"),
    "fr": ("Que faut-il changer ?", "Le bus {} devrait circuler plus tard le soir"),
    "de": ("Was soll sich ändern?", "Der Bus {} sollte am Abend länger fahren"),
    "es": ("¿Qué debería cambiar?", "El autobús {} debería pasar más tarde por la noche"),
}


def read(files: list[Path]) -> Description:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "responses").mkdir()
        for path in files:
            shutil.copy(path, Path(folder, "responses"))
        return describe(Path(folder), Project(title="Form"))


def consent() -> None:
    """Each heading stands in a form of ten rows, of which the last three give the second answer."""
    outcomes = Counter()
    for row in datasets.rows(FORMS / "consent.csv"):
        question, view = VIEWS[row["language"]]
        answers = [row["publish_value"]] * 7 + [row["withhold_value"]] * 3
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "form.csv")
            with path.open("w", encoding="utf-8", newline="") as file:
                lines = [[view.format(n), answer] for n, answer in enumerate(answers)]
                csv.writer(file).writerows([[question, row["heading"]], *lines])
            described = read([path])
        withheld = [r.status == "excluded" for r in described.workshop.responses]
        if row["is_consent"] == "1":
            outcome = "honoured" if withheld == [False] * 7 + [True] * 3 else "consent missed"
            outcome = "consent, but all withheld" if all(withheld) else outcome
        else:
            is_held = described.files[0].columns[1].role in HELD
            outcome = "look-alike's column held" if is_held else "look-alike read"
            outcome = "look-alike's rows withheld" if any(withheld) else outcome
        outcomes[outcome] += 1
        if outcome not in ("honoured", "look-alike read"):
            print(f"  {outcome}, {len(described.doubts)} doubts: {row['heading']} {answers[6:8]}")
    print(dict(outcomes))


def faults(described: Description, truth: dict) -> Iterator[tuple[str, bool]]:
    """Each with whether a doubt was stated about it."""
    questions = {question.id: question for question in described.workshop.questions}
    columns: tuple[ColumnReading, ...] = described.files[0].columns
    for true in truth["columns"]:
        column = columns[true["index"]]
        is_doubted = bool(column.column.doubt or column.rival)
        name = true["heading"][-60:]
        # Some tools sum up a run of tick boxes in one more column, before them.
        sums_up = true["use"] == "multi" and column.role == "unused"
        if not column.filled or (sums_up and columns[true["index"] + 1].role == "multi"):
            continue
        # An Other box may be counted as the option "Other" of its question.
        is_option = true["use"] == "other_box" and column.role in ("choice", "multi")
        if column.role not in RIGHT_ROLES[true["use"]] and not is_option:
            yield f"{true['use']} read as {column.role}: {name}", is_doubted
        elif (order := true.get("order")) and column.question in questions:
            steps = [step for step in questions[column.question].options if step in order]
            if steps != sorted(steps, key=order.index):
                is_doubted = any("order" in doubt for doubt in described.doubts)
                yield f"steps in the order {steps}: {name}", is_doubted
    if described.files[0].rows != truth["people"]:
        yield f"{described.files[0].rows} rows of {truth['people']}", bool(described.doubts)
    refusing = {r.row for r in described.workshop.responses if r.status == "excluded"}
    if len(refusing) != truth["refused"]:
        yield f"{len(refusing)} withheld of {truth['refused']}", bool(described.doubts)


def exports() -> None:
    outcomes, columns = Counter(), Counter()
    for path in sorted((FORMS / "exports").glob("*.truth.json")):
        name, truth = path.name.removesuffix(".truth.json"), json.loads(path.read_text("utf-8"))
        [export] = (file for file in path.parent.glob(f"{name}.*") if file != path)
        found = list(faults(read([export]), truth))
        is_silent = not all(is_doubted for _, is_doubted in found)
        outcomes[
            "wrong in silence" if is_silent else "wrong, with a doubt" if found else "right"
        ] += 1
        columns.update(columns=len(truth["columns"]), faults=len(found))
        for fault, is_doubted in found:
            print(f"  {name}: {'?' if is_doubted else '!'} {fault}")
    print(dict(outcomes), dict(columns))


def letters() -> None:
    for folder in sorted((FORMS / "letters").iterdir()):
        workshop = read([path for path in folder.iterdir() if path.suffix != ".json"]).workshop
        with (folder / "form.csv").open(encoding="utf-8-sig", newline="") as file:
            headings = next(csv.reader(file))[-4:]
        numbers = {
            q.id: headings.index(q.text) + 1 for q in workshop.questions if q.text in headings
        }
        passages = json.loads((folder / "truth.json").read_text("utf-8"))
        right = 0
        for passage in passages:
            under = [
                numbers.get(response.question, 0)
                for response in workshop.responses
                if response.source == passage["file"]
                and passage["start"][15:45] in " ".join(response.text.split())
            ]
            right += under == [passage["question"]]
            if under != [passage["question"]]:
                print(f"  under {under}: {passage}")
        print(f"{folder.name}: {right} of {len(passages)} passages under the right question")


if __name__ == "__main__":
    for score in (consent, exports, letters):
        if score.__name__ in sys.argv or len(sys.argv) == 1:
            score()
