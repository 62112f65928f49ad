"""Heed's own files: versioned JSON, checked against dataclasses on the way in."""

import gzip
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from engine.base.errors import UnreadableFile
from engine.base.files import reading, replacing
from engine.base.language import _
from engine.base.progress import Progress, unwatched

T = TypeVar("T")

_CHUNK_BYTES = 500_000


class _Envelope(msgspec.Struct):
    format: str
    version: int
    content: msgspec.Raw


@dataclass(frozen=True)
class StoredFormat(Generic[T]):
    name: str
    noun: Callable[[], str]
    """What messages call such a file, in the language of the moment."""
    version: int
    content: type[T]
    max_bytes: int
    compressed: bool = False
    migrations: dict[int, Callable[[Any], Any]] = field(default_factory=dict)
    """By version: turns that version's content, as plain JSON values, into the next one's."""

    def save(self, content: T, path: Path, inputs: Iterable[Path] = (), progress: Progress = unwatched) -> None:
        text = msgspec.json.encode({"format": self.name, "version": self.version, "content": content})
        with replacing(path, inputs) as draft, draft.open("wb") as file:
            if not self.compressed:
                file.write(msgspec.json.format(text, indent=1))
                return
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                for start in range(0, len(text), _CHUNK_BYTES):
                    progress(start / len(text))
                    packed.write(text[start : start + _CHUNK_BYTES])

    def load(self, path: Path) -> T:
        names = {"file": path.name, "kind": self.noun()}
        foreign = UnreadableFile(_("“{file}” is not a Heed {kind}, or it is damaged.").format(**names))
        with reading(path):
            try:
                with gzip.open(path) if self.compressed else path.open("rb") as file:
                    text = file.read(self.max_bytes + 1)
                if len(text) > self.max_bytes:
                    raise UnreadableFile(_("“{file}” is too large to be a Heed {kind}.").format(**names))
                # Notepad adds a byte-order mark to a mapping edited by hand.
                envelope = msgspec.json.decode(text.decode("utf-8-sig"), type=_Envelope)
                if envelope.format != self.name:
                    raise foreign
                if envelope.version > self.version:
                    message = _("“{file}” was saved by a newer Heed. Update Heed to open this {kind}.")
                    raise UnreadableFile(message.format(**names))
                return self._content(envelope)
            except (ValueError, msgspec.MsgspecError, gzip.BadGzipFile, zlib.error, EOFError, RecursionError) as error:
                raise foreign from error

    def _content(self, envelope: _Envelope) -> T:
        steps = [migrate for version, migrate in sorted(self.migrations.items()) if version >= envelope.version]
        if not steps:
            return msgspec.json.decode(envelope.content, type=self.content)
        content = msgspec.json.decode(envelope.content)
        try:
            for migrate in steps:
                content = migrate(content)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("not what that version held") from error
        return msgspec.json.decode(msgspec.json.encode(content), type=self.content)
