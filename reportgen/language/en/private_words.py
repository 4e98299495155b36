"""The English wording that shows a private detail for what it is.

Each pattern ignores case. A cue is what stands just before the detail.
"""

import re

from reportgen.language.words import word_set


def any_of(words: str) -> str:
    """A pattern for any of these, in which "~" stands for a space."""
    return "(?i:{})".format("|".join(words.split()).replace("~", " "))


IS = r"(?i:(?: is| was|['’]s)?[ :=#-]{1,4})"
_NUMBER = any_of(r"numbers? no\.? num nr\.? id \#")

# Telephone numbers and other numbers
PHONE_CUE = (
    any_of(r"call ring phone telephone tel text mobile mob cell whatsapp fax landline my~number")
    + r"\b[^\d\n£$€]{0,14}|(?i:number is|(?:reach|contact) (?:me|us) (?:on|at)) "
)
_DOCUMENT = any_of(r"""
    account acct a/c sort~code routing iban bsb card passport licen[cs]e nhs nino ssn medicare
    medicaid national~insurance social~security social~insurance aadhaa?r id mrn number~?plate
""")
_HOLDER = any_of(r"""
    ni sin pan pps tax tax~file identity student staff employee payroll patient hospital member
    membership customer policy claim case reference ref tenancy badge permit registration reg
    insurance pension personal service visa
""")
ID_CUE = rf"(?:{_DOCUMENT}(?: {_NUMBER})?|{_HOLDER} {_NUMBER}|(?i:my) {_HOLDER}){IS}"
CASE_CUE = any_of("grievance complaint case ticket incident claim reference ref booking order")
EXTENSION_CUE = any_of(r"ext\.? extn\.? (?:on|my)~extension")
CARD_END_CUE = (
    r"(?i:(?:card|account) (?:number )?(?:ending|ends)(?: in| with)?|cvv|cvc|my pin"
    r"|(?:key ?safe|door|gate|entry|alarm|lock) (?:code|pin))" + IS
)
COUNTED = any_of("""
    people residents users homes dollars pounds euros rupees rows records lines bytes years tonnes
    tons miles km times
""")

# Birth dates
_MONTH = any_of(r"""
    jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)?
    oct(?:ober)? nov(?:ember)? dec(?:ember)?
""")
_DAY = r"[0-3]?\d(?i:st|nd|rd|th)?"
_YEAR = r"(?:(?:19|20)\d\d|['’]?\d\d(?! ?[a-z:]))"
DATE = (
    rf"(?:(?i:the )?{_DAY}(?i: of)?[ ./-]?{_MONTH}(?:\.?,?[ /-]?{_YEAR})?"
    rf"|{_MONTH}\.? (?i:the )?{_DAY}(?:,? {_YEAR})?|{_MONTH}\.?,? (?:19|20)\d\d"
    r"|\d{1,4}[ ./-]\d\d?[ ./-]\d{2,4}|\d\d?/\d{1,4}|\d{8}|\d{6})"
)
BIRTH = any_of(r"born turn(?:ed)?~\d\d?~on birthday birth~?date date~of~birth dob d\.o\.b\.? d/o/b")
IS_MY = r"(?i: is (?:my|his|her) )"

# What follows a sign-off is a name, a job title and so on. So are initials after a last sentence.
_SIGN_OFF = any_of(r"(?:(?:kind|best|warm)(?:est)?~)?regards best~wishes yours~\w+ly sincerely")
SIGNATURE = re.compile(
    rf"[\n.!] ?{_SIGN_OFF},? *\n+(\S[^\n]{{0,70}}(?:\n+[^\n]{{1,70}}){{0,7}})\s*$"
    r"|[.!?]\s+[-–—~] ?([A-Z]{2,3}|(?:[A-Z]\.){2,3})(?:, [\w ]{1,25})?$"
)

# Handles and links
HANDLE_CUE = (
    any_of("""
        instagram insta twitter snap(?:chat)? tiktok skype discord telegram github reddit facebook
        user~?name user~id login handle gamertag
    """)
    # After a mere pause, "web3" may be the next in a list, so only an underscore shows a handle.
    + r"(?i:(?: name| id)?(?: is |: ?| as | at |(?:, | \(| [-–] | )(?=\w+_)))"
)
OWN_LINK_CUE = (
    r"(?i:my (?:\w+ ){0,2}?)"
    + any_of("""
        blog site website web~site page homepage profile portfolio cv repo repository channel shop
        business account github photos? videos? package project notebooks? paper thesis post
    """)
    + r"\b[^.!?\n]{0,30}|(?i:(?:find|follow|contact|reach|message) me (?:at|on|via):? )"
)
ABOUT_CODE = any_of("decorators? annotations? roxygen2? javadoc docstrings? macros? directives?")
# After "@" these mean "at", call everybody, or are code.
NOT_HANDLES = word_set("""
    home work school night noon midnight lunch lunchtime least times the all everyone here channel
    mention mentions
    property staticmethod classmethod abstractmethod dataclass cache lru_cache cached_property wraps
    contextmanager overload override deprecated jit njit vectorize interact interactive fixture
    login_required param params return returns export import importfrom examples inheritparams
    rdname seealso throws test autowired component inject media time
""")
NOT_HANDLES_BEFORE_DOT = word_set("""
    app pytest functools numba click typer tf torch dask ray mock abc typing dataclasses router st
""")
