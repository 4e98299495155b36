"""One run of `reportgen code`: what it would send, and the codebook that comes of the replies."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reportgen.disclosure.analyst_words import masking
from reportgen.errors import InputError, Problem
from reportgen.intake.notes import count_of
from reportgen.llm import storing
from reportgen.llm.comparison import Coded, as_reported, disputed, why_worse
from reportgen.llm.exchange import Exchange, Unanswered
from reportgen.llm.frame import Frame, Labels
from reportgen.llm.material import Material, brief_for, sides_of_voters, starting_frame, unread
from reportgen.llm.requests import summary_request
from reportgen.llm.steps import CodesWorse, code_question
from reportgen.output.folders import private_cache
from reportgen.project.codebook import Codebook
from reportgen.project.explaining import did_you_mean
from reportgen.project.stored_coding import Values, stored_values
from reportgen.project.topic_ids import text_id, with_topic_ids
from reportgen.records.headcount import count_people
from reportgen.records.workshop import Question
from reportgen.reviewing import Report

UNNAMED = "an unnamed model"
NOTHING_LEFT = "There is no response that a model has yet to code. To start afresh, add --again."
CHAT_CONTEXT = 64_000  # tokens: well within today's chat windows, and more brings no gain
_SUMMED_UP = 15  # the largest key points, from which the summary is drafted


@dataclass(frozen=True, slots=True)
class Options:
    model: str = UNNAMED
    questions: tuple[str, ...] = ()  # ids; empty for every open question
    sample: int | None = None  # the most responses of a question for the model to code
    again: bool = False  # replace what a model has coded before
    summary: bool = True
    accept_worse: bool = False

    def __post_init__(self) -> None:
        if not (self.model.strip() and self.model.isprintable()):
            raise InputError(Problem("--model", "This cannot be a model's name.", "Give its name."))


class Job:
    """The work on all the chosen questions. `report` must have been made with `codebook`."""

    def __init__(self, report: Report, codebook: Codebook, options: Options) -> None:
        self._results, self._options = report.results, options
        self._before = codebook
        self._start = codebook  # less what the model is to replace
        self.materials: list[Material] = []
        mask = masking(report.results.workshop, report.project.privacy)
        for question in _chosen(report, options.questions):
            entries = [entry for entry in report.results.entries if entry.question == question.id]
            is_first = options.again or question.id not in codebook.pinned_with.models
            read = set() if is_first else set(storing.record_of(codebook, question).read.split())
            if not (to_code := unread(entries, read, options.sample)):
                continue
            self._start = with_topic_ids(self._start, [question])
            if is_first:
                found = report.results.analysis.questions[question.id]
                self._start = storing.analysts_only(self._start, question, found)
            frame = starting_frame(report, self._start, question, mask)
            brief = brief_for(report, question, mask)
            voted = sides_of_voters(report, question)
            self.materials.append(Material(brief, frame, tuple(to_code), is_first, voted))

    @property
    def size(self) -> str:
        """How much would be sent."""
        entries = [entry for material in self.materials for entry in material.entries]
        characters = sum(len(entry.text) for entry in entries)
        return (
            f"{count_of(len(entries), 'masked response')} ({characters:,} characters) to "
            f"{count_of(len(self.materials), 'question')}, with the wording of the questions, the "
            "codebook and any client's questions"
        )

    def run(self, exchange: Exchange, context: int) -> Codebook | None:
        """The new codebook, or None while `exchange` is waiting for replies."""
        codebook = self._start
        for material in self.materials:
            with suppress(Unanswered):
                codebook = self._coded(codebook, material, exchange, context)
        return None if exchange.waiting else codebook

    def forget_replies(self, exchange: Exchange) -> None:
        """Delete the kept replies about this job's questions. Those about others stay."""
        for material in self.materials:
            exchange.forget(material.frame.question)

    def outcome(self, codebook: Codebook) -> list[str]:
        """What the analyst is told of the result of `run`."""
        lines = []
        for material in self.materials:
            question = material.frame.question
            points = sum(p.question == question.id for p in codebook.key_points)
            doubts = len(storing.record_of(codebook, question).disputed.split())
            responses = count_of(len(material.entries), "response")
            lines.append(
                f"{question.id}: {self._options.model} coded "
                f"{responses} with {count_of(points, 'key point')}. "
                f"It differs from the earlier coding on {doubts:,}, which the workbench lists "
                'first under "Least sure first".'
            )
        if codebook.spot_check != self._before.spot_check:
            lines.append("The spot check was of the earlier coding, so draw a new one.")
        return lines

    def _coded(
        self, codebook: Codebook, material: Material, exchange: Exchange, context: int
    ) -> Codebook:
        """`codebook` with the model's coding of one question, and its summary."""
        question = material.frame.question
        ours = as_reported(self._results, question.id)

        def check(frame: Frame, labels: Labels) -> None:
            if self._options.accept_worse:
                return
            coding = storing.ResponseLabels(frame, labels, material)
            if cause := why_worse(coding.entries, coding.coded(), ours):
                raise CodesWorse(f"{question.id}: the model codes evidently worse. {cause}")

        frame, labels = code_question(material, exchange, context, check)
        coding = storing.ResponseLabels(frame, labels, material)
        codebook = storing.with_coding(codebook, frame, coding, self._options.model)

        made = stored_values(codebook, "key_points", [question])
        doubts = disputed([e.id for e in material.entries], Coded(made, coding.sides), ours)
        codebook = storing.add_to_record(codebook, question, disputed=doubts)

        # A summary that is still there has been edited by the analyst, so it is not replaced.
        has_summary = bool(storing.record_of(codebook, question).summary)
        needs_summary = self._options.summary and material.is_first and not has_summary
        if needs_summary and (largest := self._largest(frame, made)):
            [summary] = exchange.ask([summary_request(material.brief, frame, largest)])
            codebook = storing.with_summary(codebook, question, summary)
        return codebook

    def _largest(self, frame: Frame, made: Values) -> dict[str, int]:
        """How many people make each of the largest key points, by its short name."""
        rows = ((entry.person, made.get(entry.id, ())) for entry in self._results.entries)
        people = count_people(rows).by_value
        sizes = {name: people[p.id] for name, p in frame.key_points.items() if p.id in people}
        return dict(Counter(sizes).most_common(_SUMMED_UP))


def kept_replies(folder: Path, model: str) -> Path:
    """Where a workshop keeps one model's replies, until they are in topics.yaml."""
    return private_cache(folder) / "replies" / text_id(model)


def _chosen(report: Report, names: Collection[str]) -> list[Question]:
    questions = {q.id: q for q in report.public.questions if q.kind == "open"}
    for name in names:
        if name not in questions:
            remedy = did_you_mean(name, list(questions)) or f"Give one of: {', '.join(questions)}."
            raise InputError(Problem("--question", f'There is no open question "{name}".', remedy))
    return [question for question in questions.values() if not names or question.id in names]
