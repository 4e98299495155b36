from dataclasses import replace

from reportgen.analysis.terms.entities import find_entities
from reportgen.records.entries import Mention


def kinds(entries):
    return [(entity.text, entity.kind, entity.tally.people) for entity in find_entities(entries)]


def labelled(make_entries, *cases):
    """Entries in which the tagger gave just this name this label."""
    entries = []
    for entry, (text, name, label) in zip(make_entries([c[0] for c in cases]), cases, strict=True):
        mention = Mention(text.index(name), text.index(name) + len(name), label)
        entries.append(replace(entry, annotation=replace(entry.annotation, mentions=(mention,))))
    return entries


def test_the_four_kinds(make_entries):
    text = "Microsoft should open an office in Sydney. Barack Obama spoke in June 2015."
    assert kinds(make_entries([text])) == [
        ("Barack Obama", "person", 1),
        ("June 2015", "date", 1),
        ("Microsoft", "organisation", 1),
        ("Sydney", "place", 1),
    ]


def test_a_name_has_one_kind_and_all_its_uses(make_entries):
    entries = labelled(
        make_entries,
        ("I live in Kelby.", "Kelby", "place"),
        ("We drove to Kelby.", "Kelby", "place"),
        ("I like Kelby's quay.", "Kelby's", "person"),
    )
    assert kinds(entries) == [("Kelby", "place", 3)]


def test_nested_names_are_not_counted(make_entries):
    entries = labelled(
        make_entries,
        ("Close the Kelby Road.", "the Kelby Road", "place"),
        ("Cars race on Kelby Rd all day.", "Kelby Rd", "place"),
        ("I live in Kelby.", "Kelby", "place"),
    )
    assert [found[1:] for found in kinds(entries)] == [("place", 2), ("place", 1)]


def test_obvious_errors_are_removed(make_entries):
    entries = labelled(
        make_entries,
        ("Legalise marijuana now.", "marijuana", "person"),
        ("I use Anaconda daily.", "Anaconda", "thing"),
        ("We write SQL here.", "SQL", "thing"),
        ("It floods every day.", "every day", "date"),
        ("I spoke to [name] Jones.", "[name] Jones", "person"),
    )
    assert kinds(entries) == []
