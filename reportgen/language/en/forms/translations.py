"""What forms in other languages call the things that must be recognised in any export."""

import re

from reportgen.language.en.recognition import ENGLISH, word_set


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


ONLY_ENGLISH = ENGLISH - word_set("is of we by my at have all had will be")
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
IDENTIFIER = re.compile(
    r"\b((vor|nach|familien|benutzer)name|(ihr|ihre|ihren|dein|deine|deinen) (\w+ )?name\w?"
    r"|hei(ss|ß)(t|en) (du|sie)|nom|pr[ée]nom|appelez vous|nombres?(?! d(e|\b)(?!l? (pila"
    r"|usuario)))"
    r"|apellidos?|llamas?|(sobre|cog)?nome|(voor|achter)?naam|(för|efter)?namn|(for|efter"
    r"|etter)?navn"
    r"|(etu|suku)?nimi|nimesi|imię|nazwisko|jméno|příjmení|meno|név|neve|nume(le)?|ime|prezime"
    r"|adınız|soyad\w*|enw|ainm|nama|jina|имя|фамилия|фио|ім я|прізвище|όνομα"
    r"|ονοματεπώνυμο|الاسم|שם"
    r"|(e ?mail ?)?adres(se|s)?|anschrift|direcci[óo]n|domicilio|endereço|morada|indirizzo|osoite"
    r"|cyfeiriad|адрес|correo|courriel|e ?post|tel[eé]fon\w*|téléphone|telefoon\w*|celular|ffôn"
    r"|телефон\w*|dni|cpf|c[ée]dula|matr[íi]cula|matrikel\w*|pesel|personnummer|kennzeichen)\b"
    r"|姓名|氏名|名前|住所|地址|電話|电话|邮箱|メール|이름|성명|주소"
)
_TRAIT = re.compile(
    r"\b(alter|altersgruppe|wie alt|âge|edad|años tienes?|idade|faixa et[áa]ria|età|leeftijd\w*"
    r"|ålder|alder|gammal|ikä\w*|wiek|věk|életkor|vârsta|yaş\w*|oed(ran)?|usia|umur|возраст|вік"
    r"|geburt\w+|geboren|naissance|nacimiento|nascimento|nascita|geboorte\w+|födelse\w+|urodzenia"
    r"|geschlecht\w*|sexe|(votre|quel) genre|^genre|g[éêe]nero|sexo|sesso|genere|geslacht|kön|køn"
    r"|kjønn|sukupuol\w+|płeć|pohlaví|cinsiyet\w*|rhyw(edd)?|kelamin|пол|стать"
    r"|beruf|beschäftigungs\w+|arbeitgeber\w*|m[ée]tier|employeur|fonction|cargo|ocupaci[óo]n|profesi[óo]n|puesto"
    r"|empleador|profiss[ãa]o|ocupação|professione|beroep|werkgever|functie|yrke|zawód"
    r"|ammatti|swydd"
    r"|должность|профессия|einkommen|revenus?|salaire|ingresos|salario|renda|reddito|inkomen"
    r"|plz|postleitzahl|code postal|c[óo]digo postal|cep|postnummer|kod pocztowy|cod post"
    r"|wohnort|wohnen sie|wohnst du|habitez|résidez|r[ée]sid[eê]nc[ei]a?|vives?|reside|mora|woont"
    r"|woonplaats|nationalit[äé]t?|staatsangeh\w+|nacionalidade?|etnia|raça|raza|religi[óã]\w+"
    r"|behinderung|handicap|discapacidad|deficiência|erkrankung\w*|krankheit\w*|maladies?"
    r"|enfermedad\w*|doença\w*|(ihre?|votre|su|tu|sua) (gesundheit\w*|santé|salud|saúde)"
    r"|estado (civil|de salud|de saúde)|état de santé|familienstand|hijos|filhos|enfants avez"
    r"|haben sie kinder|escolaridade?|(schul|bildungs)abschluss|dipl[ôo]me|nivel (de estudios"
    r"|educativo)|opleiding\w*|wykształcenie)\b|年齢|年龄|性別|性别|職業|职业|나이|성별"
)
_POINTS_AT_IT = re.compile(  # "your" or "which"
    r"\b(ihre?[mnr]?|deine?[mnr]?|welche[mnrs]?|votre|vos|ton|ta|quel(le)?s?|sus?|tus?|qué|cuál\w*"
    r"|cuánt\w+|seu|sua|qual|quant\w+|tuo|tua|je|jouw|uw|welke?|din|ditt|twój|twoja|ваша?|eich"
    r"|wo|où|dónde|onde|waar|hur|hvor|haben sie|hast du|avez vous|êtes vous|tienes?|possui|tem)"
    r" (\w+ ){0,2}$"
)
TRAIT_VALUES = word_set("""
    männlich weiblich divers mann frau homme femme masculin féminin hombre mujer masculino femenino
    feminino homem mulher maschio femmina uomo donna vrouw kvinna kvinde kvinne mand mies nainen
    kobieta mężczyzna muž žena férfi nő erkek kadın gwryw benyw мужской женский 男 女 男性 女性
""")
WHO = re.compile(r"\b(wer|qui|qui[ée]n|quem|chi|vem|hvem|kuka|kto|kdo|kim|pwy|кто)\b")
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


def asks_for_a_trait(words: str) -> bool:
    """A long heading must point at the trait, as one about "games for every age" does not."""
    return any(
        words.count(" ") < 4 or " " in found[0] or _POINTS_AT_IT.search(words, 0, found.start())
        for found in _TRAIT.finditer(words)
    )
