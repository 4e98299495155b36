"""Model-written responses on five plain subjects."""

import pytest

from reportgen.analysis.coding.coder import code_question
from reportgen.project.codebook import Codebook
from reportgen.project.schema import AnalysisSettings
from reportgen.records.findings import Tree
from reportgen.records.workshop import Question

QUESTION = Question("q1", "What would improve Millford?", "s1")

SUBJECTS = {
    "buses": """More buses in the evening | The bus service is unreliable | Cheaper bus fares
        | Millford needs a Sunday bus service | Buses are always late | A night bus to the station
        | The last bus leaves too early | Put shelters at the bus stops | Bus fares are too high
        | A direct bus route to the hospital | The bus timetable is confusing
        | Run the buses every ten minutes | Our village lost its bus service | Electric buses""",
    "housing": """Affordable housing for young families | Rents are too high for tenants
        | Build more council housing | Millford needs affordable housing | Cap private rents
        | House prices keep first-time buyers out | Landlords ignore damp in rented flats
        | Turn empty offices into flats | More social housing to rent | Homes that people can afford
        | The housing waiting list is years long | Protect tenants from bad landlords
        | New homes should be affordable homes""",
    "litter": """Litter everywhere on the streets | Empty the litter bins more often
        | More recycling bins | Fine people who drop litter | Weekly rubbish collection
        | Rubbish piles up beside the bins | Millford streets are full of litter
        | Stop people dumping rubbish | Collect glass for recycling | Overflowing litter bins smell
        | Pick up the litter after market day | Bigger bins for household rubbish""",
    "doctors": """It takes weeks to get a GP appointment | We need more doctors
        | Another GP surgery | Weekend GP appointments | The surgery never has a doctor free
        | Nurses at the health centre are overworked | I cannot see my own doctor
        | Millford needs a bigger health centre | Let patients book a GP appointment online
        | Longer appointments with the doctor | Recruit doctors and nurses for the surgery""",
    "dogs": """A fenced dog park | Somewhere for dogs to run off the lead | Dog training classes
        | Let dogs on the beach in winter | A dog park with an agility course
        | Water bowls for dogs | Dog owners need a place to walk their dogs
        | Keep dangerous dogs on a lead | Puppy classes for new dog owners
        | More dog walking trails""",
}


@pytest.fixture(scope="session")
def texts():
    """Subject -> its responses."""
    return {name: [text.strip() for text in block.split("|")] for name, block in SUBJECTS.items()}


@pytest.fixture(scope="session")
def all_texts(texts):
    return [text for subject in texts.values() for text in subject]


@pytest.fixture(scope="session")
def entries(make_entries, all_texts):
    return make_entries(all_texts)


@pytest.fixture(scope="session")
def code(annotator):
    """code_question, with a check of everything that must hold of any coding."""

    def run(entries, codebook=None, previous=None, question=QUESTION, sides=None, **settings):
        tree = code_question(
            entries,
            question,
            settings=AnalysisSettings(**settings),
            codebook=Codebook(**codebook or {}),
            annotator=annotator,
            sides=sides,
            previous=previous,
        )
        check(tree.topics, entries)
        check_key_points(tree, entries, is_pinned=bool(codebook))
        return tree

    return run


@pytest.fixture(scope="session")
def find(code):
    """The topics alone."""

    def run(entries, codebook=None, previous=None, **options):
        return code(entries, codebook, previous and Tree(previous), **options).topics

    return run


@pytest.fixture(scope="session")
def found(find, entries):
    return find(entries)


@pytest.fixture(scope="session")
def topics_of():
    """The topics of the entry with a given text."""

    def look_up(found, entries, text):
        by_id = {topic.id: topic for topic in found.topics}
        entry = next(entry for entry in entries if entry.text == text)
        return [by_id[name] for name in found.placements[entry.key].topics]

    return look_up


def check_key_points(tree, entries, is_pinned):
    by_key, by_id = {e.key: e for e in entries}, {p.id: p for p in tree.key_points}
    sizes = [point.tally.people for point in tree.key_points]
    assert sizes == sorted(sizes, reverse=True) and len(by_id) == len(sizes)
    for point in tree.key_points:
        assert point.text in by_key[point.source].text
        assert point.source in point.tally.members
        assert point.tally.people == len({by_key[key].person for key in point.spans})
        assert not point.opposes or by_id[point.opposes].opposes == point.id
    if not is_pinned:
        remarks = [use for point in tree.key_points for use in point.spans.items()]
        assert len(set(remarks)) == len(remarks)
        assert min(sizes, default=2) > 1
        topics = {topic.id: set(topic.tally.members) for topic in tree.topics.topics}
        assert all(set(p.spans) <= topics[p.topic] for p in tree.key_points if p.topic)


def check(found, entries):
    by_key = {entry.key: entry for entry in entries}
    assert list(found.placements) == list(by_key)
    assert set(found.other.members) == {k for k, p in found.placements.items() if not p.topics}
    ids = [topic.id for topic in (*found.topics, *found.broad)]
    assert len(set(ids)) == len(ids)
    assert all(name.isascii() and name.replace("-", "").isalnum() for name in ids)
    assert len({topic.colour for topic in found.top}) == len(found.top)
    assert len(found.top) <= 10 or any(topic.pinned for topic in found.top)
    assert all(0 <= topic.colour < max(10, len(found.top)) for topic in found.topics)
    assert len({topic.label.casefold() for topic in found.topics}) == len(found.topics)
    for topic in found.topics:
        members = [key for key, placed in found.placements.items() if topic.id in placed.topics]
        assert list(topic.tally.members) == members != []
        assert topic.tally.people == len({by_key[key].person for key in members})
        assert (topic.parent in [broad.id for broad in found.broad]) == bool(found.broad)
    for topic in found.broad:
        children = [child for child in found.topics if child.parent == topic.id]
        assert set(topic.tally.members) == {key for c in children for key in c.tally.members}
        assert {child.colour for child in children} == {topic.colour}
    for topic in (*found.topics, *found.broad):
        assert 0 <= topic.stability <= 1 and 0 <= topic.exclusivity <= 1.001
        assert -1.001 <= topic.coherence <= 1.001
        assert bool(topic.caution) == (topic.strength != "solid")
        authors = [by_key[quote.key].person for quote in topic.quotes]
        assert len(set(authors)) == len(authors) > 0
        assert all(quote.key in topic.tally.members for quote in topic.quotes)
    for key, placed in found.placements.items():
        assert len(placed.spans) == len(placed.topics) == len(set(placed.topics))
        assert all(0 <= start < end <= len(by_key[key].text) for start, end in placed.spans)
        assert len(placed.weights) == len(found.top)
        assert sum(placed.weights) == pytest.approx(1 if found.top else 0, abs=1e-4)
        assert 0 <= placed.typicality <= 1
        assert all(x * x + y * y <= 1.001 for x, y in (placed.position, placed.proportional))
