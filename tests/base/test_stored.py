from dataclasses import dataclass

import pytest

from engine.base.errors import UnreadableFile
from engine.base.language import _, set_language
from engine.base.stored import StoredFormat


@dataclass
class Note:
    words: list[str]


def split(content):
    return {"words": content["text"].split()}


NOTE_FILE = StoredFormat("note", lambda: _("study"), 2, Note, max_bytes=1_000, migrations={1: split})


def saved(folder, version, content):
    (folder / "n.json").write_text(f'{{"format": "note", "version": {version}, "content": {content}}}')
    return folder / "n.json"


def test_an_older_version_is_migrated(tmp_path):
    assert NOTE_FILE.load(saved(tmp_path, 1, '{"text": "a b"}')) == Note(["a", "b"])


def test_the_present_version_is_not(tmp_path):
    assert NOTE_FILE.load(saved(tmp_path, 2, '{"words": ["a b"]}')) == Note(["a b"])


def test_a_damaged_older_file_gets_a_message(tmp_path):
    with pytest.raises(UnreadableFile, match="damaged"):
        NOTE_FILE.load(saved(tmp_path, 1, '{"text": 3}'))


def test_the_kind_of_file_is_named_in_the_language_of_the_moment(tmp_path):
    set_language("ja")
    with pytest.raises(UnreadableFile, match="作業ファイル"):
        NOTE_FILE.load(saved(tmp_path, 3, "{}"))
