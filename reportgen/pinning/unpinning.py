"""Removing what reportgen pinned, so that the next build sorts those responses again.

What the analyst decided always stays. A scope is a question, or None for the whole workshop.
"""

from collections.abc import Sequence

from reportgen.project.codebook import Codebook, Facet, TopicSpec
from reportgen.project.saving import changed
from reportgen.project.stored_coding import analyst_values
from reportgen.records.workshop import Question

_TOPIC_FACETS: tuple[Facet, ...] = ("topics", "workshop_topics")
# The keys that pinning gives a topic. Any other was set by the analyst.
_PINNED_KEYS = {"label", "id", "question", "whole_workshop", "under"}


def without_uncorrected_pins(
    codebook: Codebook, scopes: Sequence[Question | None], facets: Sequence[Facet]
) -> Codebook:
    """A corrected response keeps its pin, since the report counts those that were changed."""
    questions = list(filter(None, scopes))
    corrected = {facet: analyst_values(codebook, facet, questions) for facet in facets}
    scope_ids = {scope.id if scope else None for scope in scopes}
    pins = []
    for pin in codebook.pinned:
        if pin.facet not in facets or pin.question not in scope_ids:
            pins.append(pin)
        elif kept := [response for response in pin.ids if response in corrected[pin.facet]]:
            pins.append(changed(pin, responses=" ".join(kept)))
    return changed(codebook, pinned=pins)


def without_found_topics(codebook: Codebook, scopes: Sequence[Question | None]) -> Codebook:
    """Without the topics that reportgen found and the analyst has not touched, or their pins."""
    in_use: set[str | None] = set()  # ids and labels that a correction or a merge refers to
    for facet in _TOPIC_FACETS:
        in_use.update(*analyst_values(codebook, facet, filter(None, scopes)).values())
    for spec in codebook.topics:
        if spec.merge_into:
            in_use.update((spec.merge_into, spec.id))

    def is_untouched(spec: TopicSpec) -> bool:
        return (
            any(map(spec.applies_to, scopes))
            and spec.label == codebook.pinned_with.labels.get(spec.id or "")
            and spec.model_fields_set <= _PINNED_KEYS
            and in_use.isdisjoint((spec.id, spec.label))
        )

    topics = [spec for spec in codebook.topics if not is_untouched(spec)]
    return changed(without_uncorrected_pins(codebook, scopes, _TOPIC_FACETS), topics=topics)
