"""All people, addresses and numbers here are invented, or are published examples."""

import re
import subprocess
import sys

import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.intake.people.masking import Masker
from reportgen.language.words import MASKS

mask = Masker([]).mask

# What is between « and » must become the mask, and nothing else may change.
PRIVATE = {
    "[address]": """
        We are at «27 Heron Close, Stromness, ZE9 4XB» and it is damp.
        i live at «9 tanner row» and cant park
        the hedge outside «31 weaver street» is too high
        «Flat 3B, 112 St. Olaf's Road» has no heating
        «Flat 12, Cormorant House» has mould
        Mail goes to «4820 N Alder Ave Apt 7, Dayton, OH 45402» instead
        Try «500 W 5th Street NW» or «PO Box 4417».
        THE DRAIN AT «6 KILN LANE» IS BLOCKED
        Our address is «7 Rosemount». We love it.
        My neighbour at «number 12» burns rubbish
        From «2/18 Wattle Parade, Dubbo NSW 2830»
        We moved from «Lindenstraße 12, 10969 Berlin» last year
        «Kerkstraat 4» and «12 rue de la Paix» and «Calle Mayor 8» and «Via Roma 31»
        Send it to «88 Juniper Knoll, East Fairview, TX 75069» please
        write to «Zandpad 18, 3621 NE Breukelen» instead
        Our gate is at «51.50135, -0.14189».
        I live at «Suchdolská 64», and she is on Kiln Lane at «number 6».
        The tree outside «88 Juniper Knoll» is dead
        The works at «2010 Maple Drive» never end
    """,
    "[postcode]": """
        No buses in «ZE9 4XB», «ec1a 1bb», «M11AE» or «K1A 0B1».
        Broadband in «D02 X285» is slow, as in «3621 NE» Breukelen
        Bowling Green, «KY 42101-3576»
        My zip code is «42104», PIN code «560034», postcode: «2830»
        I live in «42101» and work in town
    """,
    "[phone]": """
        «0207 946 0958» or «077 009 00123» or «0044 20 7946 0958»
        «98765 43210» or «612 34 56 78» or «(11) 96123-4567» or «06 39 98 12 34»
        «07700 900123 07700 900456»
        Room 12 «07700 900123» 9am to 5pm
        «270.555.0142» or «1-800-555-0199 x204» or «555-0142»
        Ring «20 30 40 50» after 6
    """,
    "[number]": """
        Card «4012 8888 8888 1881», «4012-8888-8888-1881», «3782 822463 10005», «4012888888881881»
        The card ending in «1881» was refused
        Pay «GB82 WEST 1234 5698 7654 32» or «DE89370400440532013000» by Friday
        Sort code «20-11-19», account number «31926819»
        I gave «QQ 12 34 56 C», «078-05-1120», «ABCDE1234F» and «12345678Z»
        My NHS number is «943 476 5919» and my student ID: «s204817».
        passport no. «X4821937» has expired
    """,
    "[date]": """
        DOB «03/04/1971», date of birth: «1971-04-03», d.o.b. «3.4.71»
        She was born in Leeds on «April 3rd, 1971» and never left
        My birthday is «the 3rd of April».
        «3 Apr 1971» is my date of birth
    """,
    "[handle]": """
        Follow «@tide.watcher», or «@tidewatcher@example.social».
        my instagram is «tide_watcher» and I post as u/«tidewatcher»
        Find me on instagram, «tide_92», or on TikTok («tide_tv»), not twitter, web3 or the like
        It fails in C:\\Users\\«tvoss»\\data and /home/«tvoss»/data
    """,
    "[link]": """
        See «https://www.facebook.com/tide.watcher.5», «github.com/tvoss» or «t.me/tvoss».
        («https://example.edu/~tvoss/cv.pdf») and «tides.blogspot.com»
        I wrote it up on my blog, «https://example.org/tides».
        «https://example.org/form?token=8f3a» and «https://example.org/?to=jo@example.org»
    """,
}
PUBLIC = """
    Kiln Lane floods, and so do Heron Close and the A47 near High Street.
    The number 9 bus to High Street, route 12 Kiln Lane, and Highway 31 West Road
    In 2019 Kiln Lane was shut. Since 2021, Heron Close has been too.
    We need a 4 lane road, a 2 way street, 3 more road signs and a 20 minute walk
    It is a 10 Minute Walk to 2 Car Park exits. At 5pm Kiln Lane is full, and at 9 Monday Mass.
    WE NEED 2 MORE BUSES ON THE ROAD
    Windows 10, Office 365, Python 3.11.7, R 3.6.1, Chrome 120.0.6099.109 and 10.0.19045
    Buses at 06.45 07.15 07.45, at 0645 0715 0745, at 6:45 7:15 7:45, or 06.45-07.15
    Call between 0900-1700 or 09.00 - 17.00. Routes 12 14 36 72 and rooms 601 602 603.
    Fares of 2.50 3.75 4.20 5.10, £12500000, $1 250 000, 1.250.000 or 15000-20000 a year
    2019 2020 2021 2022, 1998-2004, 2019/20 2020/21, 2024-01-15 and 15/01/2024 - 16/02/2024
    I was born in 1960 and moved here on 1 March 1985.
    I have lived at the coast since 1990, and live in 2 rooms. We are at 90 percent.
    My account was charged 120.50 in 2019-2020, and the card costs 15000 pounds
    All of ZE9 and the M4 3rd lane; an i7 8gb laptop with 1500 MB free; we are n00bs
    Use @property, @app.route("/"), @pytest.fixture, `@tag`, obj@slot or the @timed decorator
    Meet @ 5, @5pm, @home or @work. It is F&$@ing hard. 49.99 @ example.com
    https://www.example.gov.uk/news/2024/01/15/flood-plan-67812345 and example.org/about
    https://github.com/jupyter/notebook/issues/389, https://docs.google.com/ and data.table
    ISBN 978-0-306-40615-7, pi is 3.14159265358, 1024-1280 pixels, 67000123 people
    The 36 Kiln Lane bus. Add 2 High Street crossings and 24/7 Station Road parking.
    We moved to Python 3, as Voss et al. Table 2 says, at point number 3
    My username is wrong and Twitter is down.
"""


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


