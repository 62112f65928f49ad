import pytest

from engine.mapping.mapping import Field, Mapping, Role
from engine.mapping.pages import timed_pages
from tests.samples import plain_rows, read_survey

ROLES = {"T": Role.PAGE_TIME, "o": Role.OTHER}


@pytest.mark.parametrize(
    ("layout", "ratings"),
    [
        ("oTiiiTiiToT", [0, 3, 2, 0]),
        ("ToTiiiTii", [0, 3, 2]),
        ("oTiiiT", [0, 3]),
        ("iiiiioTT", [None, None]),
        ("iii", []),
    ],
)
def test_a_timer_has_the_ratings_beside_it(write_rows, layout, ratings):
    grids = read_survey(write_rows(plain_rows()))[0].grids[:1]
    fields = [
        Field(f"c{n}", role=ROLES[kind]) if kind in ROLES else Field(f"c{n}", role=Role.ITEM, grid=0)
        for n, kind in enumerate(layout)
    ]
    assert [page.ratings for page in timed_pages(Mapping(tuple(fields), grids))] == ratings
