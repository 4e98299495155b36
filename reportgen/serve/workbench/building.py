"""Building from the workbench: what `reportgen build` writes, from the analysis that is open."""

from reportgen.intake.workshop_reader import say_what_waits
from reportgen.office.edited_files import refresh, save_handouts, say_it_was_edited
from reportgen.output.folders import replace_folders, reserved
from reportgen.pipeline import refresh_handouts
from reportgen.project.inputs import HANDOUTS
from reportgen.serve.workbench.calls import Done
from reportgen.serve.workbench.desk import Desk


def build(desk: Desk, handouts: bool) -> Done:
    """Without `handouts`, only those that already exist are brought up to date."""
    report = desk.report()
    desk.site, tables = desk.pipeline.site_and_tables(report)
    with reserved(desk.folder, desk.progress):
        replace_folders({desk.folder / "site": desk.site, desk.folder / "tables": tables})
    written = ["site/", "tables/"]
    warnings = [*say_what_waits(report.results.workshop.waiting), *report.warnings]
    if handouts:
        from reportgen.office.handouts import render_handouts

        desk.progress("Writing the hand-outs", 0, 0)
        files = render_handouts(report.public, report.project, desk.folder)
        places = save_handouts(desk.folder / HANDOUTS, files)
        written += [f"{HANDOUTS}/{path.name}" for path in places.values()]
        _, edited = refresh(desk.folder / HANDOUTS, files)
    else:
        refreshed, edited = refresh_handouts(desk.folder, report, desk.progress)
        written += [f"{HANDOUTS}/{name}" for name in refreshed]
    message = f"Wrote {', '.join(written[:-1])} and {written[-1]}."
    return Done(message, problems=(*warnings, *map(say_it_was_edited, edited)))
