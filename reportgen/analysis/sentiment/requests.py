"""Finding the clauses that ask for something: wishes, needs, advice and commands."""

# ruff: noqa: SIM905

import re
from collections.abc import Sequence
from itertools import groupby

from reportgen.analysis.sentiment.clauses import Clause
from reportgen.analysis.sentiment.framing import Frame
from reportgen.records.entries import Span, Token

_SOME = r"(?:\S+ ){0,2}?"
_WELCOME = (
    "great|good|nice|nicer|lovely|helpful|useful|better|best|ideal|handy|appreciated|welcome|"
    "welcomed|amazing|awesome|wonderful|fantastic|brilliant|excellent|beneficial|cool|easier|"
    "preferable|valuable|sensible|perfect|neat|convenient|improvement|bonus|plus|benefit|asset"
)
# A clause's words, joined by spaces, are searched with the pattern of each cue that they hold.
_PATTERNS = {
    ("would", "'d"): (
        rf"(?:would|'d) (?!not |n't |never ){_SOME}(?:be|been) {_SOME}(?:{_WELCOME}) "
        rf"|(?:would|'d) (?!not |n't |never ){_SOME}(?:like|liked|love|loved|prefer|preferred|"
        r"rather|welcome|appreciate|appreciated|help|helped|benefit|improve|"
        r"suggest) (?!(?:to )?thank|"
        r"to say|to express|to take this|to praise|to pass|to commend|it |this )"
        r"|would (?:help|make sense|make an? (?!difference)\w+|not go amiss|n't go amiss) |"
        r"'d (?:like|love) it if "
        r"|would (?:like|love|appreciate|prefer) it (?:if|to) "
    ),
    ("should", "ought", "must"): (
        r" (?:should|ought|must) (?![.,!] |$|(?:say|admit|confess|mention|have|'ve|know|think) |"
        r"be (?:very |so )?(?:proud|commended|congratulated|praised|fine|ok) )(?<! i should )"
        r"(?<! i must )|should (?:n't |not )?have (?!\w+(?:ed|en) )"
    ),
    ("need", "needs", "needed", "required"): (
        r"(?<! i)(?<! you)(?<! no)(?<! my)(?<! our)(?<! the)(?<! their)(?<! your)(?<! his)(?<! her)"
        r"(?<! of)(?<! a)(?<! special) needs? (?![.,!] |$|of |are |were |and |it )"
        r"|(?<! i)(?<! he)(?<! she) (?:is|are) (?:\w+ly )?needed |(?:more|"
        r"better) .{0,60}(?:needed|required) "
        r"|(?:i|you) need (?:more|better|to be|to improve) |(?:is a|in) (?:\w+ )?need (?:for|of) "
    ),
    ("could", "can"): (
        rf"could (?!not |n't |never |hardly ){_SOME}(?:be|been) {_SOME}(?:improved|more|less|"
        r"better|(?!over|under|other|either|never)\w{3,}er) |could (?:do with|use|improve|"
        r"do better|"
        r"do more) |can be (?:improved|better) |^ (?:\W+ |and |but )?(?:could|can) (?:we|you|"
        r"there|the|they) "
    ),
    ("please", "pls", "plz"): r" (?:please|pls|plz) (?!thank |pass on |keep up |see |note |with )",
    ("wish", "hope", "hopefully", "want"): (
        r"(?<! my)(?<! the) wish (?!to thank|for (?:a )?better|you (?:all|well|the)|them |her |"
        r"him )| hopefully "
        r"|(?:^|i|we) (?:\w+ly )?hope (?!this |that helps)"
        r"|(?:^|i|we) (?:\w+ly |just )?want (?!to (?:thank|say|tell you)|[.,!] |$)"
    ),
    ("suggest", "suggestion", "propose", "recommend", "urge"): (
        r"(?:^|i|we) (?:\w+ly )?(?:suggest|propose|urge) |(?:my|one) suggestion "
        r"|recommend (?:that|\w+ing) "
    ),
    ("why", "how", "what", "if", "let", "time", "room"): (
        r"^ (?:\W+ |and |but |so )?(?:why (?:not \w|(?:ca|do) n't (?:we|you|they) )|how about |"
        r"what about |if only |let (?:'s|us) |(?:it (?:is|'s) (?:high |about )?|high )time )"
        r"|(?<! no) room for improvement "
    ),
}
_ASKS = {cue: re.compile(pattern) for cues, pattern in _PATTERNS.items() for cue in cues}
_CUES = frozenset(_ASKS)
_CONTENT = re.compile(  # "Nothing needs to change", "I don't see how it could be better"
    r"^ (?:\W+ )?(?:there (?:is|was|'s) )?nothing "
    r"| (?:nothing|no one|nobody|(?:n't|not) (?:\w+ )?(?:think|see|feel|anything)) .{0,60}could "
    r"|(?:n't|not) (?:think|feel) (?:of |that )?any|could (?:n't|not) wish "
)
# Verbs that head a request. Those in _NOUNS_TOO count only where the tagger saw a verb.
_COMMANDS = frozenset(
    """abolish add allow ask avoid bring build consider create eliminate enable encourage enforce
    ensure expand extend fix give hire implement improve include integrate introduce invest
    involve keep let listen make prioritise prioritize protect provide publish put recruit reduce
    remove reopen replace require restore retain send shorten simplify spend stop teach tell
    widen""".split()
)
_NOUNS_TOO = frozenset(
    """address answer arrive attract ban be change check clean close communicate cut develop do
    drop employ end explain focus fund get have hold increase install limit lower move offer
    open pay plan plant raise record repair set share show speak speed start support take talk
    train treat try turn update upgrade use""".split()
)
_PREAMBLE = frozenset(
    """and but so also just maybe perhaps possibly however a bit little lot much far slightly
    even some to""".split()
)
_NOT_COMMANDS = re.compile(
    r"keep (?:\w+ ){0,3}up |keep (?:on )?doing |do n?[o']t (?:know|think|have|like|use|feel|see|"
    r"need|understand|really|want|remember|care|get|seem|find|always|mind|agree|believe|work|"
    r"change a)"
    r"|do (?!n't|not)|have (?:to|not|n't|no|never|had|been|a (?:good|great|nice)) "
    r"|(?!let|give|tell)\w+ (?:me|my|you|of|is|was|are) |.* at ease "
)
_NO_COMPARISON = re.compile(
    r"\bthan\b|more or less|better (?:now|off)|^(?:later|earlier|older)\b|\b(?:feel\w*|felt|me)\b"
)
_COMPARATIVES = frozenset(  # which the tagger misses in short answers
    """better more fewer quicker faster sooner cheaper clearer cleaner easier safer shorter simpler
    smoother friendlier""".split()
)
FINITE = frozenset({"VBZ", "VBD", "VBP", "MD"})


