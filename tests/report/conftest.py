import pytest

from reportgen.pipeline import prepare
from reportgen.report.outline import Outline


@pytest.fixture(scope="session")
def report(example):
    return prepare(example.folder)


@pytest.fixture
def outline(report):
    return Outline(report.public)
