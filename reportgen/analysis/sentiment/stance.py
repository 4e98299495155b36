"""Explicit agreement and disagreement with a question that is put as a statement."""

from reportgen.records import Question


def is_statement(question: Question) -> bool:
    """Whether people were asked to agree or disagree. So far only the analyst can say so."""
    return question.kind == "open" and bool(question.statement)