def find_requests(
    tokens: Sequence[Token], words: list[str], clauses: list[Clause], frame: Frame, named: bool
) -> list[bool]:
    """Whether each clause asks for something. `named` says that the first one does.

    Where the question asks what people like, "Better plots" and "Make maps" name merits. After
    a statement, a comparative gives a reason: "Yes, much safer".
    """
    asks: list[bool] = []
    for index, (start, end, point, _) in enumerate(clauses):
        follows = index > 0 and clauses[index - 1].point == point
        ask = (named and index == 0) or _has_cue(words[start:end])
        if not ask and frame.lean <= 0:
            ask = _is_demand(tokens, words, start, end, follows and not asks[-1], frame)
        if follows and asks[-1] and not ask and words[start] in (",", "(", ")", ":"):
            # The rest of a list: "more buses, trams and ferries".
            ask = not any(token.tag in FINITE for token in tokens[start:end])
        elif follows and ask and (words[start] == "," and _lacks_subject(words[start + 1 : end])):
            asks[-1] = True  # "A map, with labels, would help"
        asks.append(ask)
    return asks


def request_spans(
    tokens: Sequence[Token], clauses: list[Clause], asks: list[bool]
) -> tuple[Span, ...]:
    """The characters of each run of asking clauses in a point, without what joins it on."""
    if not any(asks):
        return ()
    spans = []
    for (ask, _), run in groupby(zip(asks, clauses, strict=True), lambda x: (x[0], x[1].point)):
        inside = [token for _, clause in run for token in tokens[clause.start : clause.end]]
        spoken = [
            token
            for token in inside
            if token.pos not in ("PUNCT", "CCONJ") and token.text[0] not in "•-*"
        ]
        if ask and spoken:
            last = inside[-1] if inside[-1].text in ")?" else spoken[-1]
            spans.append((spoken[0].start, last.start + len(last.text)))
    return tuple(spans)


def _has_cue(words: list[str]) -> bool:
    if _CUES.isdisjoint(words):
        return False
    text = f" {' '.join(words)} "
    asks = any(_ASKS[cue].search(text) for cue in _CUES.intersection(words))
    return asks and not _CONTENT.search(text)


def _lacks_subject(words: list[str]) -> bool:
    return words[0] in ("would", "should", "needs") or words in (["please"], ["please", "."])


def _is_demand(
    tokens: Sequence[Token],
    words: list[str],
    start: int,
    end: int,
    mid_sentence: bool,
    frame: Frame,
) -> bool:
    while start < end - 1 and (words[start] in _PREAMBLE or not words[start][0].isalpha()):
        start += 1
    if start >= end - 1 or not words[start + 1][0].isalnum():
        return False
    word, tag = words[start], tokens[start].tag
    forbids = word == "do" and words[start + 1] in ("n't", "not") and not mid_sentence
    if forbids or word in _COMMANDS or (word in _NOUNS_TOO and tag == "VB" and not mid_sentence):
        return not _NOT_COMMANDS.match(" ".join(words[start:end][:6]) + " ")
    if frame.statement:
        return False
    # A comparative with nothing asserted: "Cheaper fares", "answer the phone quicker".
    last = end - 1 if words[end - 1][0].isalnum() else end - 2
    if word in ("extra", "improved") or _is_comparative(tokens[start]):
        start += 2  # the tagger often takes the noun that follows for a verb
    elif mid_sentence or tokens[start].pos != "VERB" or not _is_comparative(tokens[last]):
        return False
    else:
        start += 1
    asserts = any(token.tag in FINITE for token in tokens[start:end])
    return not asserts and not _NO_COMPARISON.search(" ".join([word, *words[start - 1 : end]]))


def _is_comparative(token: Token) -> bool:
    word = token.text.lower()
    return word in _COMPARATIVES or (
        token.tag in ("JJR", "RBR") and word not in ("worse", "harder")
    )
