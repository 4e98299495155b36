"""Workshops that are not in English. Every person here is invented."""

import json

import pytest

import reportgen
from reportgen.analysis.terms.acronyms import find_acronyms
from reportgen.language.annotator import Annotator
from reportgen.language.identification import base_for, languages_of
from reportgen.language.languages import language
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL
from reportgen.language.noun_phrases import maximal_runs, typed, words_of
from reportgen.language.screening import UNREAD
from reportgen.records.entries import Entry

ENGLISH = ["The evening bus stops too early for shift workers.", "Parking", "More benches"]


@pytest.fixture(scope="module")
def read():
    with Annotator() as annotator:
        annotator.use(MULTILINGUAL)

        def entry(text, code):
            [annotation] = annotator.annotate([text], (), [code])
            return Entry("k", "r", "q", "p", ((),), text, annotation)

        yield entry


def test_short_answers_take_the_language_of_the_rest():
    french = ["Loyers trop chers", "Ok", "Pas assez de bus", "Trop de bruit", "👍"]
    assert languages_of(french) == ["fr"] * 5
    assert languages_of([*ENGLISH, "Ok", "ggplot2"]) == ["en"] * 5


def test_a_sentence_keeps_its_own_language_in_any_order():
    texts = [*ENGLISH, "Der Abendbus fährt nicht lange genug.", "Mae angen mwy o fysiau yn y dref."]
    assert languages_of(texts) == ["en", "en", "en", "de", "cy"]
    assert languages_of(texts[::-1]) == ["cy", "de", "en", "en", "en"]


def test_two_words_show_their_language_only_among_several_others():
    english = ["The evening bus stops too early.", "Please light the river path.", "Matlab"]
    others = ["Le bus du soir s'arrête trop tôt.", "Der Abendbus fährt nicht lange genug."]
    assert languages_of([*english, *others, "Te duur"])[2:] == ["en", "fr", "de", "nl"]
    assert languages_of([*english, "Data munging"]) == ["en"] * 4


def test_a_list_of_names_is_in_no_language_of_its_own():
    names = ["tidyverse", "dplyr", "knitr", "Los Angeles", "Stockholm", "Oaxaca", "Nguyen", "purrr"]
    assert set(languages_of(names)) == {"en"}


@pytest.mark.parametrize(
    ("counts", "base"),
    [
        ({}, MINILM),
        ({"en": 1000, "es": 5}, MINILM),
        ({"en": 10, "fr": 1}, MINILM),
        ({"en": 10, "cy": 50}, MINILM),
        ({"en": 50, "fr": 2, "de": 2}, MULTILINGUAL),
        ({"pt": 1}, MULTILINGUAL),
    ],
)
def test_only_a_real_share_of_other_languages_fetches_the_large_model(counts, base):
    assert base_for(code for code, count in counts.items() for _ in range(count)) is base


@pytest.mark.parametrize(
    ("code", "answer", "side"),
    [
        ("fr", "Oui, sans hésiter.", "agree"),
        ("fr", "Je ne suis pas d’accord : c'est trop cher", "disagree"),
        ("fr", "Pour les enfants, c'est dangereux", None),
        ("fr", "Oui et non", None),
        ("de", "Dagegen", "disagree"),
        ("de", "Ich bin voll dafür, weil es sicherer ist", "agree"),
        ("de", "Dafür fehlt das Geld", None),
        ("es", "Totalmente de acuerdo.", "agree"),
        ("es", "No, porque cuesta demasiado", "disagree"),
        ("es", "No hay autobuses", None),
        ("es", "Si llueve no voy", None),
        ("pt", "Sim", None),
    ],
)
def test_a_side_is_one_that_was_declared(code, answer, side):
    assert language(code).declared_side(answer, "") == side


