"""The site stage's entry point."""

import base64
import hashlib
import json
import zlib
from pathlib import Path
from typing import Any

from markupsafe import Markup

from reportgen.project.schema import Project
from reportgen.records.results import PublicResults
from reportgen.report.content import differences, method, sentences, tables
from reportgen.report.outline import Outline
from reportgen.report.theme import PAGE_COLOURS, Logo, Theme, load_logo, load_theme, with_derived
from reportgen.report.translation import current, in_language, report_language
from reportgen.site import data_files, vega
from reportgen.site.pages import Page, Pages
from reportgen.site.search_index import search_index
from reportgen.site.templating import Templates, render_markdown

STYLESHEET = "assets/site.css"
STYLES = ("base", "layout", "findings", "blocks", "trees", "figures", "responses", "print")
SCRIPTS = (  # in the order in which they depend on each other
    *(
        "dom",
        "wording",
        "address",
        "data",
        "sentiment",
        "query",
        "vocabulary",
        "search",
        "select",
        "cards",
    ),
    *("list", "copying", "placing", "fitting", "drawer", "chart", "save", "figure", "colouring"),
    *("map", "usage", "explore", "start"),
)

# Never whole modules: a workshop's template could reach all that they import.
_HELPERS = {
    "sentences": {"headline": sentences.headline, "tone_summary": sentences.tone_summary},
    "comparisons": {"LABELS": differences.VERDICT_LABELS, "VERDICTS": differences.VERDICTS},
    "method": {"limits": method.limits, "took_part": method.took_part, "caveat": method.caveat},
    "tables": {"phrases": tables.phrases, "terms": tables.terms},
}


def warm_up() -> None:
    """Do ahead of time what does not depend on the results. Safe to call from another thread."""
    Templates(None).compile_all()
    render_markdown("")
    vega.bundle()
    vega.specifications()


def render_site(public: PublicResults, project: Project, folder: Path) -> dict[str, bytes]:
    """Every file of the site, by its path. `folder` gives the logo, templates and themes."""
    with in_language(report_language(project, public)):
        return _site(public, project, folder)


def _site(public: PublicResults, project: Project, folder: Path) -> dict[str, bytes]:
    theme, logo = load_theme(project, folder), load_logo(project, folder)
    templates = Templates(folder)
    outline = Outline(public)
    # A workshop's own pages may link to any of the others.
    one_page = outline.small and not templates.has_own_pages
    pages = Pages(outline, project, one_page=one_page)

    files = _assets(templates, theme, logo) | dict(_data(outline, project, one_page))
    shared = {
        "report": outline,
        "title": project.title,
        "summary": project.summary,
        "date": method.dated(outline, project),
        "marking": project.appearance.marking,
        "logo": logo and logo.path,
        "live": public.live,
        "one_page": one_page,
        "navigation": pages.navigation(),
        **_HELPERS,
        "stamp": "live" if public.live else _stamp(files),
    }
    for page in pages:
        root = "../" * page.path.count("/")
        files[page.path] = _render(templates, page, shared | {"root": root})
    if not public.live:
        alone = shared | _embedded(templates, theme, logo)
        files |= {page.path: _render(templates, page, alone) for page in pages.printable()}
    return files | dict(data_files.selections(outline))


def _render(templates: Templates, page: Page, shared: dict[str, Any]) -> bytes:
    return templates.render(f"pages/{page.template}.html", shared | page.context | {"page": page})


def _assets(templates: Templates, theme: Theme, logo: Logo | None) -> dict[str, bytes]:
    scripts = "\n".join(templates.source(f"scripts/{name}.js") for name in SCRIPTS)
    messages = json.dumps(current().messages, ensure_ascii=False)
    files = {
        STYLESHEET: _stylesheet(templates, theme, STYLES).encode(),
        "assets/site.js": f'"use strict";\nconst MESSAGES = {messages};\n{scripts}'.encode(),
        "assets/vega.js": vega.bundle(),
        "data/charts.js": b'Report.data.receive("charts",%b);\n' % vega.specifications(),
    }
    return files | ({logo.path: logo.content} if logo else {})


def base_stylesheet(templates: Templates, theme: Theme) -> str:
    """The theme and the type, for a page that has a layout of its own."""
    return _stylesheet(templates, theme, STYLES[:1])


def _stylesheet(templates: Templates, theme: Theme, names: tuple[str, ...]) -> str:
    sheets = [templates.source(f"styles/{name}.css") for name in names]
    return "\n".join([_variables(theme), *sheets, theme.extra_css])


def _variables(theme: Theme) -> str:
    """The CSS that defines every variable, and a class that sets `--colour` to each colour."""

    def declared(colours: dict[str, str]) -> str:
        return "".join(f"--{name}:{colour};" for name, colour in colours.items())

    fonts = "".join(f"--font-{name}:{stack};" for name, stack in theme.fonts.items())
    light = with_derived(theme.light)
    css = [f":root{{color-scheme:light;{fonts}{declared(light)}}}"]
    if theme.dark:
        # A chart is saved in the light colours, which `on-paper` brings back.
        colours = declared(with_derived(theme.dark))
        dark = f":root:where(:not(.on-paper)){{color-scheme:dark;{colours}}}"
        css.append(f"@media screen and (prefers-color-scheme:dark){{{dark}}}")
    marks = [name for name in light if name not in PAGE_COLOURS and name[:3] != "on-"]
    classes = [f".{n}{{--colour:var(--{n});--on-colour:var(--on-{n})}}" for n in marks]
    return "\n".join([*css, *classes])


def _data(outline: Outline, project: Project, one_page: bool) -> list[tuple[str, bytes]]:
    return [
        data_files.catalogue(outline, project.analysis.sentiment.window, one_page),
        search_index(outline.public),
        *data_files.texts(outline),
        *(file for scope in outline.scopes for file in data_files.topic_map(scope)),
        *(
            data_files.usage(outline, scope)
            for scope in outline.scopes
            if data_files.has_usage(scope)
        ),
    ]


def _stamp(files: dict[str, bytes]) -> str:
    """Goes in the address of each script, so that a browser never mixes two editions."""
    checksum = 0
    for content in files.values():
        checksum = zlib.crc32(content, checksum)
    return f"{checksum:08x}"


def _embedded(templates: Templates, theme: Theme, logo: Logo | None) -> dict[str, Any]:
    """What the summary and the brief need to stand alone, with no link, script or other file."""
    css = _stylesheet(templates, theme, (*STYLES, "brief", "summary")).replace("</", "<\\/")
    return {
        "root": None,
        "css": Markup(css),
        "css_digest": base64.b64encode(hashlib.sha256(css.encode()).digest()).decode(),
        "logo": logo and f"data:{logo.media_type};base64,{base64.b64encode(logo.content).decode()}",
    }
