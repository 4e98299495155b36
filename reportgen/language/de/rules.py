"""What is particular to German."""

from reportgen.language.declarations import Declarations
from reportgen.language.languages import Language
from reportgen.language.private_words import PrivateWords, any_of
from reportgen.language.words import word_set

_IS = r"(?i:(?: ist| lautet)?[ :]{1,3})"

LANGUAGE = Language(
    "de",
    is_measured=True,
    conjunction="und",
    alternative="oder",
    stemmer="german",
    capitalises_nouns=True,
    spellings=(("ß", "ss"),),
    ending=r"(?<=\w{3})(e[mnrs]?|[nst]|ern|e?st|e?ten?|s?e[ns]?|ung(en)?|in(nen)?)$",
    vague=word_set("""
        aktuell ander andere besser bestimmt eigen einzeln entsprechend ganz gesamt gewiss groß gut
        jeweilig möglich notwendig schlecht solch toll verschieden viel weiter wenig wichtig
    """),
    empty_nouns=word_set("art beispiel bzw bzw. ding etc etc. fall mal sache usw usw. z.b. zb"),
    calendar=word_set("""
        januar jänner februar märz april mai juni juli august september oktober november dezember
    """),
    minor_words=word_set("am das der des die für im in und von zu zum zur"),
    stands_for=r"steht für|bedeutet|heißt|also|d\. ?h\.",
    runs_on=word_set("bspw bzw ca d.h evtl ggf inkl u.a v.a z.b zb"),
    contrasts=word_set("aber doch"),
    leaning=word_set("""
        besonders insbesondere vor z.b. zb bzw. bzw wie etwa oder nicht sondern statt anstatt um
    """),
    denials=word_set("nicht kein keine keinen nie ohne verbot verbieten"),
    taking_sides=word_set("""
        absolut ablehnen dafür dagegen einverstanden gut idee ja nein plan schlecht stimmen
        vorschlag zustimmen zustimmung
    """),
    private_words=PrivateWords(
        phone_cue=any_of(r"telefon\w* handy\w* rufnummer erreichbar~unter") + r"\b[^\d\n€]{0,14}",
        extension_cue=any_of(r"durchwahl:?"),
        id_cue=any_of(r"""
            (?:konto|ausweis|pass|kunden|personal|matrikel|mitglieds|steuer|\w*versicher\w+)-?n(?:umme)?r\.?
            steuer-?id kennzeichen
        """)
        + _IS,
        case_cue=any_of("aktenzeichen vorgang geschäftszahl") + _IS,
        counted=any_of("euro menschen einwohnern? tonnen"),
        birth=any_of(r"geboren geb\. geburtstag geburtsdatum"),
        is_my=r"(?i: (?:ist mein |in \w+ )?)(?=(?i:geb))",
        month=any_of("januar jänner februar märz mai juni juli oktober dezember"),
        sign_off=any_of(r"mit~\w+en~grü(?:ß|ss)en (?:viele|beste|\w+liche)~grü(?:ß|ss)e"),
        own_link_cue=any_of(r"mein\w*~(?:blog|profil|homepage|\w*seite)") + r"[^.!?\n]{0,30}",
        lives_at=any_of(r"wohnen?~(?:in~der|an~der|am|im) (?:adresse|anschrift)(?:~ist|:)"),
        lives_in=any_of("wohnen?~in"),
        postcode_cue=any_of("postleitzahl") + _IS,
        no_name=word_set("gruppe tisch raum teilnehmer teilnehmerin anonym und"),
        name_or_word=word_set(
            "klein gross lang kurz jung alt neu weiss frei stark kind mann haus gast"
        ),
    ),
    declarations=Declarations(
        no=r"nein|nee|n[öo]|auf (?:gar )?keinen fall|keinesfalls|(?:eher|absolut|sicher) nicht",
        yes=r"ja|jawohl|auf jeden fall|unbedingt|absolut",
        against=r"dagegen|nicht daf[üu]r|lehnen? (?:ich |wir )?(?:das |es )?ab|ablehnung",
        in_favour=r"daf[üu]r|bef[üu]rworten?",
        agree=r"einverstanden|zustimmung|stimmen? (?:dem )?(?:voll und ganz |voll |eher )?zu",
        disagree=r"nicht einverstanden|stimmen? (?:dem )?(?:[üu]berhaupt |gar |eher )?nicht zu",
        undecided=r"unentschieden|unentschlossen|jein|teils,? teils|neutral",
        speaker=r"(?:ich|wir)(?: bin| sind)?(?: damit)?|bin|bitte",
        degree=r"voll und ganz|voll|v[öo]llig|absolut|ganz klar|klar|total|sehr|strikt|eher|100 ?%",
        proposal=r"das|es|(?:den|diesen) (?:vorschlag|plan)",
        goes_on=r"weil|denn|da|aber|bitte|danke",
        both=r"(?:und|oder)\s+(?:ja|nein|dagegen)",
        negative=r"\b(?:nicht|nie|kein\w*)\b",
    ),
)
