"""Key points that deny each other."""

from itertools import combinations

from reportgen.analysis.key_points.leads import Lead
from reportgen.analysis.key_points.matching import Matching
from reportgen.analysis.key_points.remark_table import RemarkTable

_RELATED = 0.5  # cosine between two leads, below which they cannot be opposites
_OPPOSITE = 1.5  # the mean log-odds that each denies the other


def find_opposites(table: RemarkTable, matching: Matching) -> dict[Lead, Lead]:
    """Each lead that has an opposite, with it. Objectors, who are often few, get a lead here."""
    found = _pairs(table, matching)
    for lead in [lead for lead in matching.members if lead not in found]:
        free = set(matching.free().tolist())
        deniers = {n: sure for n, sure in matching.deniers[lead].items() if n in free}
        headings = {place: table.heading(place) for place in deniers}
        best = max(deniers, key=lambda n: deniers[n] * headings[n][0], default=None)
        if best is not None and headings[best][0] and table.people(deniers) > 1:
            _, row, words = headings[best]
            against = Lead(table.text(row, words), row, best, lead.side, table.vectors[best])
            matching.members[against] = against.own()
            matching.offer(against, deniers)
    matching.drop_lone()
    found = _pairs(table, matching)
    for lead, opposite in found.items():
        matching.offer(opposite, matching.deniers[lead])
    return found


def _pairs(table: RemarkTable, matching: Matching) -> dict[Lead, Lead]:
    """The largest choose first. On a proposal, opposites are on different sides."""
    leads = sorted(matching.members, key=lambda lead: -table.people(matching.members[lead]))
    pairs = [
        (one, other)
        for one, other in combinations(leads, 2)
        if one.vector @ other.vector > _RELATED and (one.side != other.side or not one.side)
    ]
    forth, back = matching.denials(pairs), matching.denials([pair[::-1] for pair in pairs])
    found: dict[Lead, Lead] = {}
    for (one, other), odds in zip(pairs, (forth + back) / 2, strict=True):
        if odds > _OPPOSITE and one not in found and other not in found:
            found[one], found[other] = other, one
    return found
