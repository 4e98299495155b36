"""The command line: arguments, progress and messages. Each command imports only what it needs."""

import gc
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from reportgen import __version__
from reportgen.errors import InputError, Problem, ReportgenError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The workshop folder.")]


def _show_version(asked: bool) -> None:
    if asked:
        say(f"reportgen {__version__}")
        raise typer.Exit


@app.callback()
def commands(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Turn workshop and consultation responses into an offline report."""


@app.command()
def init(
    folder: Folder,
    exports: Annotated[
        list[Path] | None, typer.Argument(metavar="[EXPORT]...", help="Files of responses.")
    ] = None,
) -> None:
    """Start a workshop folder from response exports."""
    from reportgen.intake.new_project import init_project

    with _progress() as progress:
        lines = init_project(folder, exports or [], progress)
    say(*lines)


@app.command()
def check(
    folder: Folder,
    everything: Annotated[bool, typer.Option("--all", help="Show every column and note.")] = False,
) -> None:
    """Show how each file and column is understood."""
    from dataclasses import replace

    from reportgen.intake.check_summary import describe, screened
    from reportgen.intake.reading_table import reading_lines
    from reportgen.project.codebook import load_codebook, unknown_names
    from reportgen.project.loading import load_project
    from reportgen.project.lost_and_new import lost_and_new_notes

    project = load_project(folder)
    with _progress() as progress:
        described = describe(folder, project, progress=progress)
        described = screened(described, folder, project, progress)
    codebook = load_codebook(folder)
    if unknown := unknown_names(codebook, described.workshop):
        raise InputError(*unknown)
    doubts = (*described.doubts, *lost_and_new_notes(codebook, described.workshop))
    say(*reading_lines(replace(described, doubts=doubts), everything=everything))


@app.command()
def build(folder: Folder) -> None:
    """Write DIR/site/ to hand out, and DIR/tables/ for the analyst."""
    from reportgen import pipeline

    if summary := pipeline.unchanged(folder):
        say("Nothing has changed since the last build.")
    else:
        with _progress() as progress:
            summary = pipeline.summarise(pipeline.build(folder, progress))
    say(*summary, f"Report to hand out: {folder / 'site' / 'index.html'}")
    say(f"Tables, for the analyst only: {folder / 'tables'}")


@app.command()
def handouts(folder: Folder) -> None:
    """Write DIR/handouts/report.docx and slides.pptx."""
    from reportgen import pipeline

    with _progress() as progress:
        places, notes = pipeline.handouts(folder, progress)
    say(*notes)
    for name, path in places.items():
        kept = f" {name} was edited, so it is left as it is." if path.name != name else ""
        say(f"Wrote {path}.{kept}")


@app.command()
def watch(
    folder: Folder,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="This machine's network address, to let others connect.")
    ] = "127.0.0.1",
) -> None:
    """Serve a wall and a live report that follow the exports, and a view to steer them."""
    from reportgen.serve.watch.loop import watch

    try:
        watch(folder, host, port, say)
    except KeyboardInterrupt:
        say("Stopped.")


@app.command()
def review(
    folder: Folder,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open it in the usual browser.")] = True,
) -> None:
    """Open the workbench, to check and correct the coding and choose the findings."""
    from reportgen.serve.workbench.routes import review

    try:
        review(folder, port, say, browse=browser)
    except KeyboardInterrupt:
        say("Stopped. Every edit is saved.")


@app.command()
def code(
    folder: Folder,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server.")
    ] = None,
    tasks: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Exchange files here instead, for a chat window."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model, which the report names.")
    ] = None,
    send_to: Annotated[
        str | None,
        typer.Option(metavar="HOST", help="Agree to a server that is not on this machine."),
    ] = None,
    question: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this question. May be repeated.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=20, metavar="N", help="Only N responses to each. The rest are learnt."),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Start afresh, keeping your own edits.")
    ] = False,
    summary: Annotated[bool, typer.Option(help="Draft a summary of each question.")] = True,
    accept_worse: Annotated[
        bool, typer.Option("--accept-worse", help="Take a coding that seems worse than ours.")
    ] = False,
    context: Annotated[
        int | None, typer.Option(min=2000, metavar="TOKENS", help="The model's context length.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(min=0.1, metavar="SECONDS", help="The wait for one reply.")
    ] = None,
) -> None:
    """Have a large language model code the open questions, into DIR/topics.yaml."""
    if bool(server) == bool(tasks) or (server and not model):
        raise typer.BadParameter("Give either --server URL with --model NAME, or --tasks FOLDER.")
    from reportgen.llm.command import CodeCommand
    from reportgen.llm.job import NOTHING_LEFT, UNNAMED, Options

    options = Options(model or UNNAMED, tuple(question or ()), sample, again, summary, accept_worse)
    with _progress() as progress:
        command = CodeCommand(folder, options, progress)
    if not command.job.materials:
        say(NOTHING_LEFT)
    elif tasks:
        say(*command.by_tasks(tasks, context))
    elif server:
        from reportgen.llm.server import Address, ChatServer

        address = Address.parse(server)
        say(address.announcement(command.job.size))
        chat = ChatServer(address, send_to, options.model, timeout)
        try:
            with _progress() as progress:
                lines = command.by_server(chat, context, progress)
        except KeyboardInterrupt:
            say("Stopped, with nothing changed. Run this again to go on from the last reply.")
            raise typer.Exit(130) from None
        say(*lines)


@app.command()
def pin(
    folder: Folder,
    live: Annotated[bool, typer.Option("--live", help="Take the last watch's topics.")] = False,
    spreadsheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Take an edited report.xlsx, or a codebook."),
    ] = None,
) -> None:
    """Write the last build's topics to DIR/topics.yaml, for editing."""
    if spreadsheet:
        from reportgen import pipeline
        from reportgen.pinning.command import pin_from

        if live:
            raise typer.BadParameter("Give either --from or --live.")
        with _progress() as progress:
            summary, unused = pin_from(
                folder, spreadsheet, lambda: pipeline.prepare(folder, progress).results
            )
        say(*(f"Not used: {problem}" for problem in unused), error=True)
        return say(summary, "Build again to see it in the report.")

    from reportgen.pinning.command import pin
    from reportgen.project.inputs import LIVE

    results = (folder / LIVE if live else folder) / "tables" / "results.json"
    if not results.is_file():
        remedy = f"Run `reportgen {'watch' if live else 'build'}` on the folder first."
        raise InputError(Problem(str(results), "There are no topics to pin yet.", remedy))
    say(f"Wrote {pin(folder, results)}. Edit it, then build again.")


@app.command()
def models(
    to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Copy them here, to carry elsewhere.")
    ] = None,
    multilingual: Annotated[
        bool, typer.Option("--multilingual", help="Also the model for languages besides English.")
    ] = False,
) -> None:
    """Fetch the language models."""
    from reportgen.language.networks.downloads import (
        MODELS,
        MULTILINGUAL,
        export_models,
        fetch_missing,
    )

    wanted = (*MODELS, MULTILINGUAL) if multilingual else MODELS
    with _progress() as progress:
        if to:
            export_models(to, progress, wanted)
        else:
            fetch_missing(progress, wanted)
    say("The models are ready.")
    if to:
        say(f"Copy {to} to the other machine, and there set REPORTGEN_MODELS to its path.")


def say(*lines: str, error: bool = False) -> None:
    """Print lines that may quote users' text, whose control characters must not act."""
    for line in lines:
        typer.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", line), err=error)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal; elsewhere, a line for each task. A total of 0 means unknown."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        row = bar.add_task("Starting", total=None)

        def show(task: str, done: int, total: int) -> None:
            nonlocal row
            if task != bar.tasks[-1].description:
                bar.remove_task(row)
                row = bar.add_task(task, total=total or None)
                if bar.disable:
                    say(f"{task}...", error=True)
            bar.update(row, completed=done)

        yield show


def main() -> None:
    # Starting a pool of BLAS threads takes time, and the analysis would leave them idle.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.set_threshold(200_000, 20, 20)  # a build makes millions of small objects and few cycles
    sys.setswitchinterval(0.0005)  # else each embedding waits 5 ms for a thread that is importing
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except (ReportgenError, OSError) as error:
        say(str(error), error=True)
        sys.exit(getattr(error, "exit_status", 1))
    finally:
        gc.freeze()  # spares the last collection, of objects that are about to go anyway
