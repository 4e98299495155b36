"""Decisions are interleaved with every change that exports undergo, and none may be lost."""

import csv
import random
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from reportgen.pipeline import read
from reportgen.project.codebook import load_codebook
from reportgen.project.loading import load_project
from reportgen.project.saving import as_yaml
from reportgen.project.stored_coding import analyst_values

WORDS = """ferry parking lighting slipway benches timetable harbour cobbles fumes permits market
railings signposts toilets shelter dredging moorings litter seagulls traffic crossing museum
festival flooding wardens cycling deliveries playground lifeboat promenade"""
HEADINGS = ["What should change?", "What would you like to see changed?", "What would you alter?"]
OTHER = "Why do you say that?"
choices = st.integers(0, 99)


@dataclass
class Row:
    number: int
    text: str
    reason: str


class Workshop(RuleBasedStateMachine):
    @initialize(
        columns=st.sets(st.sampled_from(["ID", "Timestamp", "Email"])),
        has_reasons=st.booleans(),
        seed=choices,
    )
    def begin(self, columns, has_reasons, seed):
        self.folder = Path(tempfile.mkdtemp())
        (self.folder / "responses").mkdir()
        self.columns, self.has_reasons = sorted(columns), has_reasons
        self.random, self.heading, self.has_seconds = random.Random(seed), 0, True
        self.rows, self.count, self.names = [], 0, 0
        self.file, self.older = self.new_name(), []
        self.ignored, self.exclusions, self.tones = set(), [], []
        self.excluded, self.corrected = set(), set()  # the truth, by row number
        self.unread_edits = set()
        for _ in range(8):
            self.add_row()
        self.build()

    def teardown(self):
        if hasattr(self, "folder"):
            self.build()
            shutil.rmtree(self.folder)

    def sentence(self):
        return " ".join(self.random.sample(WORDS.split(), 7)).capitalize()

    def new_name(self):
        self.names += 1
        return self.folder / "responses" / f"{WORDS.split()[self.names % 30]} {self.names}.csv"

    def add_row(self):
        """Where rows can be told apart, some people say just the same.

        Latecomers do not, as to say what a deleted row said may rightly bring its decisions back.
        """
        self.count += 1
        is_short = self.has_reasons and self.count <= 8 and self.random.random() < 0.3
        self.rows.append(Row(self.count, "Cost" if is_short else self.sentence(), self.sentence()))

    def export(self):
        with self.file.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*self.columns, HEADINGS[self.heading], *[OTHER] * self.has_reasons])
            for row in self.rows:
                clock = f"{9 + row.number // 60:02}:{row.number % 60:02}"
                cells = {
                    "ID": row.number,
                    "Email": f"p{row.number}@example.org",
                    "Timestamp": f"2026-05-14 {clock}:07"
                    if self.has_seconds
                    else f"14/05/2026 {clock}",
                }
                reasons = [row.reason] * self.has_reasons
                writer.writerow([*map(cells.get, self.columns), row.text, *reasons])

    def settle(self):
        project = {
            "title": "Harbour",
            "overlap": True,
            "columns": dict.fromkeys(sorted(self.ignored), "ignore"),
            "exclude": {"responses": self.exclusions},
        }
        (self.folder / "project.yaml").write_text(as_yaml(project), encoding="utf-8")
        (self.folder / "topics.yaml").write_text(as_yaml({"corrected": self.tones}), "utf-8")

    @rule()
    def build(self):
        self.export()
        self.settle()
        workshop = read(self.folder, load_project(self.folder))
        [asked] = [q for q in workshop.questions if q.text != OTHER]
        answers = [r for r in workshop.responses if r.question == asked.id]
        assert [r.text for r in answers] == [row.text for row in self.rows]
        self.shown = {row.number: r for row, r in zip(self.rows, answers, strict=True)}
        self.unread_edits = set()
        tones = analyst_values(load_codebook(self.folder), "tone", [asked])
        for number, response in self.shown.items():
            assert (response.status == "excluded") == (number in self.excluded)
            assert (response.id in tones) == (number in self.corrected)
        kept = (self.folder / "response-ids.txt").read_text(encoding="utf-8").casefold()
        assert not any(word in kept for word in WORDS.split())

    @rule(choice=choices)
    def exclude(self, choice):
        """By the id that the last build gave, whatever has happened to the export since."""
        number = list(self.shown)[choice % len(self.shown)]
        self.exclusions.append(self.shown[number].id)
        self.excluded.add(number)

    @rule(choice=choices)
    def correct(self, choice):
        number = list(self.shown)[choice % len(self.shown)]
        response = self.shown[number]
        self.tones.append(
            {"question": response.question, "tone": "mixed", "responses": response.id}
        )
        self.corrected.add(number)

    @rule()
    def answer(self):
        self.add_row()

    @precondition(lambda self: len(self.rows) > 6 and not self.older)
    @rule(choice=choices)
    def delete_a_row(self, choice):
        del self.rows[choice % len(self.rows)]

    @precondition(lambda self: len(self.unread_edits) < 2)
    @rule(choice=choices, at=choices)
    def mend_a_typo(self, choice, at):
        row = self.rows[choice % len(self.rows)]
        if row.number not in self.unread_edits:
            at %= len(row.text)
            self.rows[choice % len(self.rows)] = replace(
                row, text=f"{row.text[:at]}x{row.text[at:]}"
            )
            self.unread_edits.add(row.number)

    @rule()
    def rename_the_export(self):
        self.file = self.file.rename(self.new_name())

    @rule()
    def download_again_under_another_name(self):
        self.export()
        self.older.append(self.file)
        self.file = self.new_name()
        self.add_row()
        self.export()

    @precondition(lambda self: self.older)
    @rule()
    def delete_an_older_download(self):
        self.older.pop(0).unlink()

    @rule()
    def save_from_excel(self):
        self.has_seconds = False

    @rule()
    def reword_the_heading(self):
        self.heading = (self.heading + 1) % len(HEADINGS)

    @rule(column=st.sampled_from(["Timestamp", "Email"]))
    def ignore_a_column_or_stop(self, column):
        self.ignored ^= {column}.intersection(self.columns)


TestDecisions = Workshop.TestCase
TestDecisions.settings = settings(max_examples=60, stateful_step_count=25)
