import pytest

from reportgen.language.en.stems import stem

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
    assert len({stem(word) for word in family.split()}) == 1


def test_different_words_do_not():
    assert len({stem(family.split()[0]) for family in FAMILIES}) == len(FAMILIES)
