"""What the reader learns from: tags, names, wishes, empty remarks, refusals, tone and questions."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

import torch
from coded_examples import written_surveys
from teacher import PIPELINES
from texts import WRITTEN, blocks, labelled, lines, rows
from torch.nn import functional

from reportgen.language import reader_outputs as out
from reportgen.language.identification import language_of
from reportgen.language.networks.downloads import MULTILINGUAL, Model
from reportgen.language.networks.pieces import pieces_of
from reportgen.language.networks.weights import LONGEST
from reportgen.language.tokens import split_tokens
from reportgen.language.words import MASKS, fold

_SLOTS = {"place": "place", "org": "organisation", "product": "thing", "mask": "", "word": ""}
_TOKEN_WEIGHTS = {"TAG": 0.3, "NAME": 2, "WISH": 0.7, "EMPTY": 0.4, "REFUSAL": 2}
_WORST_WEIGHT = 0.7  # of the piece that most looks like a refusal, in a text that has none
_TEXT_WEIGHTS = {"TONE": 1.5, "MIXED": 0.4, "ASK": 1}
_CHOICE = re.compile(r"<([^<>]*)>")
_DRAWN = ("refusal", "lookalike", "nameless")  # the kinds of line that may have choices
_DRAWS = 10  # of a line with choices, in each pass
_SURVEY_REMARKS = 2500  # the most of one language's written surveys that are read in a pass
# The kinds of line that list words such as "she" and "the town", and what may take their place.
_STAND_INS = {
    "somebody": ["first", "first", "last", "full", "full"],
    "somewhere": ["place", "place", "org"],
    "something": ["product", "word"],
}
_PREVAILING = {  # the tone of a line that does two things
    "complaint+wish": "negative",
    "praise+wish": "positive",
    "mixed+negative": "negative",
    "mixed+positive": "positive",
}
_UNKNOWN = -100  # a label that the loss skips
_PERSON = out.NAMED.index("person")
_NO_PERSON = len(out.NAMED)  # the label of a word that may be any kind of name but a person's


@dataclass(frozen=True)
class Text:
    """A text with what is known of it. Labels of parts are (start, end, label)."""

    text: str
    whole: dict[str, int] = field(default_factory=dict)
    parts: dict[str, list[tuple[int, int, int]]] = field(default_factory=dict)
    language: str = "en"
    nameless: bool = True  # it has no person in it but those in `parts`
    taught: bool = True  # the teacher is slow, so it tags only some of the texts


@dataclass(frozen=True)
class Example:
    pieces: list[int]
    whole: dict[str, int]
    parts: dict[str, list[tuple[int, int]]]  # output -> (piece, label)


def passes(
    data: Path, teach: Callable, base: Model, count: int, seed: int, without: str = ""
) -> list[list[Example]]:
    """The examples of each pass. The tone file called `without` plays no part."""
    draw = random.Random(seed)
    codes = ["en"]
    if base is MULTILINGUAL:
        codes = [path.stem[-2:] for path in sorted(WRITTEN.glob("reader_??.txt"))]
    public = [
        Text(
            row["text"], {"TONE": out.TONES.index(row["label"])}, nameless=False, taught=n % 2 == 0
        )
        for path in sorted(data.glob("sentiment/*.csv"))
        if path.stem != without
        for n, row in enumerate(rows(path))
        if n % 10 != 9  # benchmarks/sentiment.py scores these
    ]
    plain, others = _plain(data), [code for code in codes if code != "en"]
    surveys = _survey_remarks(codes)
    made = []
    for _ in range(count):
        written = [text for code in codes for text in _written(code, draw)]
        english = [*draw.sample(plain["en"], len(plain["en"]) // 2)]
        english += draw.sample(public, len(public) * 2 // 3)
        english += draw.sample(surveys["en"], _SURVEY_REMARKS)
        # The multilingual model costs twice as much to train, so it sees less of the English.
        if base is MULTILINGUAL:
            english = draw.sample(english, len(english) // 3)
        foreign = [text for code in others for text in (*plain[code], *surveys[code])]
        made.append([*written, *(_with_a_name(text, draw) for text in (*english, *foreign))])
    taught = {
        code: teach(
            {t.text for each in made for t in each if t.taught and t.language == code}, code
        )
        for code in codes
        if code in PIPELINES
    }

    def tags(text: Text) -> list[list[str]] | None:
        return taught.get(text.language, {}).get(text.text) if text.taught else None

    return [[_example(text, tags(text), base, draw) for text in texts] for texts in made]


def loss(outputs: torch.Tensor, batch: list[Example]) -> torch.Tensor:
    """Each example counts alike for an output, however many of its pieces have a label."""
    total = outputs.sum() * 0
    for name, weight in _TOKEN_WEIGHTS.items():
        found = [
            (row, piece, label, len(labels) ** -(0.5 if name in ("NAME", "TAG") else 1))
            for row, example in enumerate(batch)
            for labels in [example.parts.get(name, ())]
            for piece, label in labels
        ]
        if found:
            texts, pieces, labels, shares = map(torch.tensor, zip(*found, strict=True))
            logs = outputs[texts, pieces, getattr(out, name)].log_softmax(dim=1)
            if name == "NAME":
                others = [kind for kind in range(_NO_PERSON) if kind != _PERSON]
                logs = torch.hstack([logs, logs[:, others].logsumexp(dim=1, keepdim=True)])
            costs = functional.nll_loss(logs, labels, reduction="none")
            total = total + weight * (costs * shares).sum()
            if name == "REFUSAL":
                total = total + _WORST_WEIGHT * _worst_false_alarms(costs, texts, labels)
    lengths = torch.tensor([len(example.pieces) for example in batch])
    is_piece = torch.arange(outputs.shape[1]) < lengths[:, None]
    means = (outputs * is_piece[..., None]).sum(dim=1) / lengths[:, None]
    for name, weight in _TEXT_WEIGHTS.items():
        labels = torch.tensor([int(example.whole.get(name, _UNKNOWN)) for example in batch])
        scores = means[:, getattr(out, name)]
        total = total + weight * functional.cross_entropy(scores, labels, reduction="sum")
    return total / 32


def _worst_false_alarms(
    costs: torch.Tensor, texts: torch.Tensor, labels: torch.Tensor
) -> torch.Tensor:
    """A few words are enough to hold a whole letter back, and a mean would hardly notice them."""
    nothing = torch.zeros(int(texts.max()) + 1)
    refuses = nothing.scatter_reduce(0, texts, labels.float(), "amax")
    return (nothing.scatter_reduce(0, texts, costs, "amax") * (1 - refuses)).sum()


def _survey_remarks(codes: Sequence[str]) -> dict[str, list[Text]]:
    """The written surveys, by language. They name nobody and refuse nothing."""
    found = {code: [] for code in codes}
    for question in written_surveys():
        texts = [remark.text for remark in question.remarks]
        if (code := language_of(texts[:30])) in found:
            found[code] += [Text(text, language=code, taught=False) for text in texts]
    return found


def _plain(data: Path) -> dict[str, list[Text]]:
    """Texts that teach only tags and names, by language."""
    written = [text for block in blocks("key_points_*.txt") for _, text in block]
    plain = defaultdict(list, en=[Text(text) for text in written[::2]])
    plain["en"] += [
        Text(row["text"], nameless=False)
        for pattern in ("topics/argkp*.csv", "topics/*[gc]_small.csv")
        for path in sorted(data.glob(pattern))
        for row in rows(path)
    ]
    for row in rows(data / "uncoded.csv"):
        code = row["language"]
        plain[code].append(Text(row["text"], language=code, nameless=code != "en"))
    return plain


def _written(code: str, draw: random.Random) -> Iterator[Text]:
    """One language's model-written texts, and a fresh draw of those that are put together."""
    by_label = defaultdict(list)
    for label, text in labelled(f"reader_{code}.txt") + (
        _more_english(draw) if code == "en" else []
    ):
        for _ in range(_DRAWS if _CHOICE.search(text) and label in _DRAWN else 1):
            drawn = _CHOICE.sub(lambda found: draw.choice(found[1].split("/")), text)
            by_label[label].append(drawn if label in _DRAWN else text)
    frames, nameless = by_label.pop("frame"), by_label.pop("nameless", [])
    refusals, lookalikes = by_label.pop("refusal"), by_label.pop("lookalike")
    questions, answers = [], []
    for label, texts in by_label.items():
        if label.startswith("ask "):
            asks = {"ASK": out.ASKS.index(label.removeprefix("ask "))}
            questions += [Text(text, asks) for text in texts]
        elif label not in _STAND_INS:
            answers += [_answer(label, text) for text in texts]
    for text in (
        *answers,
        *questions,
        *map(Text, nameless),
        *_joined(answers, draw),
        *_bare_things(len(answers) // 6, draw),
        *_filled(frames, answers, draw),
        *_among_answers(refusals, True, answers, draw),
        *_among_answers(lookalikes, False, answers, draw),
    ):
        yield replace(text, language=code)


def _more_english(draw: random.Random) -> list[tuple[str, str]]:
    """English has so many texts that most of them have a file for each kind."""
    proposals = [
        draw.choice([text for mark, text in block if mark == "?"])
        for block in blocks("sides_[1-4].txt")
    ]
    return [
        *labelled("tone.txt"),
        *((f"ask {kind}", text) for kind, text in labelled("questions.txt")),
        *(("ask proposal", text) for text in proposals),
        *(("frame", text) for text in lines("name_frames.txt")),
        *(("nameless", text) for text in lines("no_names.txt") + lines("no_names_2.txt")),
    ]


def _answer(label: str, text: str) -> Text:
    first, bar, _ = text.partition(" | ")
    text = text.replace(" | ", " ")
    tone = _PREVAILING.get(label, label)
    whole = {
        "TONE": out.TONES.index(tone) if tone in out.TONES else 1,
        "MIXED": label.startswith("mixed"),
    }
    cut = len(first) if bar else 0 if label == "wish" else len(text)
    parts = {
        "WISH": [(0, cut, 0), (cut, len(text), 1)],
        "EMPTY": [(0, len(text), label == "empty")],
    }
    return Text(text, whole, parts)


def _bare_things(count: int, draw: random.Random) -> Iterator[Text]:
    """A lone name of a thing is an answer, though it is as short and strange as "asdf"."""
    for kind in draw.choices(["product", "word", "place"], [3, 1, 1], k=count):
        text = _filler(kind, draw) + draw.choice(["", "", "", "", "2", "3"])
        parts = {"WISH": [(0, len(text), 0)], "EMPTY": [(0, len(text), 0)]}
        yield Text(text, parts=parts, taught=False)


def _join(texts: Sequence[Text], draw: random.Random) -> Text:
    joined, parts = "", defaultdict(list)
    for each in texts:
        for name, spans in each.parts.items():
            parts[name] += [(a + len(joined), b + len(joined), label) for a, b, label in spans]
        runs_on = joined.endswith((", ", ": ")) and "NAME" not in each.parts and draw.random() < 0.7
        joined += each.text[0].lower() + each.text[1:] if runs_on else each.text
        joined += " " if each.text[-1] in ".!?:," else draw.choice([". ", ", "])
    return Text(joined.rstrip(" ,"), parts=dict(parts), taught=False)


def _joined(answers: list[Text], draw: random.Random) -> Iterator[Text]:
    """Answers of two or three sentences, whose labels follow from those of their parts."""
    for _ in range(len(answers) // 3):
        chosen, tones = draw.sample(answers, draw.choice([2, 2, 3])), set()
        for answer in chosen:
            tones |= {0, 2} if answer.whole["MIXED"] else {answer.whole["TONE"]} - {1}
        tone = min(tones) if len(tones) == 1 else 1
        yield replace(_join(chosen, draw), whole={"TONE": tone, "MIXED": len(tones) == 2})


def _among_answers(
    sentences: list[str], refuses: bool, answers: list[Text], draw: random.Random
) -> Iterator[Text]:
    """Each sentence alone, and before, between or after the sentences of an answer or a letter.

    Where only a part of a sentence refuses, it stands between stars.
    """
    for marked in sentences:
        sentence = marked.replace("*", "")
        start, end = (marked.find("*"), marked.rfind("*") - 1) if "*" in marked else (0, None)
        alone = Text(sentence, parts={"REFUSAL": [(start, end or len(sentence), refuses)]})
        yield replace(alone, taught=False)
        for count in (1, draw.choice([1, 2, 3, 6])) if refuses else [draw.choice([1, 1, 2, 5])]:
            chosen = draw.sample(answers, count)
            if sentence[-1] == ".":
                alone = replace(alone, text=sentence[:-1] + draw.choice("...,:"))
            chosen.insert(draw.randint(0, count), alone)
            yield _join(chosen, draw)


def _filled(frames: list[str], answers: list[Text], draw: random.Random) -> Iterator[Text]:
    """The frames, with invented people, real places and products, and rare words in their slots."""
    for number, frame in enumerate(frames * 4):
        text, named = "", []
        for place, piece in enumerate(re.split(r"\{(\w+)\}", frame)):
            if place % 2:
                kind = _varied(piece, draw)
                piece, label = _filler(kind, draw), out.NAMED.index(_SLOTS.get(kind, "person"))
                if text and draw.random() < 0.06:
                    piece = piece.lower()
                elif not text and draw.random() < 0.7:
                    piece = piece[0].upper() + piece[1:]
                named.append((len(text), len(text) + len(piece), label))
            text += piece
        filled = Text(text, parts={"NAME": named}, taught=number < len(frames) // 8)
        if number >= 3 * len(frames):
            filled = _join(draw.sample([filled, draw.choice(answers)], 2), draw)
        yield filled


def _varied(slot: str, draw: random.Random) -> str:
    """A person's slot may get a whole name, or a mask."""
    if slot in _SLOTS:
        return slot
    return draw.choices([slot, "full" if slot == "first" else slot, "mask"], [80, 16, 4])[0]


def _with_a_name(given: Text, draw: random.Random) -> Text:
    """With a name for its "she" or "the town", as the frames alone would be learnt by heart."""
    found = list(_stand_ins(given.language).finditer(given.text))
    if not found or (given.taught and draw.random() < 0.7):
        return given
    stand_in = draw.choice(found)
    kind = draw.choice(_STAND_INS[stand_in.lastgroup])
    name, start = _filler(kind, draw), stand_in.start()
    text = given.text[:start] + name + given.text[stand_in.end() :]
    capitals = () if given.nameless else re.finditer(r"\b[A-Z]\w+", text)
    spans = [(*word.span(), _UNKNOWN) for word in capitals]
    spans.append((start, start + len(name), out.NAMED.index(_SLOTS.get(kind, "person"))))
    return replace(given, text=text, parts={"NAME": spans}, taught=False)


@cache
def _stand_ins(code: str) -> re.Pattern[str]:
    listed = defaultdict(list)
    for label, text in labelled(f"reader_{code}.txt"):
        listed[label].append(text)
    groups = [f"(?P<{kind}>{'|'.join(listed[kind])})" for kind in _STAND_INS if listed[kind]]
    return re.compile(rf"\b(?:{'|'.join(groups)})\b(?!['’])", re.IGNORECASE)


def _filler(kind: str, draw: random.Random) -> str:
    """Some are spliced from two, so that they cannot be learnt by heart."""
    if kind == "full":
        return f"{_filler('first', draw)} {_filler('last', draw)}"
    one, other = draw.choice(_fillers()[kind]), draw.choice(_fillers()[kind])
    is_spliced = draw.random() < {"org": 0, "place": 0.15}.get(kind, 0.3)
    if is_spliced and (one + other).isalpha():
        return one[: len(one) // 2 + 1] + other[len(other) // 2 :]
    return one


@cache
def _fillers() -> dict[str, list[str]]:
    fillers = defaultdict(list, mask=[*MASKS, *["[name]"] * 9])
    for kind, values in labelled("name_fillers.txt"):
        fillers[kind] += values.split(", ")
    return fillers


def _example(
    given: Text, taught: list[list[str]] | None, base: Model, draw: random.Random
) -> Example:
    words = split_tokens(given.text, given.language)
    each = {"REFUSAL": [0] * len(words)}
    if taught:
        each["TAG"] = [_tag(tag, word.text) for (tag, _), word in zip(taught, words, strict=True)]
        each["NAME"] = [_named(given, tag, kind) for tag, kind in taught]
    elif given.nameless or "NAME" in given.parts:
        each["NAME"] = [_NO_PERSON] * len(words)
    for name, spans in given.parts.items():
        labels = each.setdefault(name, [_UNKNOWN] * len(words))
        for start, end, label in spans:
            for place in (n for n, word in enumerate(words) if start <= word.start < end):
                labels[place] = int(label)
    encode = pieces_of(base)
    pieces, places = encode.aligned(_retyped(given, len(words), draw), given.language)
    parts = {
        name: [
            (place + 1, label)
            for place, label in zip(places, labels, strict=True)
            if place < LONGEST - 2 and label != _UNKNOWN
        ]
        for name, labels in each.items()
    }
    return Example([encode.opening, *pieces[: LONGEST - 2], encode.closing], given.whole, parts)


def _tag(tag: str, word: str) -> int:
    if word in MASKS:
        return out.TAGS.index("X")
    if not any(map(str.isalnum, word)) and not tag.startswith(("CCONJ", "PART")):
        return out.TAGS.index("PUNCT")
    return next((out.TAGS.index(t) for t in (tag, tag.partition(" ")[0]) if t in out.TAGS), 0)


def _named(given: Text, tag: str, kind: str) -> int:
    # The small teachers of the other languages take many a word with a capital for a name.
    if given.language != "en" and (kind == "person" or not tag.startswith("PROPN")):
        return 0
    return out.NAMED.index("thing" if given.nameless and kind == "person" else kind)


def _retyped(given: Text, tokens: int, draw: random.Random) -> str:
    """Now and then with a slip, in other capitals or with no accents, as people type."""
    styles = {
        str: 70,
        str.lower: 28 if "NAME" in given.parts else 14,
        fold: 4,
        str.upper: 3,
        _titled: 3,
        partial(_stressed, draw=draw): 6,
    }
    [style] = draw.choices(list(styles), styles.values())
    has_a_slip = draw.random() < (0.25 if given.nameless and "NAME" not in given.parts else 0.1)
    text = style(_mistyped(given.text, draw) if has_a_slip else given.text)
    hopeless = "NAME" in given.parts and tokens < 3  # "will", with nothing round it
    return given.text if hopeless or len(split_tokens(text, given.language)) != tokens else text


def _mistyped(text: str, draw: random.Random) -> str:
    """With a letter dropped, doubled, changed or swapped: an odd spelling is not a name."""
    if not (places := [found.start() for found in re.finditer("(?<=[A-Za-z])(?=[a-z]{4})", text)]):
        return text
    at = draw.choice(places)
    one, following = text[at : at + 2]
    slips = [
        following,
        following + one,
        one + one + following,
        draw.choice("aeiourstnw") + following,
    ]
    return text[:at] + draw.choice(slips) + text[at + 2 :]


def _titled(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split())


def _stressed(text: str, draw: random.Random) -> str:
    """With one word in capitals, which makes it neither a name nor an acronym."""
    words = text.split(" ")
    place = draw.randrange(len(words))
    return " ".join([*words[:place], words[place].upper(), *words[place + 1 :]])
