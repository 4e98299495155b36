"""Each question's record, once all its answers are known: its kind and its options."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from reportgen.intake.account import yaml_text
from reportgen.intake.formats.numbers import NUMBER
from reportgen.intake.name_patterns import quoted
from reportgen.intake.notes import Note, doubt
from reportgen.intake.questions.agenda import Item
from reportgen.intake.questions.form import Prompt
from reportgen.intake.questions.kinds import judge_kind
from reportgen.intake.questions.options import Choices, read_choices
from reportgen.intake.questions.scales import is_usual
from reportgen.language.forms.form_model import FormModel
from reportgen.records.workshop import Kind, Question


class Questions:
    def __init__(
        self, given: Mapping[Item, list[Counter[str]]], mask: Callable[[str], str], model: FormModel
    ) -> None:
        """`given` counts each question's answers in each wave."""
        self._mask, self._model = mask, model
        self._choices: dict[Item, Choices] = {}
        self._chosen: dict[Item, dict[str, tuple[str, ...]]] = {}
        self.rivals: dict[Item, Kind] = {}  # what a question may be instead
        receivers = Counter(answer for waves in given.values() for answer in set().union(*waves))
        shared = {answer for answer, n in receivers.items() if n > 2}  # as a grid's scale is
        self.records = {item: self._record(item, waves, shared) for item, waves in given.items()}

    def read(self, item: Item, answer: str) -> tuple[tuple[str, ...], str]:
        """The options in an answer to a closed question, and its text if any of it is "Other"."""
        return self._chosen[item][answer], answer if answer in self._choices[item].typed else ""

    def _record(self, item: Item, waves: list[Counter[str]], shared: set[str]) -> Question:
        spec, prompt, counts = item.spec, item.prompt, sum(waves, Counter[str]())
        if spec and spec.options:
            prompt = replace(
                prompt, options=tuple(spec.options), is_declared=True, likely_open=False
            )
        kind = self._kind(item, prompt, counts, shared)
        question = Question(
            item.id,
            spec.text if spec else self._mask(item.reworded or prompt.text),
            item.session,
            kind,
            statement=item.statement if not spec or spec.statement is None else spec.statement,
            summary=spec.summary if spec else "",
            personal=prompt.personal,
            asks_for_a_person=prompt.names_people,
        )
        if kind == "open":
            return question
        choices = self._choices[item] = read_choices(prompt, kind, waves, self._model)
        steps, beside, _ = choices.order
        own = spec.options if spec else []
        labels = {o: o if o in own else self._mask(o) for o in (*steps, *beside)}
        self._chosen[item] = {
            answer: tuple(dict.fromkeys(labels[option] for option in options))
            for answer, options in choices.chosen.items()
        }
        off_scale = tuple(dict.fromkeys(labels[option] for option in beside))
        return replace(
            question,
            options=tuple(dict.fromkeys(labels[s] for s in steps if labels[s] not in off_scale)),
            off_scale=off_scale,
            listed=prompt.listed or bool(prompt.options) or kind == "ranking",
            usual=tuple(label for label in labels.values() if self._is_usual(label, kind)),
        )

    def _is_usual(self, option: str, kind: Kind) -> bool:
        is_step = kind == "rating" and len(option) < 30 and any(map(str.isdigit, option))
        return is_step or is_usual(option, self._model)

    def _kind(self, item: Item, prompt: Prompt, counts: Counter[str], shared: set[str]) -> Kind:
        spec = item.spec
        if spec and spec.kind:
            return spec.kind
        if prompt.kind and not prompt.unsure:
            kind, rival = prompt.kind, None
        else:
            kind, rival = judge_kind(prompt, counts, self._model, shared)
        if prompt.kind and prompt.kind != kind:  # more rows have come since `init` doubted it
            kind, rival = prompt.kind, kind
        if prompt.options:
            return "choice" if kind == "open" and not prompt.kind else kind
        if rival:
            self.rivals[item] = rival
        return kind

    def notes(self) -> Iterator[Note]:
        closed = {item.prompt.text: choices for item, choices in self._choices.items()}
        if folded := {text: its.folded[0] for text, its in closed.items() if its.folded}:
            yield Note(
                f"Rare answers to closed questions may have been typed, so they are counted as "
                f'"Other" ({quoted(folded.values(), 3)}), and kept as typed in tables/. If one is '
                f"a real option, list the `options` of its question: {quoted(folded, 3)}."
            )
        if lines := "".join(
            f"\n  {yaml_text(item.prompt.text)}: {self.records[item].kind}  # or {rival}"
            for item, rival in self.rivals.items()
        ):
            yield doubt(
                f"The kind of these is not sure. Settle each with its line under `columns`:{lines}"
            )
        orders = {
            " < ".join(its.order.steps): None for its in closed.values() if not its.order.is_sure
        }
        if lines := "".join(f"\n  {order}" for order in orders):
            yield doubt(
                "The order of these scales is not sure. To settle one, give its question's "
                f"`options` under `sessions`, from low to high:{lines}"
            )
        if lines := "".join(
            f"\n  {quoted([text])}: {', '.join(strays)}"
            for text, its in closed.items()
            if (strays := list(filter(NUMBER.fullmatch, its.order.beside)))
        ):
            yield Note(f"These numbers stand beside their scales, and are in no mean:{lines}")
        pairs = {pair: None for choices in closed.values() for pair in choices.reworded.items()}
        if lines := "".join(f'\n  "{first}" = "{later}"' for later, first in pairs):
            yield Note(f"Taken for the same option in two waves:{lines}")
        if lines := "".join(
            f"\n  {quoted([text])}: {quoted(choices.unshared, 4)}"
            for text, choices in closed.items()
            if choices.unshared
        ):
            yield doubt(
                "Many chose these in one wave and nobody in another. If the options changed, a "
                f"rise or fall means nothing.{lines}"
            )
