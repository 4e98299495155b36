"""What is particular to French."""

from reportgen.language.declarations import Declarations
from reportgen.language.languages import Language
from reportgen.language.private_words import PrivateWords, any_of
from reportgen.language.words import word_set

_IS = r"(?i:(?: est(?: le)?)?[ :]{1,3})"

LANGUAGE = Language(
    "fr",
    is_measured=True,
    conjunction="et",
    alternative="ou",
    stemmer="french",
    spellings=(("œ", "oe"),),
    ending=r"(?<=\w{3})([sx]|e{1,2}s?|e[rz]|ent|ons|ai(s|t|ent)|ante?s?|ements?|ations?)$",
    vague=word_set("""
        actuel autre bon certain différent divers excellent grand gros important mauvais meilleur
        même nombreux nécessaire possible propre seul super tel tout utile vrai véritable
    """),
    empty_nouns=word_set("cas chose etc etc. ex exemple fait fois genre sorte truc"),
    adjectives_follow=True,
    links={**dict.fromkeys(["de", "d'", "du", "des"], "de"), "en": "en"},
    calendar=word_set("""
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    """),
    minor_words=word_set("à au aux d de des du en et l la le les par pour sur"),
    stands_for=r"(?:qui )?(?:signifie|veut dire)|c'est-à-dire",
    runs_on=word_set("cf env ex p.ex"),
    false_conjunctions=word_set("plus"),
    contrasts=word_set("mais"),
    leaning=word_set("notamment surtout comme dont où qui que ou ni non pas voire ce"),
    denials=word_set("ne n' pas non sans jamais aucun aucune interdire arrêter"),
    taking_sides=word_set("""
        absolument accord bon contre défavorable favorable idée mauvais non opposer oui projet
        proposition totalement
    """),
    private_words=PrivateWords(
        phone_cue=any_of(r"tél téléphone portable appelez joignable") + r"\b[^\d\n€]{0,14}",
        id_cue=r"(?i:(?:numéro|n°) (?:de |d['’])?"
        + any_of("""
            sécu sécurité~sociale compte client dossier passeport allocataire adhérent étudiant
        """)
        + f"|matricule|immatriculation){_IS}",
        counted=any_of("personnes habitants"),
        birth=any_of("née?(?=~le) date~de~naissance anniversaire"),
        month=any_of("""
            janvier février mars avril mai juin juillet août septembre octobre novembre décembre
        """),
        sign_off=any_of("(?:bien~)?cordialement bien~à~vous salutations(?:~distinguées)?"),
        own_link_cue=any_of("mon~(?:blog|site|profil) ma~page") + r"[^.!?\n]{0,30}",
        lives_at=any_of("habit(?:e|ons)~au adresse(?:~est(?:~le)?|~:)"),
        postcode_cue=any_of("code~postal") + _IS,
        no_name=word_set("invite groupe anonyme et"),
        name_or_word=word_set("petit grand gros bon blanc noir juste fort rue pont bois salle"),
    ),
    declarations=Declarations(
        no=r"non|(?:absolument|certainement|surtout) pas|pas du tout|pas question",
        yes=r"oui|ouais|absolument|bien s[uû]r|tout [àa] fait",
        against=r"contre|d[ée]favorables?|oppos[ée]e?s?|pas (?:favorables?|pour)",
        in_favour=r"pour|favorables?",
        agree=r"d'accord",
        disagree=r"pas (?:du tout |vraiment )?d'accord|en d[ée]saccord",
        undecided=r"ind[ée]cise?|partag[ée]e?|mitig[ée]e?|neutre",
        speaker=r"(?:je (?:ne |n'y |y )?suis|j'y suis|nous (?:ne |y )?sommes|avis)",
        degree=r"tout [àa] fait|totalement|compl[èe]tement|enti[èe]rement|absolument|fermement"
        r"|tr[èe]s|plut[ôo]t|vraiment|100 ?%",
        proposal=r"(?:avec |[àa] )?(?:[çc]a|cela|[cl]e projet|(?:cette|la) (?:proposition|idée))",
        goes_on=r"car|parce|mais|merci",
        both=r"(?:et|ou)\s+(?:oui|non|contre)",
        negative=r"\b(?:ne|pas|jamais|aucune?)\b|\bn'",
    ),
)
