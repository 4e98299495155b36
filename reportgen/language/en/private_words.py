"""The English wording that shows a private detail for what it is."""

import re

from reportgen.language.private_words import PrivateWords, any_of
from reportgen.language.words import word_set

_IS = r"(?i:(?: is| was|['’]s)?[ :=#-]{1,4})"
_NUMBER = any_of(r"numbers? no\.? num nr\.? id \#")
_DOCUMENT = any_of(r"""
    account acct a/c sort~code routing iban bsb card passport licen[cs]e nhs nino ssn medicare
    medicaid national~insurance social~security social~insurance aadhaa?r id mrn number~?plate
""")
_HOLDER = any_of(r"""
    ni sin pan pps tax tax~file identity student staff employee payroll patient hospital member
    membership customer policy claim case reference ref tenancy badge permit registration reg
    insurance pension personal service visa
""")
_CALL = any_of("call ring phone telephone tel text mobile mob cell whatsapp fax landline my~number")
_NETWORK = any_of("""
    instagram insta twitter snap(?:chat)? tiktok skype discord telegram github reddit facebook
    user~?name user~id login handle gamertag
""")
_OWN_PAGE = any_of("""
    blog site website web~site page homepage profile portfolio cv repo repository channel shop
    business account github photos? videos? package project notebooks? paper thesis post
""")
_LIVES = r"(?:live[sd]?|living|reside[sd]?|residing)"

PRIVATE_WORDS = PrivateWords(
    phone_cue=rf"{_CALL}\b[^\d\n£$€]{{0,14}}|(?i:number is|(?:reach|contact) (?:me|us) (?:on|at)) ",
    extension_cue=any_of(r"ext\.? extn\.? (?:on|my)~extension"),
    id_cue=rf"(?:{_DOCUMENT}(?: {_NUMBER})?|{_HOLDER} {_NUMBER}|(?i:my) {_HOLDER}){_IS}",
    case_cue=any_of("grievance complaint case ticket incident claim reference ref booking order")
    + _IS,
    pin_cue=r"(?i:(?:card|account) (?:number )?(?:ending|ends)(?: in| with)?|cvv|cvc|my pin"
    rf"|(?:key ?safe|door|gate|entry|alarm|lock) (?:code|pin)){_IS}",
    counted=any_of("""
        people residents users homes dollars pounds euros rupees rows records lines bytes years
        tonnes tons miles km times
    """),
    birth=any_of(r"""
        born turn(?:ed)?~\d\d?~on birthday birth~?date date~of~birth dob d\.o\.b\.? d/o/b
    """),
    is_my=r"(?i: is (?:my|his|her) )",
    month=any_of(r"""
        jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?
        sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?
    """),
    sign_off=any_of(r"(?:(?:kind|best|warm)(?:est)?~)?regards best~wishes yours~\w+ly sincerely"),
    # After a mere pause, "web3" may be the next in a list, so only an underscore shows a handle.
    handle_cue=rf"{_NETWORK}(?i:(?: name| id)?(?: is |: ?| as | at |(?:, | \(| [-–] | )(?=\w+_)))",
    own_link_cue=rf"(?i:my (?:\w+ ){{0,2}}?){_OWN_PAGE}\b[^.!?\n]{{0,30}}"
    r"|(?i:(?:find|follow|contact|reach|message) me (?:at|on|via):? )",
    lives_at=rf"(?i:{_LIVES} (?:here )?at|address(?: is|:))",
    lives_in=rf"(?i:{_LIVES} in)",
    home_cue=r"(?i:(?:we|i)(?: are| am|['’]re|['’]?m) at|(?:front )?door of|moved (?:in)?to"
    r"|(?:house|home|flat|property|neighbou?rs?|residents?|tenants?|owners?) (?:at|is|of))",
    postcode_cue=any_of("post~?code postal~code zip(?:~?code)? pin~?code eircode plz cep") + _IS,
    no_handle=word_set("""
        home work school night noon midnight lunch lunchtime least times the all everyone here
        channel mention mentions
    """),
    no_name=word_set("""
        the of and for from at de la le van von der den del da di du bin al el jr sr iphone ipad
        phone android galaxy laptop zoom room meeting table group team user guest host admin
        participant respondent speaker attendee person delegate member resident student staff
        facilitator moderator chair anonymous anon test office council info contact hello name email
        everyone panelists hosts id no he she they him her them a officer manager owner rep
        representative trader visitor volunteer local
    """),
    name_or_word=word_set("""
        will may mark bill grant hope joy grace faith rose pat sue rob bob jack frank art ray guy
        max dawn april june august summer autumn winter spring amber ivy lily daisy holly heather
        hazel olive ruby pearl crystal penny carol chase chip cliff dale dean don drew earl gene
        glen hunter miles nick norm page rich rod sandy sky wade ward victor angel basil brook cash
        charity chance clay harmony honey iris jade melody patience reed river robin rocky sunny
        violet willow an do so to he in on or go me be us am as is it my oh green brown white black
        grey gray gold silver young long short little small large strong wise good best bright sharp
        swift quick noble savage wild free fair true real new low rough love hill hall park parks
        wood woods field fields lane street road bridge bridges church castle house tower towers
        wall walls gate gates ford marsh moor heath lake waters wells banks bank shore beach bay
        port harbour harbor forest grove bush berry stone steel glass sands mills mill king queen
        prince knight lord duke bishop pope priest judge major marshall cook baker butcher carpenter
        farmer fisher gardener porter potter mason miller singer walker rider driver price power
        powers day days week weeks morning north south east west snow frost rain storm bird fox wolf
        lamb bull fish swan crane drake bell ball book case cross hand head foot key law light line
        lock march money moon nice peace pool post read rice ring rush salt sun time town train way
        well winner worth friend child childs man burns means rivers brooks close cost early english
        french welsh irish german more much still such wait want work works the of and that with
        this are have not you they we but from by can would should there their what which when how
        very has had been were about than too some any our your its need needs like use people up
        out get all if just because at
    """),
)

# A post that one person holds, in the singular: "Chief executive", but not "Directors".
ONE_POST = re.compile(
    r"(the )?(chief [\w ]*(executive|officer|constable)|chief exec|c[efiot]o"
    r"|((deputy|vice|lord|managing|executive|general)[ -])*"
    r"(mayor|president|chair(man|woman|person)?|chancellor|principal|director|minister|treasurer)"
    r"|head ?(teacher|master|mistress)|(town|parish) clerk|harbou?r ?master|council leader"
    r"|(head|director|leader|chair) of [\w &]+)",
    re.IGNORECASE,
)
