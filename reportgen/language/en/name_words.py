"""Words that need care in a participant's name, and words that give a name away."""

import re
from collections.abc import Iterable

from reportgen.language.en.recognition import word_set

_NAME = re.compile(r"(?:[^\W\d_]|[ .'’-]){2,60}")

TITLES = word_set("mr mrs ms mx dr prof professor cllr councillor sir dame rev capt maj col lt sgt")

# Found in display names and participant codes, and never a name on their own.
NOT_NAMES = TITLES | word_set("""
    the of and for from at de la le van von der den del da di du bin al el jr sr iphone ipad phone
    android galaxy laptop zoom room meeting table group team user guest host admin participant
    respondent speaker attendee person delegate member resident student staff facilitator
    moderator chair anonymous anon test office council info contact hello name email everyone
    panelists hosts id no he she they him her them a officer manager owner rep representative
    trader visitor volunteer local
""")

# Given names and surnames that are also everyday words.
ORDINARY = word_set("""
    will may mark bill grant hope joy grace faith rose pat sue rob bob jack frank art ray guy max
    dawn april june august summer autumn winter spring amber ivy lily daisy holly heather hazel
    olive ruby pearl crystal penny carol chase chip cliff dale dean don drew earl gene glen hunter
    miles nick norm page rich rod sandy sky wade ward victor angel basil brook cash charity chance
    clay harmony honey iris jade melody patience reed river robin rocky sunny violet willow
    an do so to he in on or go me be us am as is it my oh
    green brown white black grey gray gold silver young long short little small large strong wise
    good best bright sharp swift quick noble savage wild free fair true real new low rough love
    hill hall park parks wood woods field fields lane street road bridge bridges church castle
    house tower towers wall walls gate gates ford marsh moor heath lake waters wells banks bank
    shore beach bay port harbour harbor forest grove bush berry stone steel glass sands mills mill
    king queen prince knight lord duke bishop pope priest judge major marshall cook baker butcher
    carpenter farmer fisher gardener porter potter mason miller singer walker rider driver
    price power powers day days week weeks morning north south east west snow frost rain storm
    bird fox wolf lamb bull fish swan crane drake bell ball book case cross hand head foot key
    law light line lock march money moon nice peace pool post read rice ring rush salt
    sun time town train way well winner worth friend child childs man burns means rivers brooks
    close cost early english french welsh irish german more much still such wait want work works
""")

# Common given names. A few among a column's values show that it lists people, not places.
_GIVEN = word_set("""
    aaron abdul adam ahmed aisha alan alex alexander ali alice alison amanda amelia amina amir amit
    amy ana andrea andrew andy angela ann anna anne anthony antonio arjun barbara ben beth brian
    carlos carmen caroline catherine charles charlie charlotte chen chloe chris christine
    christopher claire colin dan daniel dave david deborah diana diego elena elizabeth ella emily
    emma eric erik eva fatima fiona francesca gary george graham hannah hans harry hassan helen
    henry hiroshi hugo ian ibrahim ingrid isabel ivan jacob james jan jane janet jason jean jen
    jennifer jessica jim jo joanna joe johan john jonathan jose joseph josh juan julia julie karen
    kate katie keith kenji kevin kim kofi kwame lars laura lauren lee leila leo li liam linda lisa
    liz louise luca lucy luis luke marco margaret maria marie martin mary matt matthew maya megan
    mei michael michelle miguel mike mohamed mohammed muhammad nadia natalie neil nicola nina noah
    olga oliver olivia omar oscar patricia patrick paul pedro peter philip pierre priya rachel
    rahul raj ravi rebecca richard robert ruth ryan sally sam samuel sandra sara sarah scott sean
    simon sofia sophie stephen steve steven susan thomas tim tom tony wei william yuki yusuf zoe
""")


def is_name_shaped(text: str) -> bool:
    words = text.split()
    ends = words[:1] + words[-1:]
    return 0 < len(words) <= 4 and all(w[0].isupper() for w in ends) and bool(_NAME.fullmatch(text))


def are_people(values: Iterable[str]) -> bool:
    """Whether these are people's names, where no heading says so."""
    distinct = set(values)
    names = [value for value in distinct if is_name_shaped(value)]
    firsts = [re.split(r"[ .-]", name.lower())[0] for name in names]
    given = sum(first in _GIVEN or first in TITLES for first in firsts)
    return len(names) > 0.7 * len(distinct) and given > 1 and given * 5 >= len(names)


def bare_name(person: str) -> str:
    """A display name without the pronouns or employer that follow it."""
    person = re.sub(r"[(\[].*| [-|–] .*", "", person) or person
    return re.sub(r"(?<=\w)( \w+), .*", r"\1", person)  # but not in "Doe, Jane"


_NOBODY = {"", "anonymous", "anon", "anonymous user", "unknown", "guest", "n a", "none", "null"}


def is_nobody(name: str) -> bool:
    return " ".join(re.findall(r"[^\W_]+", name.casefold())) in _NOBODY
