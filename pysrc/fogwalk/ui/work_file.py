"""A work file: the records of any number of pages, in one zip. docs/my-work.md has the format."""

import json
import zlib
from collections.abc import Mapping
from io import BytesIO
from time import strftime
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from .refusal import Refusal
from .store import Record
from .work import CARDS, FILES, Card, Collection, Files, card_in

FORMAT, VERSION = "fogwalk work", 1
INDEX = "index.json"
MOST_BYTES, MOST_RECORDS = 500_000_000, 50_000

Pages = Mapping[str, Files]  # each page's records, by its key

# All that the standard library raises for a zip or JSON that has been damaged.
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
)


def file_name() -> str:
    return strftime("fogwalk-work-%Y-%m-%d.zip")


def packed(pages: Pages) -> bytes:
    index: list[list[str]] = []
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for page, records in pages.items():
            for name, record in records.items():
                archive.writestr(f"records/{len(index)}", as_bytes(record))
                index.append([page, name, "text" if isinstance(record, str) else "bytes"])
        archive.writestr(
            INDEX, json.dumps({"format": FORMAT, "version": VERSION, "records": index})
        )
    return file.getvalue()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That is too large: a work file holds at most {MOST_BYTES // 10**6} MB.")


def unpacked(content: bytes) -> Pages:
    """Whole, or refused with the reason."""
    if not content.startswith(b"PK"):
        raise Refusal("That is not a work file. Save my work makes one, whose name ends in .zip.")
    try:
        with ZipFile(BytesIO(content)) as archive:
            return read(archive)
    except Refusal:
        raise
    except DAMAGE as error:
        raise Refusal("That work file is damaged or cut short. Save it again.") from error


def read(archive: ZipFile) -> Pages:
    entries = archive.infolist()
    check_size(sum(entry.file_size for entry in entries))
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise ValueError("Only these two are unpacked a little at a time.")
    index = json.loads(archive.read(INDEX)) if INDEX in archive.namelist() else {}
    if index.get("format") != FORMAT:
        raise Refusal("That zip is not a work file. Save my work makes one.")
    if index["version"] > VERSION:
        raise Refusal("That work file is from a newer Fogwalk. Reload this page while online.")
    if len(index["records"]) > MOST_RECORDS:
        raise Refusal(f"That is too large: a work file holds at most {MOST_RECORDS:,} records.")
    pages: dict[str, dict[str, Record]] = {}
    for number, (page, name, kind) in enumerate(index["records"]):
        content = archive.read(f"records/{number}")
        record = content.decode("utf-8", "surrogatepass") if kind == "text" else content
        if not (page + name).isprintable():
            raise ValueError("Not a name.")
        pages.setdefault(page, {})[name] = record
    for records in pages.values():
        for name in filter(lambda name: name.startswith(CARDS), records):
            card = card_in(name, records[name])
            if not (card and name.removeprefix(CARDS).isalnum()) or any(
                FILES + key not in records for key in card.files.values()
            ):
                raise ValueError("An item is not whole.")
    return pages


def records_of(work: Collection, card: Card) -> dict[str, Record]:
    files = {FILES + card.files[name]: content for name, content in work.files(card).items()}
    return files | {CARDS + card.id: card.record()}


def download_of(page: str, work: Collection, card: Card) -> tuple[str, bytes]:
    """The item's own file if that is of use alone, or else a work file of just this item."""
    if card.label.saves_as and card.files:
        return card.label.saves_as, as_bytes(work.file(card, next(iter(card.files))))
    return file_name(), packed({page: records_of(work, card)})


def as_bytes(record: Record) -> bytes:
    return record.encode("utf-8", "surrogatepass") if isinstance(record, str) else record
