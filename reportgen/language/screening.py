"""What the reader finds before anything is published: refusals, non-answers and people's names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from reportgen.language.annotator import Annotator
from reportgen.language.identification import ENGLISH, can_read, workshop_base
from reportgen.language.languages import language
from reportgen.language.person_names import mask_people
from reportgen.language.reader import Reading
from reportgen.project.schema import PrivacySettings
from reportgen.records.workshop import Status, Workshop

REFUSAL = 0.38  # the chance from which a response is held back: to publish one is the worse mistake
_NO_ANSWER = 0.85  # the chance from which a short response is taken to say nothing
_SHORT = 70  # characters
UNREAD = "[held back: in a language that could not be checked for names]"


def screen(
    workshop: Workshop, annotator: Annotator, privacy: PrivacySettings, task: str = ""
) -> Workshop:
    """The workshop as it may be published, with notes of what was changed."""
    # A refusal still holds for its author when the response that has it is hidden or waits.
    authors = {r.person for r in workshop.responses if r.status != "excluded"}
    written = [r for r in workshop.responses if r.person in authors]
    base = workshop_base(written)
    languages = [r.language if can_read(base, r.language) else ENGLISH for r in written]
    found = annotator.read([r.masked for r in written], languages, base, task)
    readings = {response.id: reading for response, reading in zip(written, found, strict=True)}
    workshop = _without_refusals(workshop, readings, privacy)
    workshop = _without_non_answers(workshop, readings)
    return _without_unread_words(mask_people(workshop, readings, privacy.keep), privacy)


def _without_refusals(
    workshop: Workshop, readings: Mapping[str, Reading], privacy: PrivacySettings
) -> Workshop:
    """A refusal holds for all that its author wrote, since it seldom says how far it reaches."""
    released = set(privacy.publish)
    unreleased = [r for r in workshop.responses if r.id in readings and r.id not in released]
    refusals = [r for r in unreleased if readings[r.id].refusal >= REFUSAL]
    if not refusals:
        return workshop
    authors = {response.person for response in refusals}
    held = {r.id for r in unreleased if r.person in authors and r.status != "excluded"}
    lines = [
        f'\n  {r.id} ({r.source}, row {r.row}): "{readings[r.id].refusing_words}"' for r in refusals
    ]
    note = (
        f"Responses that seem to ask not to be published: {len(refusals):,}. They are excluded, "
        f"with all else that their authors wrote ({len(held):,} in all), though the counts above "
        "include them. If the words below do not ask that, give the id in project.yaml, which "
        f"brings back the author's other responses too: `privacy: {{publish: [ID]}}`."
        f"{''.join(lines)}"
    )
    return replace(_with_status(workshop, held, "excluded"), notes=(*workshop.notes, note))


def _without_non_answers(workshop: Workshop, readings: Mapping[str, Reading]) -> Workshop:
    analysed = (r for r in workshop.responses if r.status == "analysed")
    empty = {r.id for r in analysed if _says_nothing(readings[r.id])}
    if not empty:
        return workshop
    note = (
        "Responses that seem to say nothing are listed but not analysed, though the counts above "
        f"have them as used: {len(empty):,}."
    )
    return replace(_with_status(workshop, empty, "non_answer"), notes=(*workshop.notes, note))


def _without_unread_words(workshop: Workshop, privacy: PrivacySettings) -> Workshop:
    """The reader misses refusals, and many names, in a language that it does not know."""
    released = set(privacy.publish)
    unread = {
        r.id: r.language
        for r in workshop.responses
        if r.status == "other_language" and released.isdisjoint((r.id, r.language))
    }
    if not unread:
        return workshop
    note = (
        "Responses whose words are held back, as their language could not be read for names and "
        f"refusals: {len(unread):,}. Read them in tables/. To show them, give their ids or their "
        "languages in project.yaml: "
        f"`privacy: {{publish: [{', '.join(map(repr, sorted(set(unread.values()))))}]}}`."
    )
    responses = (replace(r, masked=UNREAD) if r.id in unread else r for r in workshop.responses)
    return replace(workshop, responses=tuple(responses), notes=(*workshop.notes, note))


def _says_nothing(reading: Reading) -> bool:
    """English non-answers are set aside as they are read from the exports."""
    if reading.language == ENGLISH or len(reading.text) > _SHORT:
        return False
    takes_a_side = language(reading.language).declared_side(reading.text, "") is not None
    return reading.emptiness >= _NO_ANSWER and not takes_a_side


def _with_status(workshop: Workshop, ids: set[str], status: Status) -> Workshop:
    """With these responses given another status, in the account of each file too."""
    moved = Counter((r.source, r.status) for r in workshop.responses if r.id in ids)
    accounts = {account.source: account for account in workshop.account}
    for (source, old), count in moved.items():
        account = accounts[source]
        counts = {old: getattr(account, old) - count, status: getattr(account, status) + count}
        accounts[source] = replace(account, **counts)
    responses = (
        replace(r, status=status, nothing=False, votes=None) if r.id in ids else r
        for r in workshop.responses
    )
    return replace(workshop, responses=tuple(responses), account=tuple(accounts.values()))
