"""Every key of moderation.yaml, which holds what the facilitator decided during a watch.

It is a file of its own so that no mistake in project.yaml, and no save of an older one, undoes it.
"""

import hashlib
from collections.abc import Iterable

from pydantic import Field

from reportgen.project.schema import Project, Section
from reportgen.records.workshop import Answer, Question, Response

MODERATION_FILE = "moderation.yaml"
MODERATION_GUIDE = """\
# What the facilitator decided in `reportgen watch`. Every build follows it.
# To undo any of it, use the facilitator's view or `reportgen review`, or edit this file.
"""


class Moderation(Section):
    hidden: list[str] = Field(default_factory=list)
    """Ids of responses to leave out."""
    masked: list[str] = Field(default_factory=list)
    """Words to mask."""
    approve: bool = False
    """Whether each response waits for approval."""
    waiting: str = ""
    """Ids of responses that came while approval was needed. They wait even once it is not."""
    approved: str = ""
    """Checksums of the wordings that were approved."""

    def applied_to(self, project: Project) -> Project:
        """The project as a build follows it, with these hides, masks and approval added."""
        excluded = list(dict.fromkeys([*project.exclude.responses, *self.hidden]))
        words = list(dict.fromkeys([*project.privacy.mask, *self.masked]))
        approve = project.live.approve or self.approve
        return project.model_copy(
            update={
                "exclude": project.exclude.model_copy(update={"responses": excluded}),
                "privacy": project.privacy.model_copy(update={"mask": words}),
                "live": project.live.model_copy(update={"approve": approve}),
            }
        )

    def approving(self, answers: Iterable[Response | Answer]) -> "Moderation":
        """With these answers approved, as they are now worded."""
        approved, ids = set(self.approved.split()), set()
        for answer in answers:
            approved.update(wording_checksums(answer))
            ids.add(answer.id)
        waiting = (name for name in self.waiting.split() if name not in ids)
        return self.model_copy(
            update={"approved": " ".join(sorted(approved)), "waiting": " ".join(waiting)}
        )

    def awaiting(
        self, questions: Iterable[Question], answers: Iterable[Response | Answer], *, needed: bool
    ) -> frozenset[str]:
        """The ids of those with words that nobody has approved. An edited one waits again.

        `needed` says whether approval is switched on. If it is not, only those in `waiting` wait.
        """
        if not (needed or self.waiting):
            return frozenset()
        # Nobody typed the options of these questions, so choosing one needs no approval.
        has_set_options = {q.id for q in questions if q.listed or q.kind == "rating"}
        approved, queued = set(self.approved.split()), set(self.waiting.split())
        return frozenset(
            answer.id
            for answer in answers
            if (needed or answer.id in queued)
            and getattr(answer, "status", None) != "excluded"
            and (answer.text or answer.question not in has_set_options)
            and not approved.issuperset(wording_checksums(answer))
        )


def wording_checksums(answer: Response | Answer) -> list[str]:
    """Checksums, so that an option, or any other text, is approved once for a question."""
    texts = (answer.text, *(answer.options if isinstance(answer, Answer) else ()))
    return [
        hashlib.blake2b(ascii((answer.question, text)).encode(), digest_size=8).hexdigest()
        for text in texts
        if text
    ]
