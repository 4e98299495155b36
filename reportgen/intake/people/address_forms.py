"""How addresses and postcodes are written in each country, whatever language is round them."""

from reportgen.language.private_words import any_of
from reportgen.language.words import word_set

# The first kinds of street are seldom anything else.
PLAIN_STREET = any_of("road rd street st lane ln avenue ave crescent terrace boulevard blvd")
OTHER_STREET = any_of("""
    close drive dr way court ct place pl gardens grove square sq mews row walk hill rise view park
    green parade circle cir trail parkway pkwy highway hwy pike wharf quay cottages villas mansions
    buildings estate vale croft meadows? fields heights loop alley plaza cres tce marg nagar
    broadway ridge chase cove creek crossing point path bend run springs manor glen wynd brae
    esplanade promenade circuit expressway ridgeway end yard chowk colony
""")
BUILDING = any_of("house tower block lodge apartments")
FLAT = any_of(r"flat apartment apt\.? unit suite studio")
HOUSE_NUMBER = any_of(r"(?:h\.~?)?no\.? number")
POST_BOX = any_of(r"p\.?~?o\.?~box")

# Streets in other languages end or open with their kind, and mostly put the number last.
ENDING = (
    r"stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|damm|ufer|straat|laan|gracht|plein|steeg|singel"
    r"|dreef|kade|dijk|hof|gatan|vägen|stigen|gränd|torget|gata|veien|vegen|vej|gade|allé|stræde"
    r"|katu|kuja|polku|utca|caddesi|sokak"
)
OPENING = (
    r"[Cc]alle|C/|Avenida|Avda\.|Av\.?|Carrer|Carrera|Paseo|Camino|Plaza|Ronda|Pasaje|Rambla|Via"
    r"|Viale|Piazza|Corso|Vicolo|Largo|Borgo|Contrada|Strada|Rua|Travessa|Praça|Alameda|Estrada"
    r"|Rodovia|[Rr]ue|[Uu]l\.|[Uu]lica|[Aa]leja|(?<!et )[Aa]l\.|[Pp]lac|[Oo]s\.|Jalan|Jl\."
)
FRENCH_STREET = any_of("rue avenue boulevard bd chemin impasse allée quai")
PARTICLE = r"(?:de|del|della|dei|di|da|do|dos|das|du|des|la|las|le|los) |[dl]['’]"

HOUSE = any_of("cottage farm farmhouse house lodge barn bungalow")
HOUSEHOLD = any_of("man woman lady guy couple family people lot next~door")
ARE_IN = r"(?i:(?:we|i)(?: are| am|['’]re|['’]?m) in)"
NEXT_DOOR = any_of("upstairs downstairs next~door opposite")
AT = any_of("at outside opposite")
TIME_WORD = any_of(r"[ap]m\b o['’]?clock \w+day eastern central pacific per")
BUS = any_of("bus buses tram route service")
AFTER_A_STREET = any_of("and but is has was in")

# A number after these is a route, a date or a count, and no house's.
NOT_A_HOUSE = word_set("""
    route routes bus buses service line highway hwy exit junction interstate phase stage option
    zone year grade question top all over under only just than every another since until till
    add build need needs want score rate open
    january february march april may june july august september october november december
""")
BEFORE_A_YEAR = word_set("""
    in from during of the by about around before after summer winter spring autumn fall early late
""")
BEFORE_A_COUNT = word_set("a an the about around")
MEASURES = word_set("""
    minute minutes min mins hour hours day days week weeks month months year years mile miles km
    metre metres meter meters yards feet foot mph lane lanes way car cars bus buses bike cycle
    people times more star point
""")
NOT_A_STREET = MEASURES | word_set("""
    a an on in to for per off down along near into across as so no am pm new extra other major busy
    the of and is that it with this are be have not you they we but from or by can more would should
    there their what which when how very has had been were will about than too some any my our your
    its it's don't i'm need needs like good use people up out get all if just because at
""")

_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]"
    "|T[NX]|UT|V[AT]|W[AIVY]"
)
_TOWN = r"(?= [A-ZÀ-Þ][^\W\d])"
POSTCODE = "|".join(  # those that can be told by their shape
    (
        r"(?![a-z]\d\d[a-z]{2})(?i:[a-pr-uwyz][a-hk-y]?\d[a-z\d]?) *"  # UK, but not "n00bs",
        r"(?!1st|2nd|3rd|\dth|(?i:[1248][gt]b))\d(?i:[abd-hjlnp-uw-z]{2})",  # "M4 3rd", "i7 8GB"
        r"(?i:[abceghj-nprstvxy]\d[a-z][ -]?\d[a-z]\d)",  # Canada
        r"(?:[AC-FHKNPRTV-Y]\d\d|D6W) ?[AC-FHKNPRTV-Y][\dAC-FHKNPRTV-Y]{3}",  # Ireland
        rf"(?:{_STATES}),? \d{{5}}(?:-\d{{4}})?|\d{{5}}-\d{{3,4}}",  # United States, Brazil
        r"(?<=[a-z,] )(?:NSW|VIC|QLD|TAS|ACT|WA|SA|NT),? (?!19|20[1-3])\d{4}",  # Australia
        rf"(?!19|20)[1-9]\d{{3}} ?(?![KMGT]B|[AP]M|U[KS]|EU)[A-Z]{{2}}{_TOWN}",  # the Netherlands
        rf"\d{{4}}-\d{{3}}{_TOWN}",  # Portugal
        r"〒 ?\d{3}-\d{4}",  # Japan
    )
)
ANY_POSTCODE = (  # after a cue or a street
    rf"{POSTCODE}|[A-Z]\d\d ?[A-Z\d]{{4}}|\d{{4}} ?[A-Z]{{2}}|\d{{2,4}}-\d{{3,4}}"
    r"|\d{3} \d{2,3}|\d{4,6}"
)
