"""The survey wizard on files that need a second look."""

from engine.mapping.mapping import Role
from engine.mapping.rows import included_rows
from gui.shell.places import Place
from tests.mapping.test_per_answer import jspsych, plain
from tests.samples import plain_rows, with_columns


def test_a_row_per_answer_is_screened_as_people(user, write_rows):
    user.drop(write_rows(jspsych()))
    assert "150 people" in user.wizard.summary.text()


def test_the_columns_of_a_row_per_answer_can_be_named(user, write_rows):
    user.drop(write_rows([["kuka", "mikä", "arvo"], *plain()[1:]]))
    shape = user.wizard.shape
    for chooser, value in (
        (shape.per_answer, True),
        (shape.person, "kuka"),
        (shape.item, "mikä"),
        (shape.answer, "arvo"),
    ):
        chooser.choose(value)
    user.wait()
    assert len(user.wizard.draft.mapping.columns(Role.ITEM)) == 12


def test_gathering_rows_can_be_undone(user, write_rows):
    user.drop(write_rows(plain()))
    user.wizard.shape.per_answer.choose(False)
    user.wait()
    assert len(user.wizard.draft.table) == 1_800


def test_ticking_a_doubted_rule_answers_the_question(user, write_rows):
    user.go(Place.MODELS)
    user.drop(write_rows(with_columns(plain_rows(), completed=["no", "no", "yes"])))
    user.tick(user.step(user.wizard.rows_step).rules, 0, True)
    assert len(included_rows(user.wizard.draft.table, user.wizard.draft.mapping.rules)) == 50
    assert not user.wizard.doubtful()


def test_a_doubt_about_a_column_can_be_dismissed(user, write_rows):
    user.drop(write_rows(with_columns(plain_rows(), completed=["no", "no", "yes"])))
    user.click(user.step(user.wizard.columns_step).editor.accept_button)
    assert not user.wizard.draft.mapping.doubts()
