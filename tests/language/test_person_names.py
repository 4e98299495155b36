"""Every person here is invented."""

import pytest

import reportgen
from reportgen.language.person_names import find_people


@pytest.fixture
def names(annotator):
    def find(text, keep=()):
        spans = find_people(annotator.read([text]), keep).get(text, [])
        return [text[start:end] for start, end in spans]

    return find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oluwaseun Adeyinka-Marsh explained it well", ["Oluwaseun Adeyinka-Marsh"]),
        ("I liked Dr Thorvaldsen's lecture", ["Thorvaldsen"]),
        ("thanks to priyanka and xiaoming for the help", ["priyanka", "xiaoming"]),
        ("Ask Mrs E. Nakamura, or @Nikhil.", ["E. Nakamura", "Nikhil"]),
        ("Will the green stay?", []),
        ("We moved from Jenkins to GitLab, in Victoria Road.", []),
        ("Each hapū should decide, as tangata whenua.", []),
        ("The Moa is gone for good.", []),
        ("MAGA", []),
        ("Storm Eunice took the roof off.", []),
    ],
)
def test_people_are_found_and_nothing_else(names, text, expected):
    assert names(text) == expected


def test_a_kept_name_stays_whole_or_in_part(names):
    text = "Mayor Ilse Varga should listen. Varga never does, says Ilse Okonkwo."
    assert names(text, keep=["ilse varga"]) == ["Ilse Okonkwo"]


def test_a_strange_word_is_a_name_where_one_was_asked_for(annotator):
    texts = ["Tunde", "The night shift"]
    assert find_people(annotator.read(texts), naming=texts) == {"Tunde": [(0, 5)]}


def test_a_build_masks_them_everywhere_and_lists_them(make_workshop):
    rows = ["Torbjörn was a great teacher", "I could not hear Torbjörn", "More exercises please"]
    folder = make_workshop({"responses/a.csv": "\n".join(["How was the course?", *rows])})
    notes = reportgen.build(folder).workshop.notes
    assert any("Torbjörn (2)" in note and "keep" in note for note in notes)
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    assert not any(b"torbj" in path.read_bytes().lower() for path in files)
