import pytest

from reportgen.analysis.groups.ballots import receptions
from reportgen.records.entries import Ballot
from reportgen.records.workshop import AGREE, DISAGREE, UNSEEN, Participant, Votes

VOTERS = [Participant(f"{group}{n}", ((group,),)) for group in "AB" for n in range(50)]


@pytest.mark.parametrize(
    ("first", "second", "differs", "standing"),
    [
        ((40, 5), (35, 10), False, "accepted"),
        ((45, 0), (4, 1), False, "backed"),  # too few of the second saw it
        ((45, 5), (5, 45), True, "divisive"),
        ((4, 2), (2, 4), False, "unsettled"),
        ((50, 0), (35, 15), True, "accepted"),  # they differ only in how warmly
        ((24, 22), (23, 26), False, "split"),
        ((2, 15), (1, 14), False, "rejected"),
    ],
)
def test_standing(first, second, differs, standing):
    cast = b"".join(
        bytes([AGREE] * up + [DISAGREE] * down + [UNSEEN] * (50 - up - down))
        for up, down in (first, second)
    )
    votes = Votes(first[0] + second[0], first[1] + second[1], 0)
    ballot = Ballot("k", "q", votes, cast, ("A", "B"))
    [found] = receptions([ballot], VOTERS, {"k"} if differs else ())
    assert found.standing == standing
    assert found.by_group == {"A": Votes(*first, 0), "B": Votes(*second, 0)}


def test_upvotes_are_ranked():
    ballots = [Ballot(f"k{n}", "q", Votes(n)) for n in (2, 9, 4)]
    assert [found.key for found in receptions(ballots, [], ())] == ["k9", "k4", "k2"]
