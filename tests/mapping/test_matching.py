from engine.mapping.matching import matched_columns


def test_a_moved_column_is_found_whatever_its_case():
    assert matched_columns([("a", ""), ("b", "")], [("B ", ""), ("new", ""), ("a", "")]) == {0: 2, 1: 0}


def test_a_renamed_column_is_found_by_its_wording():
    assert matched_columns([("Q1", "I am calm")], [("id", ""), ("calm", "I am calm")]) == {0: 1}


def test_wording_tells_apart_columns_of_one_name():
    assert matched_columns([("Q1", "calm"), ("Q1", "tense")], [("Q1", "tense"), ("Q1", "calm")]) == {0: 1, 1: 0}


def test_a_column_is_matched_at_most_once():
    assert matched_columns([("a", ""), ("a", "")], [("a", "")]) == {0: 0}
