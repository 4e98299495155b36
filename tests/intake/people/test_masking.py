import pytest

from reportgen.intake.people.masking import Masker

PEOPLE = ["Will Green", "May Hill", "José O'Neill (she/her)", "9", "P07", "Table 3", "anonymous"]
PEOPLE += ["priya.nair@example.org", "Sam Quay", "Prefer not to say", "Residents", "王伟"]
MASKER = Masker(PEOPLE, ["Acme Ltd", "bob"], ["close the quay"], ["Residents"])


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("WILL GREEN and jose agree", "[name] and [name] agree"),
        ("I agree with Will, and Mrs Hill", "I agree with [name], and Mrs [name]"),
        ("Will said so. May's idea", "[name] said so. [name]'s idea"),
        ("Ask O’Neill or p07", "Ask [name] or [name]"),
        ("Priya and Pri\u200bya", "[name] and [name]"),
        ("acme  ltd pays Bob", "[name] pays [name]"),
        ("我同意王伟的看法", "我同意[name]的看法"),
        ("Write to a.b+c@mail.example.co.uk.", "Write to [email]."),
        ("07700 900123, +44 (0)20 7946 0958", "[phone], [phone]"),
        ("(270) 555-0142 or call 555-0142", "[phone] or call [phone]"),
        ("01.99.00.12.34", "[phone]"),
        ("Ring ext. 2210 about case PK/24/0098", "Ring ext. [phone] about case [number]"),
        ("A van, LB12 XYZ, blocks it", "A van, [number], blocks it"),
        ("The couple at number 4 shout", "The couple at [address] shout"),
        ("The Quillons at no. 12 shout", "[address] shout"),
        ("I live at Larch Farm, at ///some.three.words", "I live at [address], at [address]"),
        ("I live in Room 2.07, Larch Hall now", "I live in [address] now"),
        ("Damp in flat 8, and the Quillons upstairs", "Damp in [address], and [address] upstairs"),
        ("The door code is 8812", "The door code is [number]"),
        ("I turned 40 on 2 June", "I turned 40 on [date]"),
        ("Je suis née le 1er mars 1961", "Je suis née le [date]"),
        ("Ich bin am 3. Mai 1980 geboren", "Ich bin am [date] geboren"),
        ("Nací el 12 de julio de 1975", "Nací el [date]"),
        ("Meine Kundennummer ist 482913", "Meine Kundennummer ist [number]"),
        ("Mon numéro d'allocataire est 482913", "Mon numéro d'allocataire est [number]"),
        ("Mi número de socio es 482913", "Mi número de socio es [number]"),
        ("My postcode is 75008 Europe quarter", "My postcode is [postcode] Europe quarter"),
        ("Wir wohnen am Hochfeld 12", "Wir wohnen am [address]"),
        ("Trop cher.\nCordialement,\nA Quillon\nGérante", "Trop cher.\nCordialement,\n[name]"),
        ("Too cold. - RQV, stores", "Too cold. - [name], stores"),
        ("Fix it.\nRegards,\nA Quillon\nHead of Stores", "Fix it.\nRegards,\n[name]"),
    ],
)
def test_masked(text, masked):
    assert MASKER.mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "Will the green space on the hill stay? It may. May we ask?",
        "It opens in May, on 9 May, near Bowling Green and Hill Street",
        "Bus 9 is anonymous, and I would prefer a table, I say",
        "Safety is at number 1, as regards\nthe plan, and in that case A40 traffic falls",
        "A flat 5 pound fare, as we are in 2027 Spring term, with room 12 too cold",
        "Am 3. Mai 2020 kamen 120 Menschen, le 12 mars aussi, y el 4 de julio",
        "Herring Quay is the best quay for the Residents",
        "£1,200,000 over 2019-2024, from 01.02.2024 10:30, or 0.000123456789",
        "10 000 000 000 or 1000000000 @ 5 each, 0900-1700",
    ],
)
def test_left_alone(text):
    assert MASKER.mask(text) == text


def test_no_identity_reaches_what_readers_see(read):
    header = ["Name", "Contact details", "Employer", "Travel", "What did Zelda miss?"]
    rows = [[f"Zelda Quill{chr(97 + n)}", "no thanks", "Acme", "Bus", "Thanks"] for n in range(6)]
    rows += [["Ivo Brandt", "Una Voss, u@example.org", "Acme", "Car", "Ask Voss or ivo"]] * 2
    rows += [["", "", "", "Brandt's van", "Cost"]]
    workshop = read({"Brandt's export.csv": [header, *rows]})
    masked = [response.masked for response in workshop.responses]
    public = repr((workshop.questions, workshop.sessions, workshop.groups, masked)).lower()
    assert not [w for w in ("zelda", "brandt", "ivo", "voss", "acme") if w in public]
    assert workshop.questions[0].options == ("Bus", "Car", "[name]'s van")
    assert masked[0] == "Thanks"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Try jo at example dot org.", "Try [email]."),
        ("jo.b @ example.co.uk", "[email]"),
        ("#AnnOakes", "#[name]"),
        ("Look at example.org on the dot", "Look at example.org on the dot"),
    ],
)
def test_spelt_addresses_and_handles(read, text, masked):
    assert read([["Name", "text"], ["Ann Oakes", text]]).responses[0].masked == masked


