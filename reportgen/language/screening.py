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
from reportgen.records.workshop import Response, Status, Workshop

REFUSAL = 0.38  # the chance from which a response is held back: to publish one is the worse mistake
_NO_ANSWER = 0.85  # the chance from which a short response is taken to say nothing
_SHORT = 70  # characters
_LISTED = 10  # refusals that the note quotes


def screen(
    workshop: Workshop, annotator: Annotator, privacy: PrivacySettings, task: str = ""
) -> Workshop:
    """The workshop as it may be published, with notes of what was changed."""
    shown = [r for r in workshop.responses if r.status != "excluded"]
    base = workshop_base(shown)
    languages = [r.language if can_read(base, r.language) else ENGLISH for r in shown]
    found = annotator.read([r.masked for r in shown], languages, base, task)
    readings = {response.id: reading for response, reading in zip(shown, found, strict=True)}
    workshop = _without_refusals(workshop, readings, privacy)
    empty = (r for r in workshop.responses if r.status == "analysed")
    workshop = _with_status(
        workshop, {r.id for r in empty if _says_nothing(readings[r.id])}, "non_answer"
    )
    return mask_people(workshop, readings, privacy.keep)


def _without_refusals(
    workshop: Workshop, readings: Mapping[str, Reading], privacy: PrivacySettings
) -> Workshop:
    """A refusal holds for all that its author wrote, since it seldom says how far it reaches."""
    shown = [r for r in workshop.responses if r.id in readings]
    released = set(privacy.publish)
    refusals = [r for r in shown if r.id not in released and readings[r.id].refusal >= REFUSAL]
    if not refusals:
        return workshop
    authors = {response.person for response in refusals}
    held = {r.id for r in shown if r.person in authors and r.id not in released}
    lines = [f"\n  {r.id} ({r.source}, row {r.row}): {_excerpt(r)}" for r in refusals[:_LISTED]]
    if len(refusals) > _LISTED:
        lines.append(f"\n  and {', '.join(r.id for r in refusals[_LISTED:])}")
    note = (
        f"Responses that seem to ask not to be published: {len(refusals):,}. They are excluded, "
        f"with all else that their authors wrote ({len(held):,} in all). If one does not ask "
        f"that, give its id in project.yaml: `privacy: {{publish: [ID]}}`.{''.join(lines)}"
    )
    return replace(_with_status(workshop, held, "excluded"), notes=(*workshop.notes, note))


def _excerpt(response: Response) -> str:
    text = " ".join(response.masked.split())
    return text if len(text) <= 160 else f"{text[:75]} … {text[-75:]}"


def _says_nothing(reading: Reading) -> bool:
    """English non-answers are set aside as they are read from the exports."""
    if reading.language == ENGLISH or len(reading.text) > _SHORT:
        return False
    takes_a_side = language(reading.language).declared_side(reading.text, "") is not None
    return reading.emptiness >= _NO_ANSWER and not takes_a_side


def _with_status(workshop: Workshop, ids: set[str], status: Status) -> Workshop:
    """With these responses given another status, in the account of each file too."""
    if not ids:
        return workshop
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
