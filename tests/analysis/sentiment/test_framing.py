import pytest

from reportgen.analysis.sentiment.framing import Frame, frame_of

PRAISE, CRITICISM = Frame(lean=1), Frame(lean=-1)
IDEAS, IMPROVEMENTS = Frame(invites_requests=True), Frame(lean=-1, invites_requests=True)


@pytest.mark.parametrize(
    ("question", "frame"),
    [
        ("What do you like best about the town?", PRAISE),
        ("What was good about your visit?", PRAISE),
        ("What went well?", PRAISE),
        ("What do you like least about the town?", CRITICISM),
        ("What don’t you like?", CRITICISM),
        ("What did not go well?", CRITICISM),
        ("What makes the station hard to reach?", CRITICISM),
        ("What could we have done better?", IMPROVEMENTS),
        ("What would you like to see in the park?", IDEAS),
        ("How can we remove barriers to cycling?", IDEAS),
        ("What did you like and dislike?", Frame()),
        ("What went well, and what didn't?", Frame()),
        ("Did you like the course?", Frame()),
        ("How well does the service work?", Frame()),
        ("How is the value of research best measured?", Frame()),
        ("Any suggestions or comments?", Frame()),
        ("", Frame()),
    ],
)
def test_frames(question, frame):
    assert frame_of(question) == frame