@pytest.mark.parametrize("heading", ["Wer", "Quel est votre nom ?", "Who is filling this in?"])
def test_names_are_known_under_any_heading_and_places_are_not(read, heading):
    rows = [["Sarah Voss", "Castle Park", "Ask Gwil"], ["Gwil Rees", "George Street", "Cost"]]
    workshop = read([[heading, "Venue", "Why?"], *rows, ["Tom Oakes", "Odeon Cinema", "Bins"]])
    assert [question.text for question in workshop.questions] == ["Venue", "Why?"]
    assert [r.masked for r in workshop.responses[:2]] == ["Castle Park", "Ask [name]"]


@pytest.mark.parametrize("settings", ["", "group_by: Job title", "columns: {Job title: choice}"])
@pytest.mark.parametrize("box", ["Job title [Other]", "If other, please specify"])
def test_a_typed_job_title_stays_out(read, settings, box):
    rows = [["Pilot", "", "Cost"], ["Pilot", "", "Bins"], ["Other", "Chief dredger", "Noise"]]
    workshop = read([["Job title", box, "Why?"], *rows], settings)
    assert [response.text for response in workshop.responses] == ["Cost", "Bins", "Noise"]
    assert "dredger" not in repr((workshop.questions, workshop.groups))


def test_display_names_find_their_roster_entry(read):
    roster = 'name,group\n"Müller, Zoë",Traders\nAnn Oakes,Residents\n'
    chat = "00:01:02\tzoe muller (she/her):\tCost\n00:01:09\tAnn Oakes | Acme:\tBins\n"
    workshop = read({"a.txt": chat, "../people.csv": roster}, "participants: people.csv")
    assert [response.traits[0][0] for response in workshop.responses] == ["Traders", "Residents"]


def test_personal_questions_in_a_column_of_questions(read):
    rows = [["participant", "question", "text"], ["P1", "Your name", "Gwil Rees"]]
    rows += [["P1", "What is your job?", "Pilot"], ["P1", "Education", "Rees wants schools"]]
    workshop = read(rows)
    assert [question.text for question in workshop.questions] == ["Education"]
    assert [response.masked for response in workshop.responses] == ["[name] wants schools"]
    chosen = read(rows, "sessions: [{title: S, questions: [{text: What is your job?}]}]")
    assert [response.text for response in chosen.responses] == ["Pilot", "Rees wants schools"]
    assert read(rows, "group_by: What is your job?").groups == ("Pilot",)


def test_a_column_a_person(read):
    workshop = read([["", "Ann Oakes", "Tom Voss"], ["Why?", "Cost", "Ask Ann"]])
    assert [question.text for question in workshop.questions] == ["Why?"]
    found = [(response.participant, response.masked) for response in workshop.responses]
    assert found == [("Ann Oakes", "Cost"), ("Tom Voss", "Ask [name]")]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("The Oakeses liked priyas idea, and Toms", "The [name] liked [name] idea, and [name]"),
        ("Will Greens stall", "[name] stall"),
        ("I am annoakes1980, OakesAnn or priya77", "I am [name], [name] or [name]"),
        ("See example.org/thewillgreenshow or www.aoakes.net.", "See [link] or [link]."),
        ("https://example.org/2024/priya-speaks", "[link]"),
        ("Does the lens suit the Greens? See example.org/green", None),
    ],
)
def test_other_forms_of_a_known_name(text, masked):
    masker = Masker(["Ann Oakes", "Priya Nair", "Will Green", "Tom Doe", "Len Voss"])
    assert masker.mask(text) == (masked or text)


def test_a_word_of_a_language_that_nobody_used_is_a_name():
    texts = ["Mesa is useless and should go.", "Klein never answers the phone."]
    masker = Masker(["Ana Mesa", "Uwe Klein"], texts=texts)
    assert [masker.mask(text).split()[0] for text in texts] == ["[name]", "[name]"]


def test_a_name_that_is_an_everyday_word_in_another_language():
    texts = ["Le parking de la gare est beaucoup trop petit", "Der Parkplatz ist viel zu klein"]
    masker = Masker(["Odile Petit", "Uwe Klein"], texts=texts)
    assert masker.mask("Trop petit, dit Mme Petit") == "Trop petit, dit Mme [name]"
    assert masker.mask("Zu klein, sagt Herr Klein") == "Zu klein, sagt Herr [name]"


@pytest.mark.parametrize(
    ("keep", "text", "masked"),
    [
        ("Cllr Ann Oakes", "Ann Oakes, or Ann, and Tom Oakes", "Ann Oakes, or Ann, and [name]"),
        ("ann oakes", "Oakes may be either", "[name] may be either"),
        ("Oakes", "Oakes's plan, says Tom Oakes", "Oakes's plan, says [name]"),
        ("Bob", "Bob is on both lists", "[name] is on both lists"),
        ("10 Oakes Street", "10 Oakes Street, not 12 Kiln Lane", "10 Oakes Street, not [address]"),
        ("@TownHall", "Ask @townhall or @tides", "Ask @townhall or [handle]"),
        ("0808 157 0192", "Nobody answers 08081570192", "Nobody answers 08081570192"),
    ],
)
def test_keep_releases_what_it_names_and_no_more(keep, text, masked):
    assert Masker(["Oakes, Ann", "Tom Oakes"], ["Bob"], keep=[keep]).mask(text) == masked
