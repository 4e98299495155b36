from reportgen.analysis.groups.polls import count_votes
from reportgen.records.entries import Vote
from reportgen.records.findings import Poll
from reportgen.records.workshop import Question


def test_people_count_once_and_options_keep_their_order():
    question = Question("q", "How do you travel?", "s", "multi", ("Walk", "Bus", "Car"))
    votes = [
        Vote("q", "a", (("A",),), ("Bus", "Walk")),
        Vote("q", "a", (("A",),), ("Bus",)),
        Vote("q", "b", ((),), ("Bus", "Boat")),
    ]
    poll = count_votes(question, votes)
    counts = {"Walk": 1, "Bus": 2, "Car": 0, "Boat": 1}
    assert poll == Poll(2, counts, {"A": 1}, {"A": {"Walk": 1, "Bus": 1, "Car": 0, "Boat": 0}})
    assert list(poll.counts) == list(counts)


def test_a_ranking_counts_first_choices_and_gives_mean_places():
    question = Question("q", "Rank these", "s", "ranking", ("A", "B", "C"))
    orders = {"1": "ABC", "2": "ACB", "3": "BA"}
    votes = [Vote("q", who, ((),), (o[0],), ranking=tuple(o)) for who, o in orders.items()]
    poll = count_votes(question, votes)
    assert poll.counts == {"A": 2, "B": 1, "C": 0}
    assert poll.mean_ranks == {"A": 4 / 3, "B": 2, "C": 2.5}
