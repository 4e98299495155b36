"""Words that need care in a participant's name."""

import re

from reportgen.language.name_shapes import TITLES
from reportgen.language.words import word_set

# Found in display names and participant codes, and never a name on their own.
NOT_NAMES = TITLES | word_set("""
    the of and for from at de la le van von der den del da di du bin al el jr sr iphone ipad phone
    android galaxy laptop zoom room meeting table group team user guest host admin participant
    respondent speaker attendee person delegate member resident student staff facilitator
    moderator chair anonymous anon test office council info contact hello name email everyone
    panelists hosts id no he she they him her them a officer manager owner rep representative
    trader visitor volunteer local
""")

# Given names and surnames that are also everyday words.
COMMONEST = word_set("""
    the of and is that it with this are be have not you they we but from or by can more would should
    there their what which when how very has had been were will about than too some any my our your
    its it's don't i'm need needs like good use people up out get all if just because at
""")
ORDINARY = word_set("""
    will may mark bill grant hope joy grace faith rose pat sue rob bob jack frank art ray guy max
    dawn april june august summer autumn winter spring amber ivy lily daisy holly heather hazel
    olive ruby pearl crystal penny carol chase chip cliff dale dean don drew earl gene glen hunter
    miles nick norm page rich rod sandy sky wade ward victor angel basil brook cash charity chance
    clay harmony honey iris jade melody patience reed river robin rocky sunny violet willow
    an do so to he in on or go me be us am as is it my oh
    green brown white black grey gray gold silver young long short little small large strong wise
    good best bright sharp swift quick noble savage wild free fair true real new low rough love
    hill hall park parks wood woods field fields lane street road bridge bridges church castle
    house tower towers wall walls gate gates ford marsh moor heath lake waters wells banks bank
    shore beach bay port harbour harbor forest grove bush berry stone steel glass sands mills mill
    king queen prince knight lord duke bishop pope priest judge major marshall cook baker butcher
    carpenter farmer fisher gardener porter potter mason miller singer walker rider driver
    price power powers day days week weeks morning north south east west snow frost rain storm
    bird fox wolf lamb bull fish swan crane drake bell ball book case cross hand head foot key
    law light line lock march money moon nice peace pool post read rice ring rush salt
    sun time town train way well winner worth friend child childs man burns means rivers brooks
    close cost early english french welsh irish german more much still such wait want work works
""")

# A post that one person holds, in the singular: "Chief executive", but not "Directors".
ONE_POST = re.compile(
    r"(the )?(chief [\w ]*(executive|officer|constable)|chief exec|c[efiot]o"
    r"|((deputy|vice|lord|managing|executive|general)[ -])*"
    r"(mayor|president|chair(man|woman|person)?|chancellor|principal|director|minister|treasurer)"
    r"|head ?(teacher|master|mistress)|(town|parish) clerk|harbou?r ?master|council leader"
    r"|(head|director|leader|chair) of [\w &]+)",
    re.IGNORECASE,
)
