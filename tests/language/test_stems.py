import pytest

from reportgen.language.languages import language

FAMILIES = [
    "flood floods flooded Flooding",
    "tax taxes taxed",
    "café cafe Cafés cafe\u0301",
    "visualisation visualization visualisations visualise visualizing",
    "analyse analyzed analysing analyzes",
    "colour colors coloured colourful",
    "neighbourhood neighborhoods",
    "centre center centres centred",
    "licence license licences licensing",
    "travelling traveled travel",
    "catalogue catalogs",
    "programme program programmes",
    "council council’s councils",
    "differ different difference differences",
    "road roads Rd",
    "four fours",
    "for",
]


@pytest.mark.parametrize("family", FAMILIES)
def test_forms_and_spellings_share_a_stem(family):
    assert len({language("en").stem(word) for word in family.split()}) == 1


def test_different_words_do_not():
    assert len({language("en").stem(family.split()[0]) for family in FAMILIES}) == len(FAMILIES)


@pytest.mark.parametrize(
    "pair",
    """bus/buses bus/Busses house/houses box/boxes church/churches city/cities GP/GPs cafe/cafés
    child/children woman/women shelf/shelves life/lives movie/movies potato/potatoes shoe/shoes
    class/classes campus/campuses analysis/analyses centre/centers gas/gases menu/menus day/days
    taxi/taxis cause/causes cache/caches bias/biases dataframe/dataframes size/sizes use/uses
    pie/pies licence/licenses""".split(),  # noqa: SIM905
)
def test_a_keyword_matches_its_plural(pair):
    one, many = pair.split("/")
    assert language("en").keyword_key(one) in language("en").keyword_key(f"More {many}, please")


@pytest.mark.parametrize(
    ("keyword", "text"),
    [("park", "parking"), ("bus", "business"), ("new", "news"), ("car", "cares"), ("C", "C++")],
)
def test_a_keyword_matches_no_other_word(keyword, text):
    assert language("en").keyword_key(keyword) not in language("en").keyword_key(text)
