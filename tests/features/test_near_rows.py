import numpy as np

from engine.features.near_rows import nearest_earlier


def test_nineteen_in_twenty_near_copies_are_found_among_many_rows():
    random = np.random.default_rng(0)
    answers = random.integers(5, size=(60, 20_000), dtype=np.int8)
    changed = random.random((60, 200)) < 0.2
    answers[:, -200:] = np.where(changed, (answers[:, :200] + 1) % 5, answers[:, :200])
    later, earlier = nearest_earlier(answers)
    assert np.count_nonzero(later - earlier == 19_800) >= 190
