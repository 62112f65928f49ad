from engine.reports.timed.tables import validity_table
from engine.timed.validity import second_test_measure
from tests.timed.samples import analysed, wide


def test_a_second_test_is_matched_by_id(write_rows):
    heading, *rows = wide()
    first, second = (analysed(write_rows([heading, *body]), 4) for body in (rows, rows[:9:-1]))
    for _model, people, correlation in validity_table(first, "", second_test_measure(first.responses, second)).rows:
        assert people == "110"
        assert float(correlation) > 0.97
