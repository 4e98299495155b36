"""A workshop with no ledger: its exports changed after its ids were stored."""

import json

import pytest

from reportgen.errors import InputError
from reportgen.pipeline import read
from reportgen.project.loading import load_project

TEXTS = [
    "The buses stop far too early in the evening",
    "Parking by the quay costs more than a meal",
    "The harbour master is a crook and a liar",
    "There is nowhere to sit along the front",
    "The slipway is slippery at low tide",
]
TIMES = ["09:00:07", "09:01:08", "09:01:41", "09:02:00", "09:03:15"]
TIMED = "Timestamp,What should change?"
PRECISE = [f"2026-05-14 {time},{text}" for time, text in zip(TIMES, TEXTS, strict=True)]
RESAVED = [f"14/05/2026 {time[:5]},{text}" for time, text in zip(TIMES, TEXTS, strict=True)]


class Folder:
    def __init__(self, path):
        self.path = path

    def ids(self, lines, heading="What should change?", name="form.csv"):
        (self.path / "responses" / name).write_text("\n".join([heading, *lines]))
        return [r.id for r in read(self.path, load_project(self.path)).responses]

    def store(self, lines, **more):
        ids = self.ids(lines, **more)
        (self.path / "topics.yaml").write_text(f"pinned: [{{responses: {' '.join(ids)}}}]")
        (self.path / "response-ids.txt").unlink()
        return ids


@pytest.fixture
def folder(make_workshop):
    return Folder(make_workshop({"responses/form.csv": ""}))


def test_dropped_seconds_are_found_and_then_remembered(folder):
    before = folder.store(PRECISE, heading=TIMED)
    assert folder.ids(RESAVED, TIMED) == before
    assert folder.ids(RESAVED[::-1], TIMED) == before[::-1]


def test_rows_of_one_minute_are_not_guessed_at_once_they_are_sorted(folder):
    before = folder.store(PRECISE, heading=TIMED)
    after = folder.ids(RESAVED[::-1], TIMED)[::-1]
    assert [name if name in before else None for name in after] == [
        before[0],
        None,
        None,
        *before[3:],
    ]


def test_a_row_does_not_inherit_from_a_deleted_one_of_the_same_minute(folder):
    before = folder.store(PRECISE, heading=TIMED)
    assert folder.ids(RESAVED[:1] + RESAVED[2:], TIMED)[1] not in before


def test_nor_does_it_inherit_an_exclusion_where_nothing_else_was_stored(folder):
    rude = folder.store(PRECISE, heading=TIMED)[2]
    (folder.path / "topics.yaml").unlink()
    (folder.path / "project.yaml").write_text(f"title: T\nexclude: {{responses: [{rude}]}}")
    with pytest.raises(InputError, match=rude):
        folder.ids(RESAVED[:2] + RESAVED[3:], TIMED)


@pytest.mark.parametrize(
    "was",
    [
        "The harbor master is a crook and a liar",
        "The harbour master is a croook and a liar",
        "The harbour master is a crook and a lair",
        "The harbour naster is a crook and a liar",
        "The harbour master is a crook",
    ],
)
def test_a_small_edit_is_undone(folder, was):
    before = folder.store([*TEXTS[:2], was, *TEXTS[3:]])
    assert folder.ids(TEXTS) == before


def test_another_answer_in_the_same_place_inherits_nothing(folder):
    before = folder.store([TEXTS[0], "Bugs", TEXTS[1], TEXTS[2]])
    after = folder.ids([TEXTS[0], "Bus", TEXTS[3], TEXTS[2]])
    assert [name in before for name in after] == [True, False, False, True]


def test_a_newer_download_with_another_name_keeps_the_ids(folder):
    before = folder.store(TEXTS[:4])
    assert folder.ids(TEXTS, name="Final.csv")[:4] == before


def test_a_former_name_is_taken_from_the_last_build(folder):
    before = folder.store(TEXTS)
    (folder.path / "responses" / "form.csv").unlink()
    (folder.path / "tables").mkdir()
    results = json.dumps({"account": [{"source": "form.csv"}]})
    (folder.path / "tables" / "results.json").write_text(results)
    assert folder.ids(TEXTS, name="Final.csv") == before


@pytest.mark.parametrize(("was", "now"), [("Quay 2026", "Quay 2026 final"), ("export", "Quay")])
def test_a_former_name_that_nothing_records_may_be_guessed(folder, was, now):
    responses = folder.path / "responses"
    (responses / "form.csv").unlink()
    before = folder.store(TEXTS, name=f"{was}.csv")
    (responses / f"{was}.csv").unlink()
    assert folder.ids(TEXTS, name=f"{now}.csv") == before


def test_putting_the_old_export_back_mends_a_ledger_that_was_begun_too_late(folder):
    responses = folder.path / "responses"
    (responses / "form.csv").unlink()
    before = folder.store(TEXTS, name="Quay.csv")
    (responses / "Quay.csv").unlink()
    assert set(folder.ids(TEXTS, name="Final.csv")).isdisjoint(before)
    (responses / "Final.csv").unlink()
    assert folder.ids(TEXTS, name="Quay.csv") == before
    (responses / "Quay.csv").unlink()
    assert folder.ids(TEXTS, name="Final.csv") == before
