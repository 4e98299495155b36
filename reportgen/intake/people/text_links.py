"""Find e-mail addresses, handles and links inside text, and tell which links are personal."""

import re
from collections.abc import Iterator

from reportgen.intake.people.text_numbers import Span
from reportgen.language.languages import all_private_words
from reportgen.language.words import word_set

_WORDS = all_private_words()

EMAIL = (
    r"(?<![\w.+'-])[\w.+'-]{1,64}(?:@|\s?[\[(]at[\])]\s?)"
    r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.[^\W\d_]{2,}"
)
_EMAIL = re.compile(EMAIL)
_ENDINGS = "com|org|net|edu|gov|uk|ie|eu|ca|au|nz|de|fr|nl|io"
_DOT = r"(?: dot | ?[\[(]dot[\])] ?)"
_SPELT_EMAIL = re.compile(  # "jo at example dot org" and "jo @ example.org", but not "at bbc.com"
    rf"(?<![\w.+'-])(?![\d.]+ @)[\w.+'-]{{1,64}}(?:{_DOT}\w{{1,30}})?"
    rf"(?: ?@ ?| ?[\[(]at[\])] ?| at (?=[\w-]{{1,63}}{_DOT}))(?:[\w-]{{1,63}}(?:\.|{_DOT})){{1,4}}"
    rf"(?:{_ENDINGS})\b",
    re.IGNORECASE,
)

_HANDLE = re.compile(r"(?<![\w@`$&#*%])@([^\W\d]\w*(?:[.-]\w+)*)(?:@[\w.-]+\w)?")
_CODE_AFTER = re.compile(r"[(`]|\s+(?:def|class|async def|public|private) \w+ ?[(:\w]")
_ABOUT_CODE = re.compile(
    r"\b(?:decorators?|annotations?|roxygen2?|javadoc|docstrings?|macros?|directives?)\b",
    re.IGNORECASE,
)
_DECORATORS = word_set("""
    property staticmethod classmethod abstractmethod dataclass cache lru_cache cached_property wraps
    contextmanager overload override deprecated jit njit vectorize interact interactive fixture
    login_required param params return returns export import importfrom examples inheritparams
    rdname seealso throws test autowired component inject media time
""")
_MODULES = word_set("""
    app pytest functools numba click typer tf torch dask ray mock abc typing dataclasses router st
""")
_OTHER_HANDLE = re.compile(
    rf"\b{_WORDS.handle_cue}([^\W\d]\w*[_\d]\w*(?:#\d{{4}})?|[a-z]+\.[a-z]+\d*)\b(?![./@]\w)"
    r"|(?<![\w/])/?u/([\w-]{3,})"
    r"|(?:(?<![\w/])/home/|[/\\]Users[/\\])([\w.-]*\w)"  # a pasted path names its owner
)

_TAIL = r"""[^\s<>"\[\]]*[^\s<>"\[\].,;:!?)'’”]"""
_LINK = re.compile(
    rf"(?i:\bhttps?://|(?<![\w.@-])www\.){_TAIL}"
    rf"|(?<![\w.@-])(?:[\w-]{{1,63}}\.){{1,5}}"
    rf"(?:[a-z]{{2,6}}/{_TAIL}|(?:{_ENDINGS}|info|social|dev)\b(?!\.\w|\())"
)
_PERSONAL = re.compile(
    # Sites where a page is somebody's profile, files or meeting
    r"(?:^|[/.])(?:(?:facebook|fb|instagram|twitter|x|tiktok|snapchat|pinterest|nextdoor|strava"
    r"|flickr|calendly|dropbox|icloud|sharepoint|venmo|patreon|gofundme|rpubs|soundcloud|vk"
    r"|(?:docs|drive|photos|meet|scholar|sites)\.google|gist\.github|teams\.microsoft)\.com"
    r"|(?:t|wa|m|fb|about|paypal)\.me|linktr\.ee|orcid\.org|1drv\.ms|zoom\.us|goo\.gl|discord\.gg)/."
    r"|linkedin\.com/(?:pub|posts)/|(?:^|[/.])(?:github|gitlab)\.com/[\w-]+/?$"
    r"|(?<!www)\.(?:wordpress|blogspot|substack|tumblr|medium|wixsite)\.com"
    # Paths that lead to a person on any site, and keys that open something of theirs
    r"|/(?:in|u|users?|profiles?|people|person|staff|members?|authors?)/.|/[~@]\w|/profile\b"
    r"|[?&#](?:token|key|pwd|password|auth|sig|session|user|uid|email|phone)\w*=|\w(?:@|%40)\w",
    re.IGNORECASE,
)
_OWN_LINK_CUE = re.compile(rf"\b(?:{_WORDS.own_link_cue})$")
_MAY_HAVE_LINK = re.compile(r"\.\w\w|://")


def find_emails(text: str) -> Iterator[Span]:
    if any(sign in text for sign in ("@", "at]", "at)", "dot", "DOT")):
        plain = [found.span() for found in _EMAIL.finditer(text)]
        rest = _EMAIL.sub(lambda found: "\n" * len(found[0]), text)
        for span in plain + [found.span() for found in _SPELT_EMAIL.finditer(rest)]:
            yield *span, "[email]"


def find_handles(text: str) -> Iterator[Span]:
    if "@" in text:
        about_code = bool(_ABOUT_CODE.search(text))
        for found in _HANDLE.finditer(text):
            if not _is_code_or_word(found, about_code):
                yield *found.span(), "[handle]"
    if any(sign in text for sign in ("/", "\\", "_", ":")) or re.search(
        r"[a-z][\d.]\w|[a-z]\d", text
    ):
        for found in _OTHER_HANDLE.finditer(text):
            yield *found.span(found.lastindex or 0), "[handle]"


def _is_code_or_word(handle: re.Match[str], about_code: bool) -> bool:
    name = handle[1].lower()
    module, dot, _ = name.partition(".")
    return bool(
        name in _DECORATORS
        or name in _WORDS.no_handle
        or (dot and module in _MODULES)
        or _CODE_AFTER.match(handle.string, handle.end())
        or (about_code and not name[-1].isdigit())
    )


def find_links(text: str) -> Iterator[re.Match[str]]:
    return _LINK.finditer(text) if _MAY_HAVE_LINK.search(text) else iter(())


def is_personal(link: re.Match[str]) -> bool:
    """Whether its form, or the words before it, show that a link leads to one person."""
    before = link.string, max(0, link.start() - 80), link.start()
    return bool(_PERSONAL.search(link[0]) or _OWN_LINK_CUE.search(*before))
