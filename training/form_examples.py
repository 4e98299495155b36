"""The examples that `train_forms.py` learns from: headings, answers, and columns of answers."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import written_examples as written
from written_examples import Example, capitalised

_HEADINGS = {  # each file, and how many fillings of a frame one pass draws
    "headings_english.txt": 5,
    "headings_other_languages.txt": 3,
    "headings_more.txt": 4,
    "consent.txt": 5,
    "headings_by_setting.txt": 6,
    "headings_european.txt": 4,
    "headings_look_alike.txt": 7,
}
_ENDINGS = (
    *("(optional)", "(required)", "(if applicable)", "(facultatif)", "(freiwillig)", "*"),
    *("Please answer as best you can.", "There are no right or wrong answers.", "- Response"),
    "This helps us to understand the results.",
)
_OPENINGS = (
    *("Please tell us:", "Section A -", "Finally,", "Part 2:", "Before you go:", "Last page -"),
    *("Thanks!", "Nearly done.", "The council is reviewing its services this year.", "Survey:"),
)
_ALL_THAT_APPLY = ("Select all that apply.", "(tick all that apply)", "Choose up to three.")
_CODES = (
    *("Q#", "q#", "Q#_#", "q#a", "V#", "G0#Q0#", "A#", "Column #", "var#", "t#", "Item #"),
    *("Question #", "Field #", "col_#", "Answer #", "X#", "SQ00#", "Frage #", "F#", "P#", "#"),
)
_LETTERED = ("{}", "item_{}", "var_{}", "q_{}", "Column {}", "Row {}", "field_{}", "opt_{}")
_OCCASIONS = ("Day #", "Session #", "Week #", "Table #", "Round #", "Morning", "Afternoon")
_VAGUE = ("Please choose", "Select one", "Answer", "And?", "Field", "Options", "Misc", "Untitled")
_LABELS = (
    *("Location", "Time", "Date", "Language", "Organisation", "Education", "Duration", "Team"),
    *("Privacy", "Data protection", "Confidentiality", "Publications", "Health", "Income"),
    *("Employment", "Teacher", "Facilitator", "Trainer", "Line manager", "Contact", "Salary"),
)
_USUAL = {
    "yes": ("Yes", "Y", "Ja", "Oui", "Sí", "Sim"),
    "no": ("No", "N", "Nein", "Non", "Não", "Nee", "Nope", "No thanks"),
    "maybe": ("Maybe", "Partly", "It depends"),
    "beside": ("Don't know", "Not sure", "Not applicable", "N/A", "No opinion", "Not Answered"),
    "other": ("Other", "Sonstiges", "Autre", "Otro"),
}
_NARROWER = ("sensitive", "other", "detail", "capacity")
_SIZES = (1, 2, 3, 4, 5, 6, 6, 8, 10, 12, 12, 15, 20, 30, 50, 100, 300)


class Pairing(NamedTuple):
    label: str  # of a heading
    kind: str  # of the answers beneath it, as `Answers.column` takes it
    use: str
    often: float


def pairings() -> list[Pairing]:
    lines = written.lines_of("pairings.txt")
    entries = ((label, *entry.split()) for label, line, _ in lines for entry in line.split(" | "))
    return [Pairing(label, kind, use, float(often)) for label, kind, use, often in entries]


def real_answers(data: Path, draw: random.Random) -> list[list[str]]:
    """What people typed, question by question."""
    asked = defaultdict(list)
    for path in sorted([*data.glob("workshops/*.csv"), *data.glob("coded_languages/*.csv")]):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                asked[path, row["question"]].append(row["text"].strip())
    return [draw.sample(its, min(300, len(its))) for its in asked.values() if len(its) > 50]


def headings(draw: random.Random) -> list[Example]:
    """Each call fills the frames and dresses the headings anew."""
    found = [e for name, most in _HEADINGS.items() for e in written.examples(name, draw, most)]
    for line in (written.WRITTEN / "questions.txt").read_text(encoding="utf-8").splitlines():
        kind, _, text = line.partition("\t")
        if kind in ("praise", "criticism", "ideas", "proposal") and draw.random() < 0.5:
            found.append(Example(text, "one" if kind == "proposal" else "open", text))
    # Where files disagree, the narrower label holds.
    narrower = {e.text.casefold(): e.label for e in found if e.label in _NARROWER}
    found = [
        Example(capitalised(text), narrower.get(text.casefold(), label), source)
        for text, label, source in found
    ]
    found = [e._replace(label="one") if e.label == "yes_or_no" else e for e in found]
    rows = [e.text for e in found if e.label == "score" and e.text.count(" ") < 3]
    grids = [e.text for e in found if e.label == "score" and "follow" in e.text]
    found = [_dressed(e, rows, grids, draw) if draw.random() < 0.35 else e for e in found]
    codes = [re.sub("#", lambda _: str(draw.randint(1, 14)), code) for code in _CODES * 6]
    codes += [
        code.format("".join(draw.choices(ascii_lowercase, k=draw.choice((1, 1, 2)))))
        for code in _LETTERED * 8
    ]
    found += [Example(text, "code", "") for text in (*codes, *_VAGUE)]
    return found + [Example(text, "label", "") for text in _LABELS]


def _dressed(example: Example, rows: list[str], grids: list[str], draw: random.Random) -> Example:
    """With the words that forms put round a question, or as people and tools spell it."""
    text, label, _ = example
    is_short, joint = text.count(" ") < 3, draw.choice(("{} [{}]", "{} - {}", "{}: {}"))
    dressed = [
        (f"{text} {draw.choice(_ENDINGS)}", label),
        (f"{draw.choice(_OPENINGS)} {text}", label),
        (text.rstrip("? ").lstrip("¿"), label),
        (text.lower(), label),
    ]
    if is_short:
        dressed.append((text.lower().rstrip("?").replace(" ", "_"), label))
    if is_short and label in ("trait", "admin") and "?" not in text:
        dressed.append((text, "label"))
    if label in ("open", "score", "things"):
        occasion = draw.choice(_OCCASIONS).replace("#", str(draw.randint(1, 4)))
        dressed += [(joint.format(*pair), label) for pair in ((text, occasion), (occasion, text))]
    if label in ("one", "score") and not is_short:
        dressed.append((joint.format(text, draw.choice(rows)), label))
    if label in ("one", "score", "sensitive") and "?" not in text:
        dressed.append((joint.format(draw.choice(grids), text), label))
    if label in ("trait", "name", "sensitive"):
        dressed.append((joint.format(draw.choice(("About you", "Your details")), text), label))
    if label in ("open", "one") and text.startswith(("Wh", "How do")):
        dressed.append((f"{text} {draw.choice(_ALL_THAT_APPLY)}", "many"))
    text, label = draw.choice(dressed)
    return example._replace(text=text, label=label)


class Answers:
    """Single answers with their sorts, and whole columns drawn from them."""

    def __init__(self, data: Path, draw: random.Random) -> None:
        self._draw = draw
        self._lists, self._real = written.answer_lists(), real_answers(data, draw)
        self.scales = list(written.scales(draw))
        self._steps = {step for scale in self.scales for step in scale.steps} | {"Yes", "Sí", "Да"}
        self.written = list(written.examples("answers.txt", draw, 25))
        self._by_label = defaultdict(list)
        for text, label, _ in self.written:
            self._by_label[label].append(text)
        names = written.names()
        firsts, lasts = (draw.sample(names[kind], 300) for kind in ("first", "last"))
        whole = [f"{first} {last}" for first, last in zip(firsts, lasts, strict=True)]
        turned = [f"{last}, {first}" for first, last in zip(firsts[:60], lasts, strict=False)]
        self._names = [whole, whole, firsts, lasts, turned, [name.lower() for name in whole[:80]]]
        self._names += self._lists["names"]
        texts = (text for its in self._real for text in its)
        words = Counter(word for text in texts for word in re.findall(r"\b[a-z]{4,}\b", text))
        self._words = [word.capitalize() for word, _ in words.most_common(2000)]
        self._things = [names[kind] for kind in ("place", "org", "product")]

    def sorted_answers(self) -> list[Example]:
        sorts = {"unsettled": "maybe", "admin": "bookkeeping"}
        found = [
            example._replace(label=sorts.get(example.label, example.label))
            for example in self.written
            if example.label not in ("frame", "aside", "view")
        ]
        found += [Example(step, "step", s.source) for s in self.scales for step in s.steps]
        plain = [*self._lists["options"], *self._lists["typed"], *self._lists["capacity"]]
        for label, lists in (
            ("trait", self._lists["trait"]),
            ("name", self._names),
            ("plain", plain),
            ("plain", [self._some(its, 60, 60) for its in (*self._real, *self._things)]),
            ("plain", [self._some(self._words, 200, 200)]),
        ):
            found += [Example(text, label, text) for its in lists for text in its]
        first = {example.text.casefold(): example.label for example in reversed(found)}
        return list(dict.fromkeys(e for e in found if first[e.text.casefold()] == e.label))

    def usual_answers(self) -> list[Example]:
        """The few that nearly every form offers, which the network must not mistake."""
        found = [Example(text, sort, "") for sort, texts in _USUAL.items() for text in texts]
        return found * 4

    def letter_parts(self) -> list[Example]:
        found = [
            example
            for name in ("answers.txt", "letters.txt")
            for example in written.examples(name, self._draw, 5)
            if example.label in ("frame", "aside", "view")
        ]
        found += [Example(name, "frame", name) for name in self._some(self._names[0], 40, 40)]
        views = [text for its in self._real for text in self._some(its, 14, 14)]
        views += [text for its in self._lists["typed"] for text in self._some(its, 3, 3)]
        views += [self._draw.choice(scale.steps) for scale in self.scales[::60]]
        views += self._some(self._by_label["yes"] + self._by_label["no"], 30, 30)
        return found + [Example(text[:200], "view", text) for text in views]

    def column(self, kind: str) -> Counter[str]:
        make: Callable[[int], list[str]] = getattr(self, f"_{kind}_column")
        return Counter(filter(None, map(str.strip, make(self._draw.choice(_SIZES)))))

    def _one(self, label: str) -> str:
        """The first of a list are the usual ones."""
        texts = self._by_label[label]
        return self._draw.choice(texts[:3] if self._draw.random() < 0.5 else texts)

    def _chosen(self, options: list[str], size: int, typed: float = 0) -> list[str]:
        draw = self._draw
        evenness = draw.choice((0.7, 1, 3, 10))
        options = options + [self._one("beside")] * (draw.random() < 0.2)
        picks = draw.choices(
            options, [draw.gammavariate(evenness, 1) + 0.01 for _ in options], k=size
        )
        tail = draw.choice(self._lists["typed"] + self._real)
        return [draw.choice(tail) if draw.random() < typed else pick for pick in picks]

    def _some(self, entries: list[str], least: int, most: int) -> list[str]:
        size = min(len(entries), self._draw.randint(least, most))
        return self._draw.sample(entries, size)

    def _options(self) -> list[str]:
        """A list that is neither a scale nor yes and no."""
        while True:
            options = self._draw.choice(self._lists["options"])
            is_worded = not any(option[0].isdigit() for option in options)
            if is_worded and len(self._steps.intersection(options)) < 2:
                return options

    def _options_column(self, size: int) -> list[str]:
        options = self._options()
        if self._draw.random() < 0.25:
            options = self._some(self._draw.choice([*self._things, self._words]), 3, 7)
        options = options + [self._one("other")] * (self._draw.random() < 0.15)
        return self._chosen(options, max(size, 5), self._draw.choice((0, 0, 0, 0, 0.03, 0.1, 0.2)))

    def _statements_column(self, size: int) -> list[str]:
        """Options that are whole sentences."""
        options = self._some(self._draw.choice(self._real), 3, 5)
        if self._draw.random() < 0.85:
            options = [option.rstrip(".!") for option in options]
        return self._chosen(options, max(size, 30))

    def _scale_column(self, size: int, *, judges: bool) -> list[str]:
        while True:
            steps, sides, _ = self._draw.choice(self.scales)
            if (sides[0] < 3) == judges:
                break
        return self._chosen(self._some(steps, 3, 6), size)

    def _verdicts_column(self, size: int) -> list[str]:
        return self._scale_column(size, judges=True)

    def _amounts_column(self, size: int) -> list[str]:
        ranges = [o for o in self._lists["options"] if sum(a[0].isdigit() for a in o) > 1]
        if self._draw.random() < 0.3:
            return self._chosen(self._draw.choice(ranges), size)
        return self._scale_column(size, judges=False)

    def _pair(self, first: str, second: str, size: int) -> list[str]:
        """The first is given more often."""
        share = self._draw.uniform(0.45, 1)
        return [first if self._draw.random() < share else second for _ in range(size)]

    def _yes_no_column(self, size: int) -> list[str]:
        found = self._pair(self._one("yes"), self._one("no"), size)
        third = self._draw.choice([""] * 6 + ["unsettled", "beside", "yes"])
        return found + [self._one(third)] * (size // 4) if third else found

    def _qualified_column(self, size: int) -> list[str]:
        return self._chosen(self._draw.choice(self._lists["qualified"]), max(size, 6))

    def _no_yes_column(self, size: int) -> list[str]:
        return self._pair(self._one("no"), self._one("yes"), size)

    def _bits_column(self, size: int) -> list[str]:
        return self._pair(*self._draw.sample("01", 2), size)

    def _assent_column(self, size: int) -> list[str]:
        yes, no = self._draw.choice(
            [
                ("I agree", "I do not agree"),
                ("Agree", "Disagree"),
                ("I agree", "I disagree"),
                ("Ich stimme zu", "Ich stimme nicht zu"),
                ("J'accepte", "Je refuse"),
                ("Acepto", "No acepto"),
                ("I agree", "No"),
                ("Concordo", "Não concordo"),
                ("I accept", "I decline"),
            ]
        )
        return self._pair(yes, no, size)

    def _permissions_column(self, size: int) -> list[str]:
        allows, forbids = (
            self._draw.choice(self._by_label[label]) for label in ("allows", "forbids")
        )
        more = self._draw.choice(self._by_label["allows"] + ["Yes", "No"] * 20 + [""] * 100)
        return [*self._pair(allows, forbids, size), forbids, *[more] * (size // 3)]

    def _tick_column(self, size: int) -> list[str]:
        return [self._draw.choice([self._one("yes"), self._one("yes"), "1"])] * size

    def _empty_column(self, _: int) -> list[str]:
        return []

    def _scores_column(self, size: int) -> list[str]:
        low, high = self._draw.choice(((1, 5), (1, 5), (0, 10), (1, 10), (1, 7), (1, 4), (0, 3)))
        steps = [str(step) for step in range(low, high + 1)]
        if self._draw.random() < 0.15:
            steps[0], steps[-1] = f"{low} - Very poor", f"{high} - Excellent"
        elif self._draw.random() < 0.08:
            steps += [f"{step}.5" for step in range(low, high)]
        strays = [self._draw.choice(("99", "-99", "44", "-9"))] * (self._draw.random() < 0.2)
        return self._chosen(steps, size) + strays * (1 + size // 12)

    def _counts_column(self, size: int) -> list[str]:
        low, high = self._draw.choice(((0, 20), (18, 80), (0, 200), (2005, 2040), (100, 5000)))
        return [str(self._draw.randint(low, high)) for _ in range(size)]

    def _birth_years_column(self, size: int) -> list[str]:
        return [str(self._draw.randint(1940, 2008)) for _ in range(max(size, 4))]

    def _timers_column(self, size: int) -> list[str]:
        mean, places = self._draw.choice((2, 3, 4, 6)), self._draw.randint(1, 3)
        return [f"{self._draw.lognormvariate(mean, 0.7):.{places}f}" for _ in range(size)]

    def _weights_column(self, size: int) -> list[str]:
        mean, places = self._draw.uniform(-0.8, 0.3), self._draw.randint(1, 6)
        weights = [f"{self._draw.lognormvariate(mean, 0.4):.{places}f}" for _ in range(size)]
        return self._draw.choices(weights[: self._draw.choice((4, 1000))], k=size)

    def _codes_column(self, size: int) -> list[str]:
        codes = [["A1", "A2", "A3"], ["AO01", "AO02"], list("ABCD"), ["8:00", "12:30", "16:00"]]
        return self._chosen(self._draw.choice(codes), size)

    def _records_column(self, size: int) -> list[str]:
        return self._chosen(
            self._some(self._by_label["admin"], 1, self._draw.choice((1, 3, 20))), size
        )

    def _traits_column(self, size: int) -> list[str]:
        return self._chosen(self._some(self._draw.choice(self._lists["trait"]), 2, 7), max(size, 5))

    def _capacities_column(self, size: int) -> list[str]:
        return self._chosen(self._draw.choice(self._lists["capacity"]), max(size, 5))

    def _names_column(self, size: int) -> list[str]:
        names = self._some(self._draw.choice(self._names), 3, self._draw.choice((4, 300, 300)))
        return self._draw.choices(names, k=max(size, 3))

    def _troubles_column(self, size: int) -> list[str]:
        told = self._draw.choices(self._some(self._by_label["sensitive"], 3, 30), k=max(size, 3))
        return told + [self._draw.choice(("none", "No", "n/a"))] * self._draw.randint(0, size)

    def _things_column(self, size: int) -> list[str]:
        things = self._some(self._draw.choice(self._things), 20, 200)
        return self._draw.choices(things, [1 / (n + 3) for n in range(len(things))], k=size)

    def _typed_column(self, size: int) -> list[str]:
        """A few usual answers, and a tail of others."""
        draw = self._draw
        words = draw.choice(self._lists["typed"] + [self._words] * 6)
        usual = self._some(words, 2, draw.choice((4, 30, 30)))
        rare = draw.choice(self._real)
        picks = draw.choices(usual, [1 / rank for rank in range(1, len(usual) + 1)], k=size)
        tail = max(0.08 * (size > 20), draw.uniform(-0.15, 0.7))
        picks = [draw.choice(rare) if draw.random() < tail else pick for pick in picks]
        return list(map(capitalised, picks)) if draw.random() < 0.3 else picks  # as phones do

    def _prose_column(self, size: int) -> list[str]:
        answers = self._draw.choice(self._real)
        if self._draw.random() < 0.15:  # pasted, or written for a trial run
            return self._draw.choices(self._some(answers, 3, 14), k=min(size, 24))
        return self._some(answers, size, size)

    def _ticks_column(self, size: int) -> list[str]:
        draw, options = self._draw, self._options()
        joint, ending = draw.choice(((", ", ""), (";", ";"), (";", ""), (",", ""), ("|", "")))
        chance, tail = draw.uniform(0.08, 0.6), draw.choice(self._lists["typed"])
        typed, is_shuffled = draw.choice((0, 0, 0.1)), draw.random() < 0.3
        rows = []
        for _ in range(max(size, 5)):
            ticked = [o for o in options if draw.random() < chance] or [draw.choice(options)]
            if is_shuffled:
                draw.shuffle(ticked)
            rows.append(joint.join(ticked + [draw.choice(tail)] * (draw.random() < typed)) + ending)
        return rows

    def _orders_column(self, size: int, places: int = 99) -> list[str]:
        options = self._options()
        joint, ending = self._draw.choice(((";", ";"), (";", ""), (", ", ""), (",", "")))
        return [joint.join(self._some(options, places, places)) + ending for _ in range(size)]

    def _top_three_column(self, size: int) -> list[str]:
        return self._orders_column(size, 3)
