"""Whatever the bytes, reading gives a consistent workshop or a problem that names the file."""

import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.intake.people.masking import Masker

quick = settings(max_examples=120, derandomize=True, deadline=None)

LIKELY = (
    "text|question|group|ID|Name|Email|time|session|participant|Why?|Why? [a]|Why? [Other]|Q1"
    '|A #1:Why?|Response|Open-Ended Response|{"ImportId"|1|2.5|²|-3|Agree|N/A|Yes|a;b|a, b|Total'
    "|13/01/2026 10:00|99/99/9999|1 May 2026|Tick all that apply|a@b.org|||| "
)
CELLS = st.sampled_from(LIKELY.split("|")) | st.text(
    st.characters(codec="utf-8", exclude_characters="\x1f"), max_size=6
)
PIECES = st.sampled_from(
    [
        *'\n\n\r\t,;" :|\0',
        *("text", "Why?", "1.1 ", "2.1 ", "1. ", "Submitted by 9 (2011-03-24 22:15:41)", "sep="),
        *("10:00:01", " From A to B:", " From A to Everyone:", "\tA:\t", 'Replying to "', "```"),
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | CELLS | st.just("\ud83d"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(CELLS, inner, max_size=3),
    max_leaves=12,
)
WRITTEN = st.text(
    st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('\n\t",;'), min_size=1
)


def check(read, files):
    workshop = read(files, keep_going=True)
    named = {problem.file.split(",")[0] for problem in workshop.skipped}
    assert named | {account.source for account in workshop.account} == set(files)


@quick
@given(
    st.lists(
        st.integers(1, 5).flatmap(
            lambda n: st.lists(st.lists(CELLS, min_size=n, max_size=n), max_size=6)
        ),
        min_size=1,
        max_size=2,
    )
)
def test_any_grids(read, grids):
    check(read, {f"a ({n}).csv": grid for n, grid in enumerate(grids)})


@quick
@given(
    st.lists(PIECES | CELLS, max_size=25).map("".join), st.sampled_from(["a.txt", "a.csv", "a.md"])
)
def test_any_text(read, text, name):
    check(read, {name: text})


@quick
@given(JSON)
def test_any_json(read, value):
    check(read, {"a.json": json.dumps(value)})


@quick
@given(st.data())
def test_any_damaged_workbook(read, make_folder, data):
    folder = make_folder({"a.xlsx": [["text"], ["Cost"]]})
    whole = (folder / "responses" / "a.xlsx").read_bytes()
    start = data.draw(st.integers(0, 4000))
    check(read, {"a.xlsx": whole[:start] + data.draw(st.binary(max_size=4)) + whole[start + 2 :]})


@quick
@given(st.lists(WRITTEN | CELLS, min_size=1, max_size=6), st.sampled_from(",;\t"), st.booleans())
def test_no_response_is_lost_or_changed(read, texts, separator, with_group):
    rows = [["text", "group"], *([text, "A"] for text in texts)]
    csv.writer(file := io.StringIO(), delimiter=separator if with_group else ",").writerows(
        row if with_group else row[:1] for row in rows
    )
    found = [r.text for r in read(file.getvalue(), keep_going=True).responses]
    assert found == list(filter(None, (text.replace("\0", "").strip() for text in texts)))


@quick
@given(st.lists(st.text(max_size=8)), st.text(), st.text())
def test_a_known_name_never_survives(people, before, after):
    masker = Masker([*people, "Zelda Quillon"])
    assert "Quillon" not in masker.mask(f"{before} Zelda Quillon {after}")
