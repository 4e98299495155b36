"""Submissions that the analyst has marked as organisations' own, and that are published by name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import TypeVar

from reportgen.records.entries import Entry
from reportgen.records.results import Organisation
from reportgen.records.workshop import Answer, Question, Response, Workshop

Given = TypeVar("Given", Response, Answer)


def with_organisations(workshop: Workshop, marked: Sequence[str]) -> Workshop:
    """`marked` are file names, in which `*` stands for any characters, or participants' ids.

    An organisation is in no group: once it is named, it could not help to hide the other members.
    """
    if not marked:
        return workshop
    files: dict[str, list[Response | Answer]] = defaultdict(list)
    for given in workshop.everything:
        files[given.source].append(given)
    participants = {given.participant for given in workshop.everything}
    names: dict[str, str] = {}  # by person
    notes = []
    matches = {entry: _matching(files, entry) for entry in marked}
    file_names = _names_of({file for matched in matches.values() for file in matched})
    for entry, matched in matches.items():
        if entry in participants:
            names[entry] = entry
        elif not matched:
            notes.append(f'No file or participant is called "{entry}", as `organisations` has it.')
        for file in matched:
            name, authors = file_names[file], {given.person for given in files[file]}
            if not _has_one_author(files[file]):
                notes.append(
                    f"{file} may have several authors, so it is not named as an organisation's. "
                    "List its participants in `organisations`, or give it `split: document`."
                )
            elif name in participants and name not in authors and name not in marked:
                # That participant's answers would be linked, and published under the name.
                notes.append(
                    f'{file} is not named, because a participant is also called "{name}". '
                    "Rename the file, or list that participant in `organisations` too."
                )
            else:
                names |= dict.fromkeys(authors, name)

    def signed(given: Given) -> Given:
        if given.person not in names:
            return given
        return replace(given, participant=names[given.person], traits=((),) * len(given.traits))

    organisations = tuple(sorted(set(names.values()), key=lambda name: (name.casefold(), name)))
    if organisations:
        notes.append(f"Published by name, as organisations: {', '.join(organisations)}.")
    return replace(
        workshop,
        responses=tuple(map(signed, workshop.responses)),
        answers=tuple(map(signed, workshop.answers)),
        organisations=organisations,
        notes=(*workshop.notes, *notes),
    )


def _matching(files: Iterable[str], entry: str) -> list[str]:
    pattern = entry.casefold().replace("[", "[[]")
    return [file for file in files if fnmatchcase(file.casefold(), pattern)]


def _names_of(files: Collection[str]) -> dict[str, str]:
    """Each file's name, with its folder if another folder has a file of that name."""
    paths = {file: PurePosixPath(file) for file in files}
    folders = defaultdict(set)
    for path in paths.values():
        folders[path.stem].add(path.parent)
    names = {}
    for file, path in paths.items():
        needs_folder = len(folders[path.stem]) > 1 and path.parent.name
        names[file] = f"{path.stem} ({path.parent})" if needs_folder else path.stem
    return names


def _has_one_author(answers: Sequence[Response | Answer]) -> bool:
    authors = {given.participant for given in answers}
    if authors == {None}:
        return len({given.question for given in answers}) == len(answers)
    return len(authors) == 1


def submissions(
    workshop: Workshop, questions: Sequence[Question], entries: Sequence[Entry]
) -> Iterator[Organisation]:
    """`questions` are as readers see them, with no option that only one person typed."""
    options = {question.id: {*question.options, *question.off_scale} for question in questions}
    for name in workshop.organisations:
        written = tuple(entry.key for entry in entries if entry.person == name)
        choices = {
            answer.question: tuple(o for o in answer.options if o in options[answer.question])
            for answer in workshop.answers
            if answer.participant == name
        }
        if written or choices:
            yield Organisation(name, written, choices)
