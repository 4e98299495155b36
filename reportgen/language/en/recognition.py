"""Recognise text that is clearly not English, by its script or its commonest words."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH = word_set("""
    the of and is that it with this are be have not you they we but from or by can more would should
    there their what which when how very has had been were will about than too some any my our your
    its it's don't i'm need needs like good use people up out get all if just because at
""")
# Words that English also uses ("die", "son", "pour", "a", "no") are left out.
_COMMON = [
    word_set(words)
    for words in (
        # Spanish
        """el la los las de del que y en un una es por para con se su sus lo al como más mas pero
        muy este esta está hay porque también cuando mucho muchos todo todos tiene ser puede poco
        mejor nos mi ya hacer falta gracias bueno buena necesitamos necesita están""",
        # French
        """le la les des du de un une et est que qui dans en ne pas sur au aux avec ce cette il
        ils je nous vous très trop mais ou où sont être faut à c'est n'est beaucoup bien tout
        merci y peu leur mes manque besoin""",
        # German
        """der das den dem des und ist nicht ein eine einen ich wir sie es zu zum zur mit von für
        auf im auch sehr mehr aber oder sind wird werden gibt keine kein dass wenn nur noch bei
        nach sich viel viele gut brauchen sollte danke""",
        # Portuguese
        """o os de da dos das que e é em um uma para com não na nas nos por mais muito se ao como
        mas são está tem ser foi eu você muitos falta precisamos obrigado obrigada""",
        # Italian
        """il lo la le gli di del della dei delle che e è un una non con sono più molto ma anche
        nel nella alla si ci questo questa troppo troppi perché grazie da""",
        # Dutch
        """de het een en van dat niet ik wij zijn te voor op aan er maar ook meer veel wordt naar
        bij geen zeer heel moet moeten deze dit wel nog weinig""",
        # Polish, Czech and Slovak
        """nie się jest na że w z jak ale bardzo dla od po tak są być jestem więcej za mało czy
        tylko oraz brakuje je se v pro jsou není velmi více jsem aby jako sú veľmi""",
        # Welsh
        """y yr yn ac mae ar o mwy ddim nid bod gyda wedi ei eu ni fod yw sydd angen iawn hefyd
        ond mae'r i'r o'r mae'n rhy digon dw rwy'n diolch""",
        # Swedish, Danish and Norwegian
        """och og att det är er som en ett på för av af inte ikke jag jeg vi har till mycket meget
        mer mere fler flere kan skal ska eller från fra bra behöver""",
        # Romanian
        "și si de la în cu nu este sunt un o pe pentru că mai foarte din să sa dar multe avem",
        # Turkish
        "bir ve bu için çok daha ile de da değil var yok ama gibi olarak lazım gerekiyor fazla",
        # Indonesian and Malay
        "yang dan di ini itu tidak untuk dengan dari saya kami lebih sangat ada akan banyak perlu",
        # Finnish and Hungarian
        """ja ei että oli ovat mutta myös liian lisää olla kun hyvin az és hogy nem egy több
        nagyon kell van csak""",
        # Somali and Swahili
        """iyo waa oo ku ka ah ayaa waxaa waxaan aad badan ee uu ay na ya wa kwa ni za katika sana
        hii zaidi kuna""",
        # Tagalog
        "ang ng mga sa na ay hindi ako ko ito para naman lang po mas kailangan",
        # Vietnamese
        "và của là không có tôi được cho này các những một rất cần nhiều hơn",
    )
]
_ANY_COMMON = frozenset().union(*_COMMON)
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
# Other alphabets need three letters together, since formulas borrow single ones.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1cff]{3,}|[\u3040-\u9fff\uac00-\ud7af]+")
_LATIN = re.compile(r"[A-Za-z]")
_NOT_PROSE = re.compile(
    r"(?<!\S)\S*[/=@_]\S*|\b(et al|per se|de la|à la|en route|de facto)\b(?! [a-zà-ÿ])"
)
_SAMPLE = 2000  # characters


def is_other_language(text: str) -> bool:
    """Doubt goes to English: a response wrongly set aside is worse than one wrongly analysed."""
    text = text[:_SAMPLE]
    if " = " in text:  # a formula or code
        return False
    if not text.isascii():
        letters = sum(map(len, _OTHER_SCRIPT.findall(text)))
        if letters > 1 and letters > len(_LATIN.findall(text)):
            return True
    if _ANY_COMMON.isdisjoint(text.lower().split()):
        return False
    words = _WORD.findall(_NOT_PROSE.sub(" ", text).replace("’", "'"))
    english = sum(word.lower() in ENGLISH for word in words)
    # A capital after the first word marks a name, as in "Banco de la Nación".
    plain = [word.lower() for n, word in enumerate(words) if n == 0 or word.islower()]
    accented = {word for word in plain if not word.isascii()}
    found = max((common.intersection(plain) for common in _COMMON), key=len)
    signs = found | set(sorted(accented)[:2])
    hits = sum(word in signs for word in plain)
    weighty = sum(len(word) > 1 or not word.isascii() for word in signs)
    needed = 2 if len(plain) == len(words) <= 8 or accented else 3
    return (
        bool(found)
        and len(signs) >= needed
        and weighty >= 2
        and hits > 3 * english
        and hits * 7 >= len(words)
        and len(plain) > len(found)
    )
