"""Recognise a question, and its options, when a later wave words them a little differently.

A word that adds to the meaning, or takes another's place, makes another question. Such a pair is
pointed out, never joined.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from typing import TypeVar

from reportgen.intake.notes import Note
from reportgen.intake.questions.agenda import Agenda, Item, Placed
from reportgen.intake.questions.form import Form
from reportgen.intake.questions.kinds import judge_kind
from reportgen.language.forms.form_model import FormModel
from reportgen.language.forms.wordings import gist, is_a_slip, undated

Worded = TypeVar("Worded", Item, str)

_EXPLANATION = re.compile(r" -+ | – | \(")
_ALIKE = 0.7  # the share of words that a pair has in common, if it is worth pointing out


def match_questions(
    forms: dict[Form, Placed], agenda: Agenda, model: FormModel
) -> tuple[dict[Form, Placed], list[Note]]:
    """The forms, with each question as the first wave put it, or as the project declares it."""
    if len({form.wave for form in forms} - {""}) < 2:
        return forms, []
    waves: defaultdict[Item, set[str]] = defaultdict(set)
    answers: defaultdict[Item, Counter[str]] = defaultdict(Counter)
    for form, placed in forms.items():
        for item in placed.values():
            waves[item].add(form.wave)
        for row in form.rows:
            for cell in row.cells:
                answers[placed[row.session, cell.asked]][cell.text] += 1
    items = {item: waves[item] for item in agenda.items.values() if item.prompt.text}
    usual = _usual_spellings(items)

    def as_put(item: Item) -> Hashable:
        kind = (item.spec and item.spec.kind) or item.prompt.kind
        kind = kind or judge_kind(item.prompt, answers[item], model).kind
        words = undated(tuple(usual.get(word, word) for word in gist(item.prompt.text)))
        return item.session, kind == "open", words

    same: dict[Item, Item] = {}
    for key in (lambda item: gist(item.reworded or item.prompt.text), as_put):
        for first, later in _pairs(items, key):
            if not later.spec:
                agenda.absorb(first, later)
                items[first] = items[first] | items.pop(later)
                answers[first] += answers[later]
                same = {old: first if new is later else new for old, new in same.items()}
                same[later] = first
    matched = {
        form: {k: same.get(i, i) for k, i in placed.items()} for form, placed in forms.items()
    }
    return matched, list(_say_what_matched(items, {form.wave for form in forms} - {""}))


def match_options(
    waves: Sequence[Set[str]], model: FormModel, declared: Sequence[str] = ()
) -> dict[str, str]:
    """Options that a later wave rewords, each with its declared or first wording."""
    if len(waves) < 2:
        return {}
    options = dict.fromkeys([*declared, *(option for wave in waves for option in sorted(wave))])
    given = {o: {str(n) for n, wave in enumerate(waves) if o in wave} for o in options}
    pairs = _pairs(given, lambda option: gist(_unexplained(option, model)))
    return {later: first for first, later in pairs if later not in declared}


def _unexplained(option: str, model: FormModel) -> str:
    """A step without what explains it, as in "Weekly -- about once a week"."""
    step = _EXPLANATION.split(option)[0]
    return step if step != option and model.meaning(step).sort == "step" else option


def _pairs(
    waves: Mapping[Worded, Set[str]], key: Callable[[Worded], Hashable]
) -> list[tuple[Worded, Worded]]:
    """Each with the first that has its key, unless some wave has two that have it."""
    alike: defaultdict[Hashable, list[Worded]] = defaultdict(list)
    for worded in waves:
        alike[key(worded)].append(worded)
    return [
        (found[0], later)
        for found in alike.values()
        if len({w for one in found for w in waves[one]}) == sum(len(waves[one]) for one in found)
        for later in found[1:]
    ]


def _usual_spellings(items: Mapping[Item, Set[str]]) -> dict[str, str]:
    """A word that one wording alone has may be a slip that another wave corrected."""
    uses = Counter(word for item in items for word in set(gist(item.prompt.text)))
    by_start: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted(uses):
        by_start[word[0]].append(word)
    slips = (
        (word, meant)
        for word in sorted(uses)
        for meant in by_start[word[0]]
        if uses[word] == 1 and len(meant) > 6 and is_a_slip(word, meant)
    )
    usual: dict[str, str] = {}
    for word, meant in slips:
        if meant not in usual:
            usual[word] = meant
    return usual


def _say_what_matched(items: Mapping[Item, Set[str]], waves: set[str]) -> Iterator[Note]:
    always = sum(waves <= asked for asked in items.values())
    once = {item: asked for item, asked in items.items() if len(asked - {""}) == 1}
    yield Note(f"Questions asked in every wave: {always}. In one only: {len(once)}.")
    joined = [(item, other) for item in items for other in item.absorbed]
    if joined:
        remedy = "To keep two apart, list both under `sessions`."
        yield Note(f"Taken for the same question in two waves. {remedy}{_lines(joined, '=')}")
    words = {item: set(gist(item.prompt.text)) for item in once}

    def likeness(a: Item, b: Item) -> float:
        return 2 * len(words[a] & words[b]) / (len(words[a]) + len(words[b]))

    near = []
    for place, item in enumerate(once):
        others = [other for other in list(once)[place + 1 :] if once[other] != once[item]]
        best = max(others, key=lambda other: likeness(item, other), default=None)
        if best and likeness(item, best) >= _ALIKE:
            near.append((item, best))
    if near:
        remedy = "To join two, give them the same text under `questions`."
        yield Note(f"Alike, but kept as different questions. {remedy}{_lines(near, '≠')}")


def _lines(pairs: list[tuple[Item, Item]], sign: str) -> str:
    return "".join(
        f'\n  {a.id} "{a.prompt.text}"\n  {sign} {b.id} "{b.prompt.text}"' for a, b in pairs
    )
