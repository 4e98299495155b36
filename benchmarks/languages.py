"""French, German and Spanish answers, as a build reads them: python benchmarks/languages.py DATA

The tones in labelled/tone_languages.csv are model-labelled, for 100 rows of each file drawn at
random. A wish with no complaint is neutral. None of these answers plays a part in training.
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import datasets
from sklearn.metrics import f1_score

from reportgen.analysis.sentiment.tone import score_entries
from reportgen.disclosure.blinding import blind
from reportgen.intake.workshop_reader import read_workshop
from reportgen.language.annotator import Annotator
from reportgen.language.identification import workshop_base
from reportgen.language.networks.downloads import MINILM, MULTILINGUAL
from reportgen.language.screening import screen
from reportgen.project.loading import load_project

LABELS = datasets.rows(Path(__file__).with_name("labelled") / "tone_languages.csv")


def read(path: Path, annotator: Annotator):
    """The screened workshop, and the tone of each text with its question and without."""
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "responses").mkdir()
        shutil.copy(path, Path(name) / "responses")
        settings = "title: Languages\ncolumns: {topics: ignore, points: ignore}\n"
        (Path(name) / "project.yaml").write_text(settings, encoding="utf-8")
        project = load_project(Path(name))
        workshop = read_workshop(Path(name), project)
    annotator.use(workshop_base(workshop.responses))
    workshop = screen(workshop, annotator, project.privacy)
    blinded = blind(workshop, 1)
    entries = blinded.entries(annotator.annotate(blinded.texts, (), blinded.languages))
    [heard] = annotator.impressions([workshop.questions[0].text])
    typed = {response.id: _key(response.text) for response in workshop.responses}
    tones = {}
    for way, asks in ("with the question", heard.asks), ("without it", "other"):
        scored = score_entries(entries, asks, project.analysis.sentiment, annotator)
        tones[way] = {typed[entry.id]: scored[entry.key].tone for entry in entries}
    return workshop, tones


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def main(data: Path, annotator: Annotator) -> None:
    responses, truth, called = [], [], {}
    for path in sorted(data.glob("coded_languages/*.csv")):
        workshop, tones = read(path, annotator)
        responses += workshop.responses
        print(path.stem, dict(Counter((r.language, r.status) for r in workshop.responses)))
        table = datasets.rows(path)
        for label in (label for label in LABELS if label["file"] == path.stem):
            truth.append(label["label"])
            text = _key(table[int(label["row"])]["text"])
            for way, found in tones.items():
                called.setdefault(way, []).append(found.get(text, "neutral"))  # a non-answer
        right = [a == b for a, b in zip(truth, called["with the question"], strict=True)]
        print(f"  tone right for {sum(right[-100:])} of 100")
    print(f"analysed: {sum(r.status == 'analysed' for r in responses) / len(responses):.1%}")
    print(f"anything masked: {sum(r.masked != r.text for r in responses) / len(responses):.1%}")
    for way, tones in called.items():
        each = f1_score(truth, tones, average=None).round(2)
        print(f"tone {way}: macro-F1 {f1_score(truth, tones, average='macro'):.3f} {each}")


def reading_time(data: Path) -> None:
    """With no cache, and once the networks are loaded. spaCy's share of the work is included."""
    texts = [row["text"] for row in datasets.rows(data / "workshops" / "r_survey.csv")]
    for base in MINILM, MULTILINGUAL:
        with Annotator() as annotator:
            annotator.read(["Ready."], base=base)
            started = time.process_time()
            annotator.read(texts, base=base)
            print(f"{base.name} reads r_survey.csv in {time.process_time() - started:.1f} CPU s")


if __name__ == "__main__":
    reading_time(Path(sys.argv[1]))
    with Annotator(datasets.CACHE) as packaged:
        main(Path(sys.argv[1]), packaged)
