"""Each kind of chart in each theme, drawn from vega-datasets' tables rather than from responses.

With PICTURE=docs/themes.png in the environment, this also makes the manual's picture.
"""

import json
import os
from collections import Counter
from importlib.metadata import distribution
from io import BytesIO
from math import cos, sin, tau

from PIL import Image

from reportgen.project.schema import Appearance
from reportgen.report.charts import Bar, Chart, Row, Series, bar_chart
from reportgen.report.theme import load_theme, topic_colour, with_derived
from reportgen.site import vega
from reportgen.site.chart_rows import lay_out

LOOKS = [("default", "light"), ("default", "dark"), ("formal", "light")]
WIDTH = 350

DRAW = """async ({ fixed, map, terms, sides, means, width, name }) => {
  const { make } = Report.dom;
  const rows = [...map.responses.keys()];
  const entry = (row) => ({ ...map.topics[map.topic[row]], shape: "circle" });
  const search = { filters: { q: "" }, labels: [], inForce: [] };
  const drawings = [
    ...fixed,
    Report.explore.toneDrawing(means, search, 5),
    Report.map.dots(map, "circle", rows, entry, width),
    Report.map.lines(map, rows, entry, width),
    Report.usage.butterfly(terms, sides, width),
    Report.usage.scatter(terms, sides, width),
  ];
  const sheet = make("div", { id: "sheet" }, make("h2", {}, name));
  sheet.style.cssText = `display: grid; grid-template-columns: repeat(4, ${width}px);
    gap: 16px 36px; padding: 20px; width: max-content`;
  sheet.firstChild.style.gridColumn = "1 / -1";
  document.body.replaceChildren(sheet);
  const drawn = {};
  for (const drawing of drawings) {
    const plot = sheet.appendChild(make("div"));
    await Report.chart.draw(plot, Report.fitting.fit(drawing, width), width);
    const marks = [...plot.querySelectorAll(".role-mark > *")].map(getComputedStyle);
    drawn[drawing.kind] = marks.flatMap(({ fill, stroke }) => [fill, stroke]);
  }
  return drawn;
}"""


def table(name):
    path = distribution("vega-datasets").locate_file(f"vega_datasets/_data/{name}.json")
    return json.loads(path.read_bytes())


def cars():
    """The kinds that Python lays out: cars by origin and by number of cylinders."""
    counts = Counter((car["Origin"], car["Cylinders"]) for car in table("cars"))
    origins = Counter(origin for origin, _ in counts.elements())
    sizes = Counter(size for _, size in counts.elements())
    bars = [
        Bar(f"{size} cylinders", n, sizes.total(), topic_colour(place))
        for place, (size, n) in enumerate(sizes.most_common(4))
    ]
    series = [
        Series("4", "negative", "low"),
        Series("6", "neutral", "middle"),
        Series("8", "positive", "high"),
    ]
    stacks = [
        Row(origin, [Bar(s.name, counts[origin, int(s.name)], n, s.colour) for s in series])
        for origin, n in origins.items()
    ]
    lines = [
        [Bar(f"{size} cylinders", counts[o, size], n, "accent") for o, n in origins.items()]
        for size in (4, 6, 8)
    ]
    charts = (
        bar_chart("", bars, "cars"),
        Chart("stacks", "", series, stacks, "cars"),
        Chart("grid", "", [*map(Series, origins)], [Row(b[0].label, b) for b in lines], "cars"),
    )
    return [lay_out(chart)._asdict() for chart in charts]


def irises():
    """A flower is drawn towards the measurements in which it is largest."""
    flowers, parts = table("iris"), ["sepalLength", "sepalWidth", "petalLength", "petalWidth"]
    most = [max(flower[part] for flower in flowers) for part in parts]
    sizes = [[(f[part] / m) ** 6 for part, m in zip(parts, most, strict=True)] for f in flowers]
    shares = [[size / sum(row) for size in row] for row in sizes]
    corners = [(sin(tau * n / 4), cos(tau * n / 4)) for n in range(4)]
    return {
        "topics": [
            {"name": part, "colour": topic_colour(n), "words": [], "circle": corners[n]}
            for n, part in enumerate(parts)
        ],
        "responses": list(range(len(flowers))),
        "topic": [row.index(max(row)) for row in shares],
        "circle": [
            1000 * sum(share * corner[axis] for share, corner in zip(row, corners, strict=True))
            for row in shares
            for axis in (0, 1)
        ],
        "lines": "".join(chr(65 + round(50 * share)) for row in shares for share in row),
    }


def barley():
    """Two sites' yields of each variety, and their change from 1931 to 1932 in place of tone."""
    yields = {(r["site"], r["variety"], r["year"]): r["yield"] for r in table("barley")}
    sites = ["Morris", "Waseca", "Duluth", "Crookston"]
    varieties = list(dict.fromkeys(variety for _, variety, _ in yields))

    def use(site, variety):
        before, after = (yields[site, variety, year] for year in (1931, 1932))
        return {"rate": after, "tone": after / before - 1, "responses": 1, "opens": {}}

    uses = {variety: [use(site, variety) for site in sites[:2]] for variety in varieties}
    return {
        "terms": [
            {"text": variety, "uses": [a, b], "share": a["rate"] / (a["rate"] + b["rate"])}
            for variety, (a, b) in uses.items()
        ],
        "sides": [
            {"name": sites[n], "colour": f"group-{n + 1}", "shape": shape}
            for n, shape in enumerate(["circle", "diamond"])
        ],
        "means": [
            {
                "name": site,
                "responses": 10,
                "mean": sum(use(site, v)["tone"] for v in varieties) / 10,
            }
            for site in sites
        ],
    }


def test_every_kind_is_drawn_in_the_colours_of_every_theme(awkward, write_site, visit):
    given = {"fixed": cars(), "map": irises(), **barley(), "width": WIDTH}
    pictures = []
    for name, scheme in LOOKS:
        changes = {"theme": name, "appearance": Appearance()}
        site = write_site(awkward.report, awkward.folder, **changes)
        page = visit(
            site / "methods.html", color_scheme=scheme, viewport={"width": 1600, "height": 900}
        )
        drawn = page.evaluate(DRAW, given | {"name": f"{name}, {scheme}"})
        theme = load_theme(awkward.report.project.model_copy(update=changes), awkward.folder)
        colours = with_derived(getattr(theme, scheme)).values()
        palette = {f"rgb{tuple(bytes.fromhex(colour[1:]))}" for colour in colours} | {"none"}
        assert set(drawn) == set(json.loads(vega.specifications()))
        for kind, paints in drawn.items():
            assert len(paints) > 20 and len(set(paints)) > 3 and set(paints) <= palette, (
                name,
                kind,
            )
        if os.environ.get("PICTURE"):
            pictures.append(Image.open(BytesIO(page.locator("#sheet").screenshot())))
    if pictures:
        sheet = Image.new("RGB", (pictures[0].width, sum(p.height for p in pictures)))
        for place, picture in enumerate(pictures):
            sheet.paste(picture, (0, sum(p.height for p in pictures[:place])))
        sheet.quantize(255, Image.Quantize.FASTOCTREE).save(os.environ["PICTURE"], optimize=True)
