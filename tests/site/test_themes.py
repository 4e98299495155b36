"""Themes, logos and a workshop's own templates."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from types import ModuleType

import numpy as np
import pytest
from pydantic import BaseModel

from reportgen.errors import InputError
from reportgen.project.schema import AnalysisSettings, Appearance, Project
from reportgen.report.theme import contrast, load_theme
from reportgen.site.render import STYLESHEET, render_site
from reportgen.site.templating import Templates

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
# Linear RGB as seen with no long-wave, and no medium-wave, cones, approximately.
COLOUR_BLIND = [
    [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
]


def render(awkward, folder, **changes):
    project = awkward.report.project.model_copy(update=changes)
    return render_site(awkward.report.public, project, folder)


@pytest.mark.parametrize("name", ["default", "formal"])
def test_every_variable_that_pages_and_charts_use_is_defined(awkward, name):
    files = render(awkward, awkward.folder, theme=name)
    del files["assets/vega.js"]
    files = {path: content for path, content in files.items() if "data/text" not in path}
    used = set(re.findall(rb"var\((--[\w-]+)\)", b"".join(files.values())))
    assert len(used) > 20
    assert used <= set(re.findall(rb"(--[\w-]+):", files[STYLESHEET]))


@pytest.mark.parametrize("name", ["default", "formal"])
def test_praise_and_criticism_stay_apart_for_colour_blind_readers(name, tmp_path):
    theme = load_theme(Project(title="T", theme=name), tmp_path)
    for colours in filter(None, (theme.light, theme.dark)):
        pair = [list(bytes.fromhex(colours[tone][1:])) for tone in ("negative", "positive")]
        for eye in COLOUR_BLIND:
            seen = np.clip((np.array(pair) / 255) ** 2.2 @ np.array(eye).T, 0, 1) ** (1 / 2.2)
            assert np.linalg.norm(seen[0] - seen[1]) > 0.3


def test_logo_colours_and_marking_reach_every_page(awkward, make_workshop):
    folder = make_workshop({"logo.svg": LOGO})
    appearance = Appearance(logo="logo.svg", colours={"accent": "#00594f"}, marking="OFFICIAL")
    files = render(awkward, folder, appearance=appearance)
    assert b"--accent:#00594f" in files[STYLESHEET]
    for name in (name for name in files if name.endswith(".html")):
        assert files[name].count(b'class="marking">OFFICIAL<') == 2
        assert (
            b"data:image/svg+xml" if name in ("brief.html", "summary.html") else b"logo.svg"
        ) in files[name]
    dark = load_theme(Project(title="T", appearance=appearance), folder).dark
    assert contrast(dark["accent"], dark["background"]) >= 4.5


def test_a_workshop_can_add_a_theme_and_extend_a_template(awkward, make_workshop):
    footer = '{% extends "default/base.html" %}{% block footer %}Ask the clerk{% endblock %}'
    own = {"themes/ours/theme.yaml": 'light: {banner: "#123456"}', "themes/ours/theme.css": "q{}"}
    files = render(awkward, make_workshop({"templates/base.html": footer, **own}), theme="ours")
    assert b"Ask the clerk" in files["methods.html"]
    assert b"--banner:#123456" in files[STYLESHEET] and files[STYLESHEET].endswith(b"q{}")


@pytest.mark.parametrize(
    ("files", "changes", "message"),
    [
        ({}, {"theme": "../x"}, "Choose from default, formal"),
        ({"themes/t/theme.yaml": "light: [\n"}, {"theme": "t"}, "theme.yaml, line 2"),
        (
            {"themes/t/theme.yaml": "light: {ink: red}"},
            {"theme": "t"},
            't/theme.yaml, line 1: "red"',
        ),
        ({}, {"appearance": Appearance(colours={"acent": "#000000"})}, 'mean "accent"'),
        ({}, {"appearance": Appearance(logo="../logo.png")}, "not a file in the workshop"),
        ({"a.png": "words"}, {"appearance": Appearance(logo="a.png")}, "PNG, JPEG or SVG"),
        ({"a.svg": LOGO + " " * 500_000}, {"appearance": Appearance(logo="a.svg")}, "500 kB"),
        ({"templates/base.html": "\n{% if %}"}, {}, "templates/base.html, line 2"),
        ({"templates/base.html": "\n\n{{ titel }}"}, {}, "base.html, line 3.*titel"),
        ({"templates/pages/index.html": "{{ report.__class__.__name__ }}"}, {}, "unsafe"),
    ],
)
def test_a_bad_theme_logo_or_template_is_explained(awkward, make_workshop, files, changes, message):
    with pytest.raises(InputError, match=message):
        render(awkward, make_workshop(files), **changes)


def reachable(context):
    """All that a sandboxed template can get at through items and public attributes."""
    seen, waiting = {}, [context]
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or isinstance(thing, int | float):
            continue
        seen[id(thing)] = thing
        if isinstance(thing, Mapping):
            waiting += [*thing, *thing.values()]
        elif isinstance(thing, list | tuple | set | frozenset):
            waiting += thing
        elif type(thing).__module__.startswith("reportgen") and not isinstance(thing, BaseModel):
            waiting += [getattr(thing, name) for name in dir(thing) if name[0] != "_"]
    return seen.values()


def test_a_template_can_reach_no_setting_file_or_person(awkward, monkeypatch):
    contexts = []
    monkeypatch.setattr(Templates, "render", lambda _, name, given: contexts.append(given) or b"")
    render(awkward, awkward.folder, analysis=AnalysisSettings(stop_words=["Philippa"]))
    found = reachable(contexts)
    assert [x for x in found if isinstance(x, BaseModel | ModuleType | PurePath | type)] == []
    text = " ".join(thing for thing in found if isinstance(thing, str))
    assert "The only answer" in text
    for secret in ("person-0", "all.csv", "Zebediah", "Tiny", "Philippa", str(awkward.folder)):
        assert secret not in text


@pytest.mark.parametrize("name", ["templates/styles/base.css", "themes/t/theme.css"])
def test_a_link_cannot_pass_an_export_off_as_a_stylesheet(awkward, make_workshop, name):
    folder = make_workshop({"responses/a.csv": "name,text", "themes/t/theme.yaml": ""})
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    try:
        (folder / name).symlink_to(folder / "responses" / "a.csv")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(InputError, match="outside its folder"):
        render(awkward, folder, theme="t")
