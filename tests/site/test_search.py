import random
import re
from collections import Counter
from statistics import fmean
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from reportgen.analysis.sentiment.window import windowed
from reportgen.language.languages import language
from reportgen.pipeline import prepare
from reportgen.report.outline import Outline

stem = language("en").stem

FIND = """async (queries) => {
  const found = [];
  for (const query of queries) {
    const hits = await Report.search.find(query);
    found.push([...(hits ?? [])].map(([position, { score }]) => [position, score]));
  }
  return found;
}"""


def find_matches(tokens, words):
    """Each time that every word has been seen, the latest token of each is a match."""
    matches, held = [], {}
    for position, token in enumerate(tokens):
        forms = {
            stem(token.lemma),
            *map(stem, re.findall(r"[^\W_]+(?:['’]\w+)*", token.text)),
        }
        for word in [word for word in words if stem(word) in forms][:1]:
            held[word] = position
        if len(held) == len(words):
            matches.append(sorted(held.values()))
            held = {}
    return matches


def python_scores(report, words):
    public, window = report.public, report.project.analysis.sentiment.window
    return [
        [position, windowed(public.analysis.sentiments[r.key].token_scores, matches, window)]
        for position, r in enumerate(public.responses)
        if (matches := find_matches(r.tokens, words))
    ]


def test_query_sentiment_equals_pythons(harbour, visit):
    responses = harbour.report.public.responses
    tokens = [token for response in responses for token in response.tokens]
    # For any other word the browser also looks up its base form, which the reference does not.
    inflected = {t.text.lower() for t in tokens if t.text.lower() != t.lemma}
    plain = {t.text.lower() for t in tokens if t.text.isalpha()} - inflected - {"or"}
    # And it finds a "dredger" for "dredging".
    plain -= {word for word in plain if word.startswith("dredg")}
    lemmas = Counter(t.lemma for t in tokens if t.lemma in plain)
    queries = [[lemma] for lemma, _ in lemmas.most_common(200)]
    chance = random.Random(1)
    for response in chance.sample(responses, 300):
        words = [*{stem(t.lemma): t.lemma for t in response.tokens if t.lemma in lemmas}.values()]
        if len(words) >= 3:
            queries.append(chance.sample(words, chance.choice([2, 3])))

    page = visit(harbour.site / "explore.html")
    found = page.evaluate(FIND, [" ".join(words) for words in queries])
    scored = 0
    for words, hits in zip(queries, found, strict=True):
        analysed = [hit for hit in hits if responses[hit[0]].tokens]
        assert analysed == python_scores(harbour.report, words), words
        scored += sum(score != 0 for _, score in analysed)
    assert scored > 500


def test_the_mean_for_each_group_is_shown(harbour, visit):
    responses = harbour.report.public.responses
    scores = python_scores(harbour.report, ["harbour"])
    page = visit(harbour.site / "explore.html", "?q=harbour")
    rows = page.locator("#query-tone tbody tr")
    cells = rows.evaluate_all("rows => rows.map((r) => [...r.cells].map((c) => c.textContent))")
    assert len(cells) == 5
    for group, mean, count in cells:
        theirs = [s for at, s in scores if group in ("All matches", responses[at].group)]
        assert float(mean.replace("−", "-")) == pytest.approx(fmean(theirs), abs=0.0051)
        assert int(count.split()[0]) == len(theirs)


def test_words_inflections_and_phrases(awkward, visit):
    page = visit(awkward.site / "explore.html")
    texts = [response.text for response in awkward.report.public.responses]

    def find(query):
        return {texts[position] for position, _ in page.evaluate(FIND, [query])[0]}

    def containing(words):
        return {text for text in texts if words in text}

    assert find("bus") == find("BUSES") >= containing("evening buses") | containing("bus routes")
    assert find("flooding") == find("flooded") == find("flood") == {t for t in texts if "lood" in t}
    assert find('"flooding"') == containing("Flooding")
    assert find("tax") == find("taxing") == containing("Taxes")
    assert find("visualisation") == find("visualise") == containing("visualization")
    assert find("café") == find("CAFÉS") == find("centre") == containing("cafe")
    assert find("LGBTQ") == find("lgbtq+") == containing("LGBTQ+")
    assert find("child") == find("dog") == containing("children and/or dogs")
    assert find("tax OR cafe") == find("tax") | find("cafe")
    assert find('"oak trees" OR cellar awful OR ruins') == {"oak trees are awful", *find("cellar")}
    assert find("zepp*") == containing("zeppelin") and find("class*") == containing("classrooms")
    assert find("cellar cellars") == containing("cellars")
    assert find("zeppelins") == containing("zeppelin")
    assert find('"school meals"') == find("meals school") == containing("school meals")
    assert find('"meals school"') == set()
    assert find("don’t") == containing("don't")
    assert find("r&d,") == containing("R&D")
    assert find("quartier") == containing("quartier")
    assert find("公交车") == containing("公交车")
    assert find("n/a") == {"n/a"}
    assert find("parking xylophone") == find('""') == set()


