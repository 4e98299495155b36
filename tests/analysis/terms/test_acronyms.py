import pytest

from reportgen.analysis.terms.acronyms import acronym_form, find_acronyms, is_acronym


@pytest.fixture
def glossary(make_entries):
    def find(*texts, given=None):
        return {
            each.text: each.meanings for each in find_acronyms(make_entries(texts), given or {})
        }

    return find


@pytest.mark.parametrize("word", ["ADF", "R&D", "C4ISR", "JP2060", "SMEs", "MoD", "U.S.", "PhD"])
def test_acronym_shapes(word):
    assert is_acronym(word)


@pytest.mark.parametrize(
    "word", ["I", "Navy", "OK", "III", "10AM", "TERRIBLE", "RStudio", "[name]"]
)
def test_other_shapes(word):
    assert not is_acronym(word)


def test_plurals_and_stops_are_dropped():
    assert [acronym_form(word) for word in ("SMEs", "U.S.", "MoD.")] == ["SME", "US", "MoD"]


def test_finds_what_the_published_algorithm_misses(glossary):
    found = glossary("R&D spending on C4ISR and JP2060 helps SMEs.", "SAS, SPSS, CRAN")
    assert set(found) == {"R&D", "C4ISR", "JP2060", "SME", "SAS", "SPSS", "CRAN"}


@pytest.mark.parametrize(
    "text",
    [
        "THIS IS A TERRIBLE IDEA AND I HATE IT",
        "I really LOVE the quay but the PARKING is AWFUL.",
        "We need MORE buses, NOT cars.",
        "Fix the ROADS please",
        "CHEAPER BUS FARES",
    ],
)
def test_shouting_is_no_acronym(glossary, text):
    assert glossary(text) == {}


@pytest.mark.parametrize(
    ("text", "acronym", "meaning"),
    [
        ("Ask the Ministry of Defence (MoD) first.", "MoD", "Ministry of Defence"),
        ("Buy UAVs (unmanned aerial vehicles) now.", "UAV", "unmanned aerial vehicles"),
        ("Here BRT stands for bus rapid transit, I think.", "BRT", "bus rapid transit"),
        ("Better command and control (C2) matters.", "C2", "command and control"),
        ("Fund research and development (R&D).", "R&D", "research and development"),
    ],
)
def test_meanings_come_from_the_text(glossary, text, acronym, meaning):
    assert glossary(text) == {acronym: (meaning,)}


def test_an_aside_or_a_chance_match_is_no_meaning(glossary):
    found = glossary("The NHS (which I love) is slow.", "Form an LLC.", "See Long Lane Centre.")
    assert found == {"NHS": (), "LLC": ()}


def test_two_meanings_are_kept_and_variants_are_not(glossary):
    found = glossary(
        "The Australian Defense Forces (ADF) agree.",
        "Our ADF (automatic direction finder) broke.",
        given={"ADF": "Australian Defence Force", "RAN": "unused"},
    )
    assert found == {"ADF": ("Australian Defence Force", "automatic direction finder")}


def test_people_are_counted_over_every_spelling(make_entries):
    texts = ["Export a PDF.", "PDFs are slow.", "My pdf broke.", "Another PDF."]
    (acronym,) = find_acronyms(make_entries(texts, people="abcc"), {})
    assert (acronym.text, acronym.tally.people, len(acronym.tally.members)) == ("PDF", 3, 4)
