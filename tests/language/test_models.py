import pytest

from reportgen.errors import ReportgenError
from reportgen.language import models
from reportgen.language.annotator import Annotator


def test_carried_models_work_and_are_checked(tmp_path, monkeypatch, annotator):
    models.export_models(tmp_path)
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path))
    with Annotator() as carried:
        assert carried.annotate(["Late buses"]) == annotator.annotate(["Late buses"])
    (models.find_models().embedder / "tokenizer.json").write_bytes(b"{}")
    with Annotator() as carried, pytest.raises(ReportgenError, match="damaged"):
        carried.embed(["Late buses"])


def test_an_empty_models_folder_says_how_to_fill_it(tmp_path, monkeypatch):
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path))
    with pytest.raises(ReportgenError, match="reportgen models --to"):
        models.find_models()


def test_no_network_says_how_to_carry_the_models_and_leaves_nothing(tmp_path, monkeypatch):
    def offline(scratch):
        raise ConnectionError("no route")

    monkeypatch.delenv("REPORTGEN_MODELS", raising=False)
    monkeypatch.setattr(models, "user_cache", lambda: tmp_path)
    monkeypatch.setattr(models, "_download_tagger", offline)
    monkeypatch.setattr(models, "_download_embedder", offline)
    with pytest.raises(ReportgenError, match=r"no route.*reportgen models --to"):
        models.find_models()
    assert list((tmp_path / "models").iterdir()) == []
