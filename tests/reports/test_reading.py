from engine.cli import commands
from engine.reports.reading import reading_notes
from engine.tables.read import read_table
from tests.samples import plain_rows, with_columns


def test_the_command_line_shows_the_words_as_read(write_rows, capsys):
    path = write_rows(with_columns(plain_rows(), consent=["はい", "いいえ"]), encoding="cp932")
    commands.run(["inspect", str(path)], None)
    assert "“Japanese (Shift-JIS)”, which gives words such as “はい”, “いいえ”." in capsys.readouterr().err


def test_a_broken_character_is_told_with_its_row(write_rows):
    path = write_rows(with_columns(plain_rows(), name=["née"]))
    path.write_bytes(path.read_bytes().replace(b"\np3,", b"\np3\xff,"))
    assert reading_notes(read_table(path), "")[-1].endswith("is shown as \ufffd. It is in row 5.")


def test_plain_letters_need_no_note(write_rows):
    assert reading_notes(read_table(write_rows(plain_rows())), "") == []
