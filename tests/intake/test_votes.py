"""Votes on responses: Polis's ballots, and the totals that other tools give."""

import random

import pytest

from reportgen.intake.new_project import init_project
from reportgen.project.loading import load_project
from reportgen.records.workshop import AGREE, DISAGREE, PASS, UNSEEN, Votes

COMMENTS = """timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body
1770000000000,2,0,9,9,1,The ferry should run later
1770000099999,0,2,7,1,1,More shade is needed
1770000199998,1,2,0,0,-1,Spam
"""
BY_VOTER = """participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1,2
0,1,1,2,1,0,0,,1
1,,0,3,1,2,-1,-1,1
2,0,2,1,1,0,1,,
"""
BY_VOTE = """timestamp,datetime,comment-id,voter-id,vote
1770000000900,x,0,0,0
1770000000100,x,0,0,-1
1770000000200,x,2,0,1
1770000000300,x,0,1,-1
1770000000400,x,2,1,1
1770000000500,x,0,2,1
"""
SUMMARY = "topic,The harbour plan\nurl,https://example.org/1\nviews,9\nvoters,3\n"
CAST = (bytes([AGREE, AGREE, UNSEEN]), bytes([PASS, DISAGREE, AGREE]))


@pytest.mark.parametrize(
    "files",
    [
        {"participants-votes.csv": BY_VOTER},
        {
            "v.csv": "Votes\n\n"
            + BY_VOTER.replace(",0,1,2\n", ",0.0,1.0,2.0\n")
            + "Total,,3,6,3,2,0,-1,2"
        },
        {"participants-votes.csv": BY_VOTER, "votes.csv": BY_VOTE, "summary.csv": SUMMARY},
        {"participants-votes.csv": BY_VOTER[:-15], "participants-votes (1).csv": BY_VOTER},
    ],
)
def test_a_polis_export(read, files):
    workshop = read({"comments.csv": COMMENTS} | files)
    ballots, (ferry, shade, _) = workshop.ballots, workshop.responses
    assert (ballots.responses, ballots.cast) == ((ferry.id, shade.id), CAST)
    assert [(v.id, v.traits) for v in ballots.voters] == [
        ("0", (("Group B",),)),
        ("1", ((),)),
        ("2", (("Group A",),)),
    ]
    assert set(workshop.participants) == set(ballots.voters)
    assert (ferry.votes, *ferry.traits[0]) == (Votes(2, 0, 0), "Group B")
    assert (shade.votes, *shade.traits[0]) == (Votes(1, 1, 1), "Group A")


def test_the_last_of_a_persons_votes_counts(read):
    assert read({"comments.csv": COMMENTS, "votes.csv": BY_VOTE}).ballots.cast == CAST


def test_init_takes_the_title(make_folder):
    folder = make_folder({"comments.csv": COMMENTS, "summary.csv": SUMMARY})
    (folder / "project.yaml").unlink()
    init_project(folder, [])
    assert load_project(folder).title == "The harbour plan"


def test_two_conversations_have_their_own_voters(read):
    other = COMMENTS.replace("17700", "17800").replace("ferry", "bus")
    files = {"a/comments.csv": COMMENTS, "b/comments.csv": other}
    workshop = read(files | {f"{name}/participants-votes.csv": BY_VOTER for name in "ab"})
    assert len({person.id for person in workshop.participants}) == 6
    assert workshop.ballots.cast == (*(c + bytes(3) for c in CAST), *(bytes(3) + c for c in CAST))


def test_a_cell_that_is_no_vote_is_refused(refusal):
    files = {"comments.csv": COMMENTS, "v.csv": BY_VOTER + "3,0,0,1,1,0,yes,,"}
    assert 'v.csv, row 5: "yes" is no vote' in refusal(files)


def test_random_ballots_are_counted_as_cast(read):
    draw = random.Random(1)
    grid = [draw.choices(["", "1", "-1", "0"], k=30) for _ in range(80)]
    votes = [["participant", "n-votes", *range(30)], *([n, 0, *row] for n, row in enumerate(grid))]
    comments = [["comment-id", "author-id", "comment-body"]]
    comments += [[n, n, f"Statement number {n} of many"] for n in range(30)]
    workshop = read({"comments.csv": comments, "participants-votes.csv": votes})
    assert [response.votes for response in workshop.responses] == [
        Votes(*map(column.count, ("1", "-1", "0"))) for column in zip(*grid, strict=True)
    ]


@pytest.mark.parametrize(
    ("export", "totals"),
    [
        (COMMENTS, [Votes(9, 9), Votes(7, 1), Votes(0, 0)]),
        (
            "Question text,Score,Upvotes,Downvotes\nWhen will it open?,2,3,1\nWho pays?,0,0,0",
            [Votes(3, 1), Votes(0, 0)],
        ),
        (
            "Session,Voter,Why: 1,Upvotes,Why: 2,Upvotes\n1,1,Cost,4,Fog,\n1,2,Ice,0,Noise,2",
            [Votes(4), Votes(0), Votes(0), Votes(2)],
        ),
        (
            "Question 1,\nType,open\nQuestion,Why\n,\nResponses,Upvotes\nCost,0\nFog,2",
            [Votes(0), Votes(2)],
        ),
        ("text,Upvotes\nCost,0\nFog,0", [None, None]),
    ],
)
def test_totals_alone(read, export, totals):
    workshop = read(export)
    assert [response.votes for response in workshop.responses] == totals
    assert not workshop.ballots.cast
