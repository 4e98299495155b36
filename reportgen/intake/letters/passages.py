"""Sort a letter's paragraphs into the author's details, headings, passages and mere formalities."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reportgen.intake.columns.by_meaning import SURE
from reportgen.intake.columns.signs import judge_uses
from reportgen.intake.formats.cell_types import CellType, cell_type
from reportgen.intake.formats.known_headings import author_role
from reportgen.intake.formats.sheet import Paragraph
from reportgen.language.forms.form_model import FormModel

LONGEST_READ = 600  # characters of a paragraph that the network reads
_LONGEST_QUESTION = 400
_LONGEST_DETAIL = 200
_LONGEST_FORMALITY = 16  # words
_LONGEST_HEADING = 10  # words
_ENDS = 3  # long paragraphs at each end, which may introduce the writer or take leave
_QUESTION = r"q|qu|question|frage|pregunta|pergunta|questão|domanda|vraag|fråga|pytanie"
_NUMBER = re.compile(
    rf"[#*\s]*((?P<named>({_QUESTION})\.? ?(n[°ºo] ?)?)(?P<n>\d\d?)[a-z]?\b"
    r"|(?P<bare>\d\d?)[a-z]?[.)](?!\d))"
    r"[\s.:)*–—-]*",
    re.IGNORECASE,
)
_MENTION = re.compile(rf"\b(?:{_QUESTION})\.? ?(\d\d?)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{3}[.!?]|\d\d\d[.!?])(?<!Cllr.)\s+(?=[^\W\d_a-z])")
_PLACEHOLDER = re.compile(r"\[[^\]]{3,80}\]|Click (or tap )?here to enter (text|a date)\.?")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    words: str  # without its number
    number: int | None  # that leads it, or that it mentions as a question's
    names_its_number: bool  # as "Question 2" does, where "2." may only count paragraphs
    stands_out: bool
    # Each sentence, with the chance that it only introduces the writer or takes leave.
    sentences: tuple[tuple[str, float], ...] = ()

    @property
    def aside(self) -> float:
        """How much of it gives no view."""
        return sum(len(text) * chance for text, chance in self.sentences) / len(self.text)

    @property
    def is_a_question(self) -> bool:
        return "?" in self.words and len(self.words) < _LONGEST_QUESTION and self.words[-1] in "?)*"

    @property
    def may_be_a_question(self) -> bool:
        """A heading may put one again with no question mark."""
        return self.is_a_question or (self.words[-1:].isalnum() and 3 < self.words.count(" ") < 25)

    @property
    def is_a_heading(self) -> bool:
        """By its form, which a short answer or an item of a list may share."""
        is_short = len(self.words.split()) <= _LONGEST_HEADING and self.words[-1:] not in tuple(
            ".!,;"
        )
        return is_short and (self.stands_out or self.number is not None)


@dataclass(slots=True)
class Letter:
    details: dict[str, str] = field(default_factory=dict)  # such as the author's name, by label
    passages: list[Passage] = field(default_factory=list)
    formalities: int = 0  # lines that were left out


def sort_paragraphs(paragraphs: Sequence[Paragraph], model: FormModel) -> Letter:
    letter = Letter()
    rest = list(_without_details(list(_split(paragraphs)), letter, model))
    frames = _frames(rest, model)
    long = [n for n, p in enumerate(rest) if _is_body(p.text) and frames[n] < SURE]
    ends = {*long[:_ENDS], *long[-_ENDS:]}
    first = min([*long, *(n for n, p in enumerate(rest) if p.text.endswith("?"))], default=0)
    last = max(long, default=len(rest))
    # All above the greeting is a letterhead, and all below the signing off is a signature.
    salutes = [n for n, p in enumerate(rest) if p.text.endswith(",") and p.text.count(" ") < 6]
    greeting = max((n for n in salutes if n < first), default=-1)
    signing_off = min((n for n in salutes if n > first and frames[n] > 0.5), default=len(rest))
    for place, (paragraph, frame) in enumerate(zip(rest, frames, strict=True)):
        passage = _passage(paragraph)
        if place in ends or place not in long:
            passage = replace(passage, sentences=_sentences(paragraph.text, model))
        is_answer = bool(letter.passages) and letter.passages[-1].is_a_question
        is_short = len(paragraph.text.split()) <= _LONGEST_FORMALITY
        # Above the first sentence and below the last stand the letterhead and the signature.
        is_outside = not (first <= place <= last or is_answer or paragraph.text[-1] in ".!")
        least = 0.2 if is_outside else 0.95 if is_answer else SURE
        is_formality = is_short and (
            not greeting < place < signing_off or frame > least or _is_an_address(paragraph.text)
        )
        if place < first and is_short and model.meaning(paragraph.text).sorts.forbids > 0.5:
            letter.details["Confidential"] = "Yes"
        elif passage.is_a_question or passage.names_its_number:
            letter.passages.append(passage)
        elif is_formality or _PLACEHOLDER.fullmatch(paragraph.text):
            letter.formalities += 1
        else:
            letter.passages.append(passage)
    return letter


def _frames(paragraphs: list[Paragraph], model: FormModel) -> list[float]:
    """The chance that each is part of a letterhead or signature, which no long one is."""
    short = [p.text for p in paragraphs if len(p.text.split()) <= _LONGEST_FORMALITY]
    found = dict(zip(short, model.parts(short), strict=True))
    return [found[p.text].frame if p.text in found else 0 for p in paragraphs]


def _sentences(text: str, model: FormModel) -> tuple[tuple[str, float], ...]:
    sentences = _SENTENCE_END.split(text)
    parts = model.parts([sentence[:LONGEST_READ] for sentence in sentences])
    return tuple((s, 1 - part.view) for s, part in zip(sentences, parts, strict=True))


def _is_body(text: str) -> bool:
    return len(text.split()) > _LONGEST_FORMALITY or (text[-1] in ".?!" and text.count(" ") > 3)


def _is_an_address(text: str) -> bool:
    return cell_type(text) not in (CellType.TEXT, CellType.NUMBER)


def _split(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """An address has a line for each part, and a question may share a paragraph with its answer."""
    for text, stands_out in paragraphs:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if len(lines) > 1 and all(len(line) < 55 or ": " in line[:20] for line in lines[:-1]):
            yield from (Paragraph(line, stands_out) for line in lines[:-1])
            text = lines[-1]
        asked, mark, answer = text.partition("?")
        is_joined = _NUMBER.match(text) or answer.startswith("\n")
        if (
            is_joined
            and len(asked) < _LONGEST_QUESTION
            and answer.strip()[:1].isalpha()
            and "?" not in answer[:80]
        ):
            yield from (Paragraph(asked + mark, stands_out=True), Paragraph(answer.strip()))
        else:
            yield Paragraph(text.lstrip("# "), stands_out or text.startswith("#"))


def _without_details(
    paragraphs: list[Paragraph], letter: Letter, model: FormModel
) -> Iterator[Paragraph]:
    """A detail follows its label after a colon, or in the next cell or paragraph."""
    taken = -1
    for place, paragraph in enumerate(paragraphs):
        if place == taken:
            continue
        label, colon, value = (part.strip() for part in paragraph.text.partition(":"))
        following = paragraphs[place + 1 : place + 2]
        is_apart = not value and following and not following[0].stands_out
        value = following[0].text if is_apart else value
        is_label = colon or paragraph.stands_out or label.endswith("?")
        if is_label and len(value) < _LONGEST_DETAIL and _labels_a_detail(label, value, model):
            letter.details[label] = "" if _PLACEHOLDER.fullmatch(value) else value
            taken = place + 1 if is_apart else taken
        else:
            yield paragraph


def _labels_a_detail(label: str, value: str, model: FormModel) -> bool:
    """Whether it asks who the author is, or whether they may be published."""
    is_short = label.count(" ") < 6
    if not label or len(label) > _LONGEST_DETAIL or _NUMBER.fullmatch(label):
        return False
    if is_short and author_role(label):
        return True
    uses = judge_uses(model, label, Counter(filter(None, [value])))
    is_brief = value.count(" ") < 10
    return is_brief and (uses.permission > SURE or (is_short and uses.private > SURE))


def _passage(paragraph: Paragraph) -> Passage:
    text, stands_out = paragraph
    led, mentioned = _NUMBER.match(text), _MENTION.search(text[:60])
    if led and (led["named"] or not mentioned):
        words = text[led.end() :].strip(" *")
        return Passage(text, words, int(led["n"] or led["bare"]), bool(led["named"]), stands_out)
    if mentioned:
        return Passage(text, text, int(mentioned[1]), True, stands_out)
    return Passage(text, text, None, False, stands_out)
