"""The Model screen: `reportgen code`, by Copy and Paste or by a server."""

from typing import Annotated

from pydantic import BaseModel, Field

from reportgen.intake.notes import count_of
from reportgen.llm.exchange import Exchange
from reportgen.llm.job import CHAT_CONTEXT, UNNAMED, Job, Options, kept_replies
from reportgen.llm.replies import BadReply
from reportgen.llm.steps import CodesWorse, NoRoom
from reportgen.project.codebook import Codebook
from reportgen.project.recoding import refusal
from reportgen.serve.workbench.calls import Done, Json, Line
from reportgen.serve.workbench.desk import Desk

_PASTED = "pasted by hand"  # names the folder of those replies, whatever the model is called


class Settings(BaseModel):
    """The page keeps these, and sends them with every call."""

    model: Line = ""
    question: Line = ""
    sample: Annotated[int, Field(ge=20)] | None = None
    context: Annotated[int, Field(ge=2000)] | None = None
    again: bool = False
    summary: bool = True
    accept_worse: bool = False


def model_requests(desk: Desk, settings: Settings) -> Json:
    """What is to be pasted next."""
    job, exchange = _job(desk, settings), _pasted(desk)
    is_ready, problem = False, ""
    try:
        is_ready = bool(job.materials and _run(job, exchange, settings))
    except CodesWorse as error:
        remedy = "Forget the replies and try a larger model, or choose Accept worse in Settings."
        problem = f"{error.cause} {remedy}"
    except NoRoom as error:  # the screen must still open, as its Settings are the remedy
        problem = f"{error.cause} Raise the context length in Settings."
    return {
        "questions": [{"id": q.id, "text": q.text} for q in desk.coding.questions.values()],
        "size": job.size if job.materials else "",
        "requests": [{"id": r.name, "title": r.title, "text": r.text} for r in exchange.waiting],
        "ready": is_ready,
        "problem": problem,
    }


def paste_reply(desk: Desk, settings: Settings, request: str, reply: str) -> Done:
    job, exchange = _job(desk, settings), _pasted(desk)
    _run(job, exchange, settings)
    asked = next((each for each in exchange.waiting if each.name == request), None)
    if asked is None:
        raise refusal("That request is out of date, as the responses or the codebook have changed.")
    try:
        exchange.accept(asked, reply)
    except BadReply as error:
        raise refusal(f"{error} Tell the model so, and paste its whole new reply.") from None
    return Done("The reply is kept.")


def take_pasted(desk: Desk, settings: Settings) -> Done:
    job, exchange = _job(desk, settings), _pasted(desk)
    codebook = _run(job, exchange, settings)
    if not (codebook and job.materials):
        raise refusal("Some replies are still to be pasted.")
    return _save(desk, job, codebook, exchange)


def forget_pasted(desk: Desk, settings: Settings) -> Done:
    job = _job(desk, settings)
    job.forget_replies(_pasted(desk))
    return Done(f"The pasted replies to {count_of(len(job.materials), 'question')} are gone.")


def server_notice(desk: Desk, settings: Settings, server: Line) -> Json:
    """What the analyst must read before anything is sent. It makes no connection."""
    from reportgen.llm.server import Address

    address = Address.parse(server)
    notice = address.announcement(_job(desk, settings).size)
    return {"notice": notice, "host": None if address.is_local else address.url.host}


def ask_server(desk: Desk, settings: Settings, server: Line, send_to: Line) -> Done:
    from reportgen.llm.server import Address, ChatServer

    job = _job(desk, settings)
    if not settings.model:
        raise refusal("Give the model's name, as the server knows it.")
    if not job.materials:
        raise refusal("There is nothing to send. To code again, choose Start afresh in Settings.")
    with ChatServer(Address.parse(server), send_to, settings.model) as chat:
        exchange = Exchange(kept_replies(desk.folder, settings.model), chat.send, desk.progress)
        codebook = chat.run(job, exchange, settings.context)
    return _save(desk, job, codebook, exchange)


def _job(desk: Desk, settings: Settings) -> Job:
    options = Options(
        model=settings.model or UNNAMED,
        questions=(settings.question,) if settings.question else (),
        sample=settings.sample,
        again=settings.again,
        summary=settings.summary,
        accept_worse=settings.accept_worse,
    )
    return Job(desk.report(), desk.files.codebook.model, options)


def _pasted(desk: Desk) -> Exchange:
    return Exchange(kept_replies(desk.folder, _PASTED))


def _run(job: Job, exchange: Exchange, settings: Settings) -> Codebook | None:
    return job.run(exchange, settings.context or CHAT_CONTEXT)


def _save(desk: Desk, job: Job, codebook: Codebook, exchange: Exchange) -> Done:
    desk.save_and_analyse("Took the model's coding.", desk.project, codebook, pin=False)
    job.forget_replies(exchange)
    return Done(" ".join(job.outcome(codebook)))
