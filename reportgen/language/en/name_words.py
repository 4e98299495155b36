"""Words that need care in a participant's name, and words that give a name away."""

import re
import unicodedata
from collections.abc import Iterable

from reportgen.language.words import word_set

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
COMMONEST = word_set("""
    the of and is that it with this are be have not you they we but from or by can more would should
    there their what which when how very has had been were will about than too some any my our your
    its it's don't i'm need needs like good use people up out get all if just because at
""")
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
    aaron abdul abdullah abigail adam adebayo aditya adrian agnes agnieszka ahmed aidan aisha akira
    alan alberto alejandro alessandro alex alexander alexandra alexei alfie ali alice alicia alison
    amanda amara amelia amelie amina amir amit amy ana ananya anders andrea andreas andrew andrzej
    andy angela anil anita anja anke ann anna anne annika anthony antonio aoife arjun arthur asha
    ashley astrid ayesha barbara barry beatriz ben benjamin bernard beth bethan betty bilal birgit
    brandon brenda brian bruno callum camila camille carl carla carlos carmen caroline catherine
    cecilia charles charlie charlotte chen chiara chidi chloe chris christian christina christine
    christopher ciara claire clara claudia colin connor craig cristina dan daniel daniela darren
    dave david deborah deepak denise dennis derek diana diane diego dimitri dmitri dominic donald
    donna dorothy douglas dylan eduardo edward eleanor elena elif elizabeth ella ellen emeka emilia
    emily emma emmanuel eric erik ethan eva ewa farah fatima felix femi fernando fiona francesca
    francesco francisco francois freya gabriel gabriela gareth gary gemma geoff george gillian
    giovanni giulia giuseppe gordon graham greg gustavo hamza hanna hannah hans harriet harry hassan
    heidi helen helena henrik henry hiroshi hugo hussein ian ibrahim ines ingrid irene irina isaac
    isabel isabella isabelle ismail ivan jacob jamal james jamie jan jane janet jason javier jean
    jeff jen jennifer jenny jens jeremy jesse jessica jill jim jin jo joan joanna joanne joao joe
    joel johan john jonas jonathan jorge jose joseph josh joshua joyce juan judith julia julian
    julie jurgen justin kai karen karim karin karl katarzyna kate katherine kathryn katie katrin
    keith kelly kenji kenneth kevin khalid kim kiran klaus kofi krzysztof kwame lakshmi larry lars
    laura lauren layla lee leila lena leo leon lewis li liam lin linda lisa liz lorenzo louise luca
    lucas lucia lucy luis luiz lukas luke lydia magdalena malik manuel marc marco marcus marek
    margaret maria mariam mariana marie mario marta martha martin martina mary maryam mateo matt
    matteo matthew maureen maya megan mehmet mei melanie melissa mia michael michelle miguel mikael
    mike min miriam mohamed mohammad mohammed monica monika muhammad mustafa nadia nancy naomi
    natalia natalie natasha nathan neha neil ngozi niamh nicholas nicola nicolas nicole nikhil nils
    nina noah noor nora oksana olga oliver olivia omar oscar owen pablo pamela paolo patricia
    patrick paul paula pauline pawel pedro peter petra phil philip pierre piotr pooja priya rachel
    rafael rahul raj rajesh ramon rania raquel ravi rebecca rhys ricardo richard rita robert roberto
    rodrigo roger rohan rosa roy ruth ryan sabine sally salma sam samantha samir samuel sandra
    sanjay santiago sara sarah scott sean sebastian sergei sergio shannon sharon sian silvia simon
    simone siobhan sofia sonia sophie stefan stephanie stephen steve steven stuart sunil suresh
    susan suzanne sven sylvia takashi tanya tariq tatiana teresa thabo theo thomas tiago tim timothy
    tina tobias tom tomas tomasz tony tracy trevor tyler ursula valentina valerie vanessa vera
    veronica vikram vincent vladimir walter wei wendy william wolfgang xin yasmin ying yuki yusuf
    zainab zara zoe
""")

# Words, and endings of words, that make a capitalised phrase a place or thing, not a person.
_THINGS = word_set("""
    road street lane avenue square park gardens garden beach bay harbour harbor quay pier river lake
    bridge station centre center library museum market school college university hospital church
    island valley common town city village north south east west upper lower central new old great
    high united republic parc parque plaza praça platz rue calle rua via museo mercado san santa the
    of and for in on to with no not yes none all more less better very good poor too other some most
    much free full part first second public local open social online data cloud web office google
    microsoft apple amazon adobe studio pro code app team club group council service services system
    systems health care food water energy transport bus buses train car cars bike bikes cost costs
    time space spaces work day week month year people children youth staff home homes music art arts
    sport sports science support access safety traffic waste change muy mucho poco totalmente sehr
    eher très muito molto
""")
_THING_ENDING = re.compile(
    r"...(tions?|sions?|ments?|ities|ity|ness|ology|ships?|ful|ous|able|ing)$"
)


def is_name_shaped(text: str) -> bool:
    """A few words with capitals, or in a script that has none."""
    words = text.split()
    ends = words[:1] + words[-1:]
    capitals = all(word[0].isalpha() and not word[0].islower() for word in ends)
    return 0 < len(words) <= 5 and capitals and bool(_NAME.fullmatch(text.replace(", ", " ", 1)))


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W\d_]+", re.sub("[\u0300-\u036f]", "", plain))


def names_a_thing(text: str) -> bool:
    return any(word in _THINGS or _THING_ENDING.search(word) for word in _words(text))


def has_a_given_name(text: str) -> bool:
    """In any case and order, but not as in "George Street" or "ask Tom about it"."""
    words = _words(text)
    if not 0 < len(words) <= (5 if is_name_shaped(text) else 2) or names_a_thing(text):
        return False
    return words[0] in _GIVEN or words[-1] in _GIVEN or (words[0] in TITLES and len(words) > 1)


def are_people(values: Iterable[str]) -> bool:
    """Whether these are people's names, where no heading says so."""
    distinct = set(values)
    given = sum(map(has_a_given_name, distinct))
    names = sum(is_name_shaped(value) or has_a_given_name(value) for value in distinct)
    return names > 0.7 * len(distinct) and given > 1 and given * 5 >= names


def bare_name(person: str) -> str:
    """A display name without the pronouns or employer that follow it."""
    person = re.sub(r"[(\[].*| [-|–] .*", "", person) or person
    return re.sub(r"(?<=\w)( \w+), .*", r"\1", person)  # but not in "Doe, Jane"


_NOBODY = {"", "anonymous", "anon", "anonymous user", "unknown", "guest", "n a", "none", "null"}


def is_nobody(name: str) -> bool:
    return " ".join(re.findall(r"[^\W_]+", name.casefold())) in _NOBODY


# A post that one person holds, in the singular: "Chief executive", but not "Directors".
ONE_POST = re.compile(
    r"(the )?(chief [\w ]*(executive|officer|constable)|chief exec|c[efiot]o"
    r"|((deputy|vice|lord|managing|executive|general)[ -])*"
    r"(mayor|president|chair(man|woman|person)?|chancellor|principal|director|minister|treasurer)"
    r"|head ?(teacher|master|mistress)|(town|parish) clerk|harbou?r ?master|council leader"
    r"|(head|director|leader|chair) of [\w &]+)",
    re.IGNORECASE,
)
