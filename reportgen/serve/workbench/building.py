"""Building from the workbench: what `reportgen build` writes, from the analysis that is open."""

from reportgen.output.folders import replace_folders, reserved
from reportgen.serve.workbench.desk import Desk
from reportgen.serve.workbench.messages import Done


def build(desk: Desk, handouts: bool) -> Done:
    report = desk.report()
    desk.site, tables = desk.pipeline.site_and_tables(report)
    with reserved(desk.folder, desk.progress):
        replace_folders({desk.folder / "site": desk.site, desk.folder / "tables": tables})
    written = ["site/", "tables/"]
    if handouts:
        from reportgen.office.edited_files import save_handouts
        from reportgen.office.handouts import render_handouts

        desk.progress("Writing the hand-outs", 0, 0)
        files = render_handouts(report.public, report.project, desk.folder)
        places = save_handouts(desk.folder / "handouts", files)
        written += [path.relative_to(desk.folder).as_posix() for path in places.values()]
    return Done(f"Wrote {', '.join(written[:-1])} and {written[-1]}.")
