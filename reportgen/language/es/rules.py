"""What is particular to Spanish."""

from reportgen.language.declarations import Declarations
from reportgen.language.languages import Language
from reportgen.language.private_words import PrivateWords, any_of
from reportgen.language.words import word_set

_IS = r"(?i:(?: es(?: el)?)?[ :]{1,3})"

LANGUAGE = Language(
    "es",
    is_measured=True,
    conjunction="y",
    alternative="o",
    stemmer="spanish",
    ending=r"(?<=\w{3})([aeo]?s|[aeo]n?|[aei]r|[ai]d[ao]s?|ando|iendo|a?mente|acion(es)?)$",
    vague=word_set("""
        actual buen bueno cierto diferente distinto diverso excelente gran grande importante mal
        malo mayor mejor mismo mucho necesario otro peor posible propio útil vario
    """),
    empty_nouns=word_set("caso cosa ej ejemplo etc etc. montón tipo vez"),
    adjectives_follow=True,
    links={"de": "de", "del": "de"},
    calendar=word_set("""
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    """),
    minor_words=word_set("a al de del e el en la las los para por y"),
    stands_for=r"(?:que )?(?:significa|quiere decir)|es decir",
    runs_on=word_set("aprox ee ej p.ej"),
    contrasts=word_set("pero"),
    leaning=word_set("especialmente sobre como incluso donde que o u ni sino lo"),
    denials=word_set("no nunca sin ningún ninguna prohibir"),
    taking_sides=word_set("""
        acuerdo bueno completamente contra desacuerdo favor idea malo no plan propuesta sí
        totalmente
    """),
    private_words=PrivateWords(
        phone_cue=any_of("teléfono tfno móvil celular ll[aá]m(?:a|en)me") + r"\b[^\d\n€$]{0,14}",
        id_cue=any_of("""
            dni nie nif curp rut cédula pasaporte matrícula
            número~de~(?:cuenta|socio|cliente|afiliado|expediente|la~seguridad~social)
        """)
        + _IS,
        counted=any_of("personas habitantes vecinos pesos"),
        birth=any_of("nac(?:í|ió|id[oa]) fecha~de~nacimiento cumpleaños"),
        month=any_of("""
            enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
        """),
        sign_off=any_of("atentamente (?:un~)?(?:cordial~)?saludos?(?:~cordiales)?"),
        own_link_cue=any_of("mi~(?:blog|web|página|perfil|sitio)") + r"[^.!?\n]{0,30}",
        lives_at=any_of("viv(?:o|imos)~en~(?:la~)?(?:calle|avenida) dirección(?:~es|:)"),
        postcode_cue=any_of("código~postal") + _IS,
        no_name=word_set("invitado grupo anonimo los las"),
        name_or_word=word_set("luz paz sol mar bueno calle campo plaza puente casas mesa sala"),
    ),
    declarations=Declarations(
        no=r"no|claro que no|en absoluto|de ninguna manera|para nada",
        yes=r"s[íi]|claro(?: que s[íi])?|por supuesto|desde luego",
        against=r"en contra|me opongo|no (?:estoy|estamos) a favor|no (?:lo |la )?apoyo",
        in_favour=r"a favor|(?:lo |la )?apoyo",
        agree=r"de acuerdo",
        disagree=r"en desacuerdo|no (?:estoy |estamos )?(?:nada )?de acuerdo",
        undecided=r"indecis[oa]|neutral",
        speaker=r"(?:yo )?estoy|estamos|yo|pues",
        degree=r"totalmente|completamente|absolutamente|rotundamente|definitivamente|muy|100 ?%",
        proposal=r"(?:con |de |a )?(?:esto|eso|(?:la|esta|el|este) (?:idea|propuesta|plan))",
        goes_on=r"porque|pero|ya que|gracias|por favor",
        both=r"(?:y|o)\s+(?:s[íi]|no)",
        negative=r"\b(?:no|nunca|ning[uú]n\w*)\b",
    ),
)
