"""The single things that a response says: its sentences, cut between list items and clauses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from reportgen.language.languages import Language
from reportgen.records.entries import Span, Token, token_places

Remark = Sequence[Token]

_COMMAS = frozenset(",，、،")
_JOINING_MARKS = frozenset("&+")
_NOUNS = ("NOUN", "PROPN")


def split_remarks(
    tokens: Sequence[Token], points: Iterable[Span], rules: Language
) -> Iterator[Remark]:
    for point in points:
        for part in _cut([tokens[place] for place in token_places(tokens, *point)], rules):
            if any(not token.stop and token.lemma not in rules.taking_sides for token in part):
                yield part


def is_clause(part: Remark) -> bool:
    """Whether it has a subject and a verb."""
    verb = next((place for place, token in enumerate(part) if token.form == "finite"), 0)
    return any(t.pos in (*_NOUNS, "PRON", "DET") or t.form == "gerund" for t in part[:verb])


def joins(token: Token, rules: Language) -> bool:
    """Whether it may stand between two remarks, as a comma or "and" may, and "or" may not."""
    if token.text in _COMMAS or token.text in _JOINING_MARKS:
        return True
    word = token.text.lower()
    if word == rules.conjunction or word in rules.contrasts:
        return True
    is_conjunction = token.pos == "CCONJ" and word not in rules.false_conjunctions
    return is_conjunction and word.isalpha() and word not in rules.leaning


def _cut(point: Remark, rules: Language) -> Iterator[Remark]:
    marks, depth = [], 0
    for place, token in enumerate(point):
        depth += (token.text == "(") - (token.text == ")")
        if depth <= 0 and joins(token, rules):
            marks.append(place)
    start = 0
    for mark, following in pairwise([*marks, len(point)]):
        before, after = point[start:mark], point[mark + 1 : following]
        if after and before and _stand_apart(before, point[mark], after, rules):
            yield before[:-1] if before[-1].text in _COMMAS else before
            start = mark + 1
    yield point[start:]


def _stand_apart(before: Remark, mark: Token, after: Remark, rules: Language) -> bool:
    first, last = after[0], before[-1]
    has_comma = mark.text in _COMMAS or last.text in _COMMAS
    is_loose = has_comma or mark.lemma in rules.contrasts or mark.text == "+"
    if _starts_afresh(before, after, rules):
        return True
    concedes = not rules.concessions.isdisjoint((before[0].lemma, first.lemma))
    if concedes and has_comma and is_clause(before) and is_clause(after):
        return True  # "Although it is cheap, it is slow" says two things
    if _leans(after, rules) or _is_unfinished(before):
        return False
    if last.pos == "PRON" and not _has_verb(before):
        return False  # "we and our neighbours"
    if _asks(after) or is_clause(after):
        # "Schools and roads need money" is one clause.
        is_whole = is_clause(before) and last.pos not in _NOUNS
        return is_loose or is_whole or first.pos in ("PRON", "DET", "SCONJ", "AUX")
    if any(t.form == "finite" for t in after) or any(t.lemma in rules.denials for t in before):
        return False  # what follows shares the subject, or the denial
    if any(token.text in _COMMAS for token in before[-3:-1]):
        return False  # a list has begun: "for buses, walking and cycle lanes"
    if _has_verb(before):
        if last.pos in ("ADJ", "VERB") and last.pos == first.pos:
            return False  # "basic, human rights"; "to change, sell or lend it"
        has_thing = all(any(token.pos in _NOUNS for token in part) for part in (before, after))
        is_command = first.form == "infinitive" and len(after) > 2 and last.pos != "VERB"
        return has_thing and (is_command or (is_loose and len(after) > 2 and first.pos != "VERB"))
    # "Lack of buses and trains" is one thing, and so is "cheap and frequent buses".
    shares = not is_loose and any(token.pos == "ADP" for token in before)
    if rules.adjectives_follow:
        modifies = last.pos == first.pos == "ADJ" and len(before) > 1
    else:
        modifies = last.pos in ("ADJ", "ADV") and len(after) > 1 and first.pos != "DET"
    return not (shares or modifies or last.text.endswith("-"))  # "Rad- und Fußwege"


def _leans(part: Remark, rules: Language) -> bool:
    """Whether it cannot do without what comes before it."""
    first = part[0]
    is_relative = first.pos == "PRON" and first.form == "interrogative" and not _asks(part)
    opens_so = first.text.lower() in rules.leaning or first.text == "/"
    return opens_so or is_relative or _opens_dependently(part)


def _opens_dependently(part: Remark) -> bool:
    first = part[0]
    is_to = first.pos == "PART" and any(token.form == "infinitive" for token in part[1:2])
    return is_to or (first.pos in ("ADP", "SCONJ") and first.form != "interrogative")


def _starts_afresh(before: Remark, after: Remark, rules: Language) -> bool:
    """Whether the writer marks a new thing with a capital that no name or heading explains."""
    first, words = after[0], [token.text for token in before if token.text.isalpha()]
    has_own_capital = first.pos == "PROPN" or first.text == "I" or rules.capitalises_nouns
    return not has_own_capital and first.text.istitle() and bool(words) and words[-1].islower()


def _is_unfinished(part: Remark) -> bool:
    """As "if the bus is late" is, and "if the bus is late I walk" is not."""
    is_when = part[0].form == "interrogative" and part[0].pos != "PRON" and not _asks(part)
    depends = is_when or _opens_dependently(part)
    return depends and sum(token.form == "finite" for token in part) < 2


def _asks(part: Remark) -> bool:
    """Whether it is in the order of a question: "how do I", "can we"."""
    verb = 1 if part[0].form == "interrogative" else 0
    opening = part[verb : verb + 2]
    if len(opening) < 2 or opening[0].form != "finite":
        return False
    return opening[1].pos == "PRON" or (verb > 0 and part[0].pos != "PRON")


def _has_verb(part: Remark) -> bool:
    return any(token.form in ("finite", "infinitive") for token in part)
