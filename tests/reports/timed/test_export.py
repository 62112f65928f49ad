from engine.base.language import set_language
from engine.reports.timed.export import fit_summary, persons_output
from engine.tables.read import read_table
from engine.timed.analysis import Settings, analyse
from engine.timed.pairing import guess_layout
from engine.timed.responses import responses_of
from resources import EXAMPLE_TEST


def example():
    table = read_table(EXAMPLE_TEST)
    return analyse(responses_of(table, guess_layout(table)), Settings())


def test_statuses_are_not_translated():
    set_language("ja")
    assert persons_output(example(), Settings()).columns[-1].text(0) == "scored"


def test_the_settings_in_fit_json_are_not_translated():
    english = fit_summary(example(), Settings())["settings"]
    set_language("ja")
    assert fit_summary(example(), Settings())["settings"] == english
