"""Themes, logos and a workshop's own templates."""

import re

import numpy as np
import pytest

from reportgen.errors import InputError
from reportgen.project.schema import Appearance, Project
from reportgen.site.render import STYLESHEET, render_site
from reportgen.site.theme import contrast, load_theme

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
        assert (b"data:image/svg+xml" if name == "brief.html" else b"logo.svg") in files[name]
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
        ({"themes/t/theme.yaml": "light: {ink: red}"}, {"theme": "t"}, "light.ink"),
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
