"""The fixed words of chat tools' logs, in the languages that those tools write them in."""

import re

FROM = "From|Von|De|Da|Van|Från|Fra|Od|от|開始|从|발신자"
TO = "to|an|à|a|para|aan|naar|till|til|do|кому|に|終了|到|수신자"
RECIPIENT = re.compile(r"to|recipients?|receiver|sent to|audience")
EVERYONE = re.compile(  # the whole of a recipient, or "Alla Petrova" would be everyone
    r"(everyone|everybody|all|(all )?(hosts and |panelists and )?(attendees|participants)"
    r"|alle|alla|tout le monde|tous|todos|tutti|iedereen|wszyscy|wszystkich|kaikki|все|全員|皆様"
    r"|所有人|모두)( in (the )?meeting| ?\((in (the )?meeting|public\w*)\))?\W*$",
    re.IGNORECASE,
)
PRIVATELY = re.compile(
    r"[(\[（] ?(direct message|dm|privat\w*( message)?|privé|privad[oa]|direktnachricht"
    r"|message direct|mensaje directo|mensagem direta|messaggio diretto|privébericht"
    r"|direktmeddelande|ダイレクトメッセージ|プライベート|私聊|личное сообщение) ?[)\]）]",
    re.IGNORECASE,
)
# What may stand in lower case inside one display name. Any other word may mean "to".
WITHIN_A_NAME = frozenset(
    "van von der den de del da dos di du la le al el bin ap ten from of and".split()  # noqa: SIM905
)
NOT_A_MESSAGE = re.compile(
    r"""Reacted to ["“]|Removed an? .{1,20} (reaction )?from ["“]|<[^<>]{5,80}>$"""
    r"|(This message (was|has been) deleted|You deleted this message)\.?$|\w+ omitted$"
    r"|\S+ \(file attached\)$|Messages and calls are end-to-end encrypted"
)
REPLY = re.compile(r"""Replying to ["“].{0,200}?["”]:?[ \t]*(\n|$)""", re.DOTALL)
