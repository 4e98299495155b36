"""What a question's wording says of its place in a survey, in any language that has rules."""

from reportgen.language.languages import with_folders


def follows_up(wording: str) -> bool:
    """Such as "Why?" or "If yes, how often?", which mean nothing without the question before."""
    return any(rules.follow_up and rules.follow_up.match(wording) for rules in with_folders())


def is_a_check(wording: str) -> bool:
    """That a person is filling in the form, and is reading it."""
    return any(rules.check and rules.check.search(wording) for rules in with_folders())


def asks_to_recommend(wording: str) -> bool:
    return any(rules.recommend and rules.recommend.search(wording) for rules in with_folders())
