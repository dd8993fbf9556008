"""From a file that somebody saved to a text that a model can learn from."""

import re
from codecs import getincrementaldecoder
from typing import NamedTuple
from unicodedata import normalize

MOST_BYTES = 20_000_000
MOST_UNREADABLE = 0.2  # of its bytes. Past that, it is a picture or in another script's encoding

# By how the file starts, whatever it is called.
SAVE_AS_TEXT = "Save its words as plain text (.txt) first"
NOT_TEXT = {
    b"%PDF-": f"a PDF. {SAVE_AS_TEXT}",
    b"PK\x03\x04": f"a zip, an e-book or a Word document. Unzip it, or {SAVE_AS_TEXT.lower()}",
    b"\xd0\xcf\x11\xe0": f"a Word or Office document. {SAVE_AS_TEXT}",
    b"{\\rtf": f"rich text (RTF). {SAVE_AS_TEXT}",
    b"\x1f\x8b": "compressed. Unpack it first",
}


class NotText(ValueError):
    """A file of another kind."""


class Decoded(NamedTuple):
    text: str
    encoding: str
    unreadable: int  # bytes, which stand in the text as �

    @property
    def is_doubtful(self) -> bool:
        """Unicode's encodings can be told for sure. Any other guess is worth showing."""
        return not self.encoding.lower().startswith(("utf", "ascii"))

    @property
    def damage(self) -> str:
        """What to tell the reader, if any bytes were unreadable."""
        count = "1 byte was" if self.unreadable == 1 else f"{self.unreadable:,} bytes were"
        return f"{count} unreadable as {self.encoding}, and became �." * bool(self.unreadable)


def check_size(name: str, size: int, most_bytes: int = MOST_BYTES) -> None:
    """Call it before reading the file."""
    if size > most_bytes:
        raise ValueError(f"{name} has {size:,} bytes, and the limit is {most_bytes:,}.")


def guess_encoding(content: bytes) -> str | None:
    """None if it is no text. A page has to fetch the wheel "chardet" first."""
    from chardet import detect

    return detect(content, max_bytes=MOST_BYTES)["encoding"]


def check_kind(name: str, content: bytes) -> None:
    for start, kind in NOT_TEXT.items():
        if content.startswith(start):
            raise NotText(f"{name} is {kind}.")


def decode(name: str, content: bytes, encoding: str | None = None) -> Decoded:
    """With no `encoding`, it is guessed."""
    check_kind(name, content)
    if not (encoding := encoding or guess_encoding(content)):
        raise NotText(f"{name} is not plain text. {SAVE_AS_TEXT}.")
    check_size(name, len(content))
    try:  # incremental, so that a file that was cut off inside a character still reads
        text = getincrementaldecoder(encoding)("surrogateescape").decode(content)
        text, unreadable = re.subn("[\udc80-\udcff]", "�", text)
    except (ValueError, LookupError, TypeError, AssertionError) as error:
        raise ValueError(f"{name} cannot be read as {encoding} ({error}).") from None
    if unreadable > len(content) * MOST_UNREADABLE:
        raise NotText(f"{name} is not {encoding} text: {unreadable:,} of its bytes are unreadable.")
    return Decoded(tidy(text), encoding, unreadable)


def tidy(text: str) -> str:
    """One spelling for what looks the same: line ends, accents, and no byte-order mark."""
    return normalize("NFC", text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def check_text(text: str) -> None:
    letters = {letter for letter in set(text) if not letter.isspace()}
    if not letters:
        raise ValueError("The text is empty, or only white space.")
    if len(letters) == 1:
        raise ValueError(f"The text is only {letters.pop()!r} repeated: there is nothing to learn.")
