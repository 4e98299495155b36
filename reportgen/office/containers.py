"""An Office file as the zip that it is: opening a template, and saving repeatable bytes."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from reportgen.errors import InputError, Problem
from reportgen.office.runs import clean
from reportgen.report.translation import current

Opened = TypeVar("Opened")
LARGEST_TEMPLATE = 200_000_000  # bytes, unpacked
# A .dotx or .potx differs from a document only in this, and the libraries refuse it.
_AS_DOCUMENT = {
    b"wordprocessingml.template.main": b"wordprocessingml.document.main",
    b"presentationml.template.main": b"presentationml.presentation.main",
}


def own_template(
    folder: Path, names: tuple[str, ...], read: Callable[[BytesIO], Opened]
) -> Opened | None:
    """The first of `names` under the workshop's `templates/`, as `read` opens it."""
    name = next((name for name in names if (folder / "templates" / name).is_file()), None)
    if name is None:
        return None
    try:
        return read(BytesIO(_repacked((folder / "templates" / name).read_bytes())))
    except Exception as error:  # whatever is wrong inside a template is the workshop's to mend
        cause = f"It cannot be used as a template: {str(error).rstrip('.')}."
        remedy = "Save it again from Word or PowerPoint, with no password, or delete it."
        raise InputError(Problem(f"templates/{name}", cause, remedy)) from error


def drop(links: Any, *kinds: str) -> None:
    """Remove the parts of these kinds, given the relationships of the part that has them."""
    for id, link in list(links.items()):
        if link.reltype.rpartition("/")[2] in kinds:
            links.pop(id)


def saved(file: Any, package_links: Any, title: str) -> bytes:
    """With no trace of the clock, or of whoever made the template."""
    properties = file.core_properties
    properties._element.clear()
    properties.title, properties.language = clean(title)[:255], current().tag
    drop(package_links, "thumbnail", "extended-properties")
    stream = BytesIO()
    file.save(stream)
    return _repacked(stream.getvalue())


def _repacked(content: bytes) -> bytes:
    stream = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(stream, "w") as target:
        if sum(member.file_size for member in source.infolist()) > LARGEST_TEMPLATE:
            raise ValueError(f"it unpacks to over {LARGEST_TEMPLATE // 1_000_000} MB")
        for name in source.namelist():
            data = source.read(name)
            if name == "[Content_Types].xml":
                for template, document in _AS_DOCUMENT.items():
                    data = data.replace(template, document)
            member = ZipInfo(name)  # dated 1980
            member.create_system = 0
            target.writestr(member, data, ZIP_DEFLATED)
    return stream.getvalue()