def test_a_match_is_shown_in_context_even_after_emoji_or_deep_in_a_long_text(awkward, visit):
    page = visit(awkward.site / "explore.html", "?q=terrible&reasons=yes")
    expect(page.locator("#results mark")).to_have_text("terrible")
    assert "terrible" in page.locator("#results .driver.negative").all_text_contents()
    page.fill("[name=q]", "lands")
    expect(page.locator("#results mark")).to_have_text("lands")
    page.fill("[name=q]", "kites OR balloons OR zeppelin")
    expect(page.locator("#results li")).to_have_count(2)
    assert sorted(page.locator("#results mark").all_text_contents()) == [
        "Kites",
        "balloons",
        "zeppelin",
    ]
    expect(page.get_by_role("button", name="Read it all")).to_have_count(2)


UNMARKED = """async (names) => {
  const unmarked = [];
  for (const set of names) {
    const selection = await Report.select({ set });
    for (const position of selection.positions) {
      const card = await Report.cards.card(position, selection);
      if (!card.querySelector("mark")) unmarked.push([set, card.textContent]);
    }
  }
  return unmarked;
}"""


@pytest.mark.parametrize("workshop", ["harbour", "awkward"])
def test_an_opened_word_phrase_or_name_is_marked_in_every_response(workshop, request, visit):
    built = request.getfixturevalue(workshop)
    names = [name for name, found in Outline(built.report.public).selections.items() if found.term]
    assert len(names) > 20
    assert visit(built.site / "index.html").evaluate(UNMARKED, names) == []


def test_hostile_text_is_inert_in_pages_searches_and_addresses(awkward, visit):
    page = visit(awkward.site / "explore.html", "?q=parking")
    assert set(page.locator("#results .response").all_text_contents()) >= set(awkward.hostile)
    for text in [*awkward.hostile, "__proto__", "constructor/x", "../../x", "(a+)+$", '"']:
        page.fill("[name=q]", text)
        names = ("q", "set", "group", "others", "tone", "response", "page", "view")
        filters = urlencode(dict.fromkeys(names, text))
        page = visit(awkward.site / "explore.html", f"?{filters}&{urlencode({'show': filters})}")
        assert text in page.text_content("dialog .note")
        assert page.evaluate("window.hacked") is None
        page.keyboard.press("Escape")

    page = visit(awkward.site / "index.html")
    assert page.title() == page.inner_text("h1") == "<i>Title</i> {{ 7*7 }} </title>"
    assert page.locator("body :is(i, b, u, s, em, img, [href^=javascript])").count() == 0
    assert page.locator(".prose strong").first.inner_text() == "Bold"


def test_search_in_four_languages_with_compounds_and_slips(make_workshop, write_site, visit):
    texts = [
        "The dredger woke us up at night.",
        "Dredging has harmed the fish in the bay.",
        "The seawall is crumbling near the steps.",
        "Please repair the sea wall before the winter.",
        "L'école est trop éloignée des nouveaux logements.",
        "Les écoles manquent de chauffage et d'un cœur de vie.",
        "Die Straßen vor den Häusern sind viel zu schmal.",
        "Los autobuses nunca llegan a las estaciones pequeñas.",
    ]
    folder = make_workshop({"responses/a.csv": "\n".join(["text", *texts])})
    report = prepare(folder)
    page = visit(write_site(report, folder) / "explore.html")
    expected = {
        **{"dredge": {0, 1}, "dredgers": {0, 1}, "seawall": {2, 3}, "sea wall": {2, 3}},
        **{"fish or winter": {1, 3}, "logement ou chauffage": {4, 5}, "ecole": {4, 5}},
        **{"l’école": {4}, "éloigné": {4}, "nouveau": {4}, "coeur": {5}, "manquer": {5}},
        **{"Haus": {6}, "strasse": {6}, "autobús": {7}, "estación": {7}, "pequeno": {7}},
    }
    shown = [texts.index(response.text) for response in report.public.responses]
    found = [{shown[at] for at, _ in hits} for hits in page.evaluate(FIND, list(expected))]
    assert dict(zip(expected, found, strict=True)) == expected

    page.fill("[name=q]", "chuaffage")
    page.get_by_role("button", name="Search for “chauffage” instead").click()
    expect(page.locator("#results mark")).to_have_text("chauffage")
    expect(page.locator("#near")).to_have_count(0)
