import pytest

from engine.base import suffixes
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.reports.survey.export import ExportOptions, export
from tests.samples import outcome_of, plain_rows


@pytest.fixture(scope="module")
def first():
    return outcome_of()


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_heeds_own_export_gets_the_same_verdicts(first, tmp_path, suffix):
    export(first, path := tmp_path / f"screened{suffix}", ExportOptions(indices=True))
    again = outcome_of(path)
    assert again.verdicts.kept.tolist() == first.verdicts.kept.tolist()
    assert again.screening.scores.probability.tolist() == first.screening.scores.probability.tolist()


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_the_originals_mapping_fits_an_export_whose_headings_became_labels(write_rows, saved, suffix):
    rows = plain_rows()
    rows[0][2:] = [f"Do you agree? [{name}]" for name in rows[0][2:]]
    mapping = open_survey(original := write_rows(rows))[1]
    assert open_survey(saved(original, suffix), mapping)[1].columns(Role.ITEM) == list(range(2, 14))
