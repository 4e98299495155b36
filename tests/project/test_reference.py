import re
import runpy
from pathlib import Path

import pytest

from reportgen.project.loading import load_project

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_is_current():
    reference = runpy.run_path(str(DOCS / "generate_reference.py"))["reference"]()
    page = (DOCS / "project-file.md").read_text(encoding="utf-8")
    assert page == reference, "Run: python docs/generate_reference.py"


@pytest.mark.parametrize("page", ["project-file.md", "exports.md"])
def test_the_examples_load(page, tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    assert examples
    for example in examples:
        text = example if example.startswith("title:") else f"title: X\n{example}"
        (tmp_path / "project.yaml").write_text(text, encoding="utf-8")
        assert load_project(tmp_path).title
