"""Whether a short text looks like a person's name, where no network has read it yet."""

import re
import unicodedata
from collections.abc import Iterable

from reportgen.language.words import word_set

_NAME = re.compile(r"(?:[^\W\d_]|[ .'’-]){2,60}")

TITLES = word_set("""
    mr mrs ms mx dr prof professor cllr councillor sir dame rev capt maj col lt sgt
    herr herrn frau monsieur madame mme senor senora sra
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