@pytest.mark.parametrize(
    ("kind", "line"), [(kind, line) for kind, block in PRIVATE.items() for line in lines(block)]
)
def test_masked(kind, line):
    assert mask(re.sub("[«»]", "", line)) == re.sub("«.*?»", kind, line)


@pytest.mark.parametrize("line", lines(PUBLIC))
def test_left_alone(line):
    assert mask(line) == line


def test_an_address_under_a_signature():
    assert mask("Thanks\n27 Heron Close\nStromness\nZE9 4XB") == "Thanks\n[address]"


@pytest.mark.parametrize("style", ["NATIONAL", "INTERNATIONAL", "E164"])
def test_mobile_numbers_of_every_country(style):
    missed = []
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        number = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
        if number and (style != "NATIONAL" or len(str(number.national_number)) > 8):
            form = getattr(phonenumbers.PhoneNumberFormat, style)
            written = phonenumbers.format_number(number, form)
            if re.search(r"\d", mask(f"It is {written}, thanks")):
                missed.append(written)
    assert not missed


def test_the_telephone_library_waits_for_a_long_number():
    script = (
        "import sys; from reportgen.intake.people.masking import Masker;"
        "Masker([]).mask('Bus 12 at 07.15 07.45 in 2019-2024');"
        "sys.exit('phonenumbers' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


PIECES = re.findall(r"\w+|\W", " ".join([*PRIVATE.values(), PUBLIC, "²٣９"]))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_masking_only_takes_away(text):
    left = re.split("|".join(map(re.escape, MASKS)), mask(text))
    assert re.fullmatch(".+".join(map(re.escape, left)), text, re.DOTALL)
