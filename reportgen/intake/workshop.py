"""Read a workshop folder's exports into a Workshop."""

import csv
from pathlib import Path

from reportgen.project.schema import Project
from reportgen.records import Account, Answer, Question, Response, Session, Workshop


def read_workshop(folder: Path, project: Project, *, keep_going: bool = False) -> Workshop:
    sessions = [Session(f"s{n}", s.title, s.summary) for n, s in enumerate(project.sessions, 1)]
    sessions = sessions or [Session("s1", project.title)]
    questions = {
        q.id or q.text: Question(
            q.id or q.text, q.text, f"s{n}", q.kind or "open", tuple(q.options)
        )
        for n, s in enumerate(project.sessions, 1)
        for q in s.questions
    }
    names = {a.casefold(): g.name for g in project.groups for a in (g.name, *g.aliases)}
    roster = {}
    if project.participants:
        with (folder / project.participants).open(encoding="utf-8", newline="") as file:
            roster = {row["participant"]: row["group"] for row in csv.DictReader(file)}
    responses, answers, account = [], [], []
    groups: dict[str, None] = {}
    for path in sorted((folder / "responses").glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        kept = [(n, row) for n, row in enumerate(rows, 2) if row["text"].strip()]
        for number, row in kept:
            asked = row.get("question") or project.title
            new = Question(f"q{len(questions) + 1}", asked, sessions[0].id)
            question = questions.setdefault(asked, new)
            who = row.get("participant") or None
            group = row.get("group") or roster.get(who or "") or None
            if group:
                group = names.get(group.casefold(), group)
                groups[group] = None
            id_, text = f"{path.stem}-{number}", row["text"]
            if question.kind == "open":
                responses.append(
                    Response(id_, path.name, number, question.id, group, who, text, text)
                )
            else:
                answers.append(Answer(id_, question.id, group, who, (text,)))
        account.append(Account(path.name, len(rows), len(kept), len(rows) - len(kept), 0, 0, 0, 0))
    return Workshop(
        tuple(sessions),
        tuple(groups),
        tuple(questions.values()),
        tuple(responses),
        tuple(answers),
        tuple(account),
    )
