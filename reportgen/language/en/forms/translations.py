"""What forms in other languages call the things that must be recognised in any export."""

import re

from reportgen.language.en.recognition import word_set


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


YES = word_set("ja oui sí si sì sim tak ano áno igen kyllä evet da да так ναι ydw ie はい 是 예")
NO = word_set("nein non não nao nee nej nei nie ne nem ei hayır nu нет ні όχι na いいえ 否 아니요")
TICKED = word_set("wahr vrai verdadero waar ausgewählt gewählt coché seleccionado")
UNTICKED = _phrases("falsch, faux, falso, onwaar, nicht gewählt, non coché, no seleccionado")
OTHER = word_set("""
    sonstiges sonstige andere anderes autre autres otro otra otros outro outra outros altro anders
    overige annat annet andet inne jiné egyéb muu diğer arall другое その他 其他
""")
COMMENT = word_set("kommentar commentaire comentario comentário commento opmerking komentarz")
OFF_SCALE = _phrases("""
    weiß nicht, weiss nicht, keine angabe, keine antwort, ne sais pas, je ne sais pas, sans avis,
    ne se prononce pas, no sé, no sabe, no aplica, ns/nc, não sei, não se aplica, non so, weet niet,
    weet ik niet, n.v.t, geen mening, vet ej, vet inte, ved ikke, nie wiem, nevím, en osaa sanoa
""")
EVERYONE = r"alle|alla|tout le monde|tous|todos|tutti|iedereen|wszyscy|wszystkich|kaikki"
EVERYONE += "|все|全員|皆様|所有人|모두"
PRIVATELY = (
    r"privat\w*|privé|privad[oa]|direktnachricht|message direct|mensaje directo|mensagem direta"
    r"|messaggio diretto|privébericht|direktmeddelande"
    r"|ダイレクトメッセージ|プライベート|私聊|личное сообщение"
)
FROM = "Von|De|Da|Van|Från|Fra|Od|от|開始|从|발신자"
TO = "an|à|a|para|aan|naar|till|til|do|кому|に|終了|到|수신자"

# These match a heading's words, in lower case. Words that English also has are left out.
CONSENT = re.compile(
    r"einwillig|einverständnis|consentement|consentimiento|consentimento|\bconsenso\b|toestemming"
    r"|samtyck|samtykke|\bzgod[aęy]\b|caniatâd|(acept|aceit|accept|concord)\w+ (de |em )?particip"
    r"|(dürfen|darf|einverstanden|autori[sz]|acept|accept|podemos|pouvons|mogen).*"
    r"(veröffentlich|publi[ceq])|veröffentlich.*(einverstanden|dürfen|darf)"
)
CONTACT = re.compile(r"[ck]onta[ck]t|newsletter|nombre|\bnom\b|\bnamen?\b|\bnome\b|\bnaam\b")
STREET = (
    r"rue|avenue|boulevard|chemin|allée|impasse|calle|avenida|paseo|carrera|rua|travessa|via|viale"
    r"|piazza|ul\.?|ulica|heol|stryd|ffordd|ул\.?|улица"
)
STREET_ENDING = (
    r"stra(ss|ß)e|str\.|weg|gasse|allee|platz|straat|laan|gatan|vägen|vej|gade|katu|utca"
)