@pytest.mark.parametrize(
    ("code", "text", "remarks"),
    [
        (
            "fr",
            "Les bus sont rares, mais les trains sont propres. Plus de bancs !",
            ["Les bus sont rares", "les trains sont propres.", "Plus de bancs !"],
        ),
        ("de", "Mehr Radwege, günstige Mieten", ["Mehr Radwege", "günstige Mieten"]),
        ("de", "Wir wollen, dass der Bus fährt", ["Wir wollen, dass der Bus fährt"]),
        ("es", "La comunidad y los gráficos", ["La comunidad", "los gráficos"]),
        ("pt", "- mais creches\n- ruas limpas", ["mais creches", "ruas limpas"]),
        ("ja", "バスが少ない。家賃が高い。", ["バスが少ない。", "家賃が高い。"]),
    ],
)
def test_remarks(read, code, text, remarks):
    entry = read(text, code)
    assert [entry.quote(remark) for remark in entry.annotation.remarks] == remarks


@pytest.mark.parametrize(
    ("code", "phrases"),
    [
        ("fr", {"Il faut une {}.": "piste cyclable", "Il faut des {}.": "pistes cyclables"}),
        ("fr", {"Le {} est long.": "temps d'attente", "Les {} sont longs.": "temps d’attente"}),
        ("de", {"Ein {} fehlt.": "sicherer Radweg", "Wir fahren auf {}.": "sicheren Radwegen"}),
        ("es", {"Necesitamos una {}.": "parada de autobús", "Faltan {}.": "paradas de autobuses"}),
    ],
)
def test_a_phrase_has_one_key_in_all_its_forms(read, code, phrases):
    keys = set()
    for frame, phrase in phrases.items():
        entry = read(frame.format(phrase), code)
        words = words_of(entry.annotation)
        [(first, last)] = maximal_runs(words)
        tokens = entry.annotation.tokens[words.edges[first] : words.edges[last]]
        assert typed(entry.text, tokens) == phrase
        keys.add("".join(words.keys[first:last]))
    assert len(keys) == 1


@pytest.mark.parametrize(
    ("code", "text", "acronym", "meaning"),
    [
        ("fr", "La zone à faibles émissions (ZFE) coûte cher.", "ZFE", "zone à faibles émissions"),
        ("de", "Der ÖPNV (öffentlicher Personennahverkehr) fehlt.", "ÖPNV", "öffentlicher Pers"),
        ("es", "El IBI significa impuesto de bienes inmuebles.", "IBI", "impuesto de bienes inm"),
        ("en", "FPTP is unfair. First-past-the-post wastes votes.", "FPTP", "First-past-the-post"),
    ],
)
def test_the_glossary(read, code, text, acronym, meaning):
    [found] = find_acronyms([read(text, code)], {})
    assert found.text == acronym
    assert found.meanings[0].startswith(meaning)


def test_a_mixed_workshop_is_read_in_each_language(make_workshop):
    rows = {
        "The evening bus stops too early for shift workers.": ("en", "analysed"),
        "Le bus du soir s'arrête trop tôt pour ceux qui travaillent.": ("fr", "analysed"),
        "Merci à Maëlle Kervarrec pour son accueil très chaleureux.": ("fr", "analysed"),
        "Je n'ai rien à ajouter.": ("fr", "non_answer"),
        "Der Bäcker und die Apotheke haben leider geschlossen.": ("de", "analysed"),
        "Mein Chef schreit uns an. Das darf bitte nicht gedruckt werden.": ("de", "excluded"),
        "Não temos espaço suficiente para receber todos os moradores.": ("pt", "analysed"),
        "Mae angen mwy o fysiau gyda'r nos yn y dref.": ("cy", "other_language"),
    }
    folder = make_workshop({"responses/a.csv": "\n".join(["text", *rows])})
    reportgen.build(folder)
    results = json.loads((folder / "tables/results.json").read_text(encoding="utf-8"))
    assert {r["text"]: (r["language"], r["status"]) for r in results["responses"]} == rows
    masked = [r["masked"] for r in results["responses"] if r["masked"] != r["text"]]
    assert masked == ["Merci à [name] pour son accueil très chaleureux.", UNREAD]
    [account] = results["account"]
    counts = [account[name] for name in ("analysed", "non_answer", "other_language", "excluded")]
    assert counts == [5, 1, 1, 1]
