"""Each item's columns, its number of options, and its key or scores."""

from collections.abc import Callable
from dataclasses import replace

from engine.base.language import _, listed, shortened
from engine.timed.answer_cells import choices_in
from engine.timed.editing import ABOUT_SCORING, columns_of, keyed, scored, settled
from engine.timed.item_kinds import guess_items
from engine.timed.layout import TimedItem, TimedLayout
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, named, panel, row, text_box
from gui.widgets.table import TableColumn, TableView
from gui.wizard.step import Step
from gui.wizard.timed.draft import TimedDraft

_MIXED = object()
"""What a control shows for selected items that differ."""


class ItemsStep(Step):
    def __init__(self, draft: TimedDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Items"), draft

    def build(self) -> None:
        self._columns = {} if self._draft.wide is None else columns_of(self._draft.wide)
        headings = [(name, shortened(name)) for name in self._columns]
        self.table = TableView(_("Items"))
        counts = [(None, _("Judge from the data")), (0, _("None: a constructed response"))]
        self.options = Chooser(
            _("Options"),
            [*counts, *((count, str(count)) for count in range(2, 21))],
            lambda count: self._change(lambda item: item if item.steps > 1 else replace(item, options=count)),
        )
        self.holds = Chooser(
            _("The cells are"), [(True, _("Scores")), (False, _("What people chose"))], self._set_holds
        )
        self.time = Chooser(_("Time"), headings, lambda name: self._change(lambda item: replace(item, time=name)))
        self.key = text_box(_("Right answer"), lambda key: self._change(lambda item: self._keyed(item, key)))
        self.popular_button = button(
            _("Take the commonest answers as right"),
            self._key_by_popularity,
            help=_("Only a start: on a hard item most people are wrong."),
        )
        self.remove_button = button(_("Remove from the test"), lambda: self._change(lambda _item: None))
        self._name, self._form = label(look="heading"), form(self.holds, self.key, self.options, self.time)
        self._editor = panel(column(self._name, self._form, self.popular_button, self.remove_button, STRETCH), "card")
        self._editor.setFixedWidth(380)
        self.new_answer, self.new_time = Chooser(_("Answer"), headings), Chooser(_("Time"), headings)
        self.add_button = button(_("Add item"), self._add)
        adding = row((named(self.new_answer), 1), (named(self.new_time), 1), self.add_button)
        hint = _(
            "A scored file does not say how many options an item had, so Heed judges from the answers. If you know, "
            "select the items and say so."
        )
        self.setLayout(column(label(hint, "muted"), (row((column((self.table, 1), adding), 1), self._editor), 1)))
        self.setEnabled(bool(self._columns))
        self.table.selected_changed.connect(self._show_selected)

    def doubtful(self) -> bool:
        items = self._draft.mapping.items
        return self._draft.wide is not None and (not items or any(item.key == "" for item in items))

    def _item(self, index: int) -> TimedItem:
        return self._draft.mapping.items[index]

    def _choices(self, item: TimedItem) -> list[str]:
        return list(choices_in(self._columns[item.answer], self._draft.mapping.missing).values())

    def _keyed(self, item: TimedItem, key: str) -> TimedItem:
        return keyed(item, self._columns[item.answer], self._draft.mapping, key)

    def refresh(self) -> None:
        count = len(self._draft.mapping.items) if self._columns else 0
        if len(self.table.rows) != count or not self.table.columns:
            columns = [
                TableColumn(_("Answer"), lambda index: self._item(index).answer),
                TableColumn(_("Time"), lambda index: self._item(index).time),
                TableColumn(_("Options"), lambda index: _options_text(self._item(index)), width=12),
                TableColumn(
                    _("Right answer"),
                    lambda index: _key_text(self._item(index)),
                    width=22,
                    alert=lambda index: self._item(index).key == "",
                ),
                TableColumn(_("Commonest cells"), lambda index: ", ".join(self._choices(self._item(index))), width=-1),
            ]
            self.table.fill(columns, count)
            self.table.selectAll()
        self.table.viewport().update()
        self._show_selected()

    def _show_selected(self) -> None:
        items = [self._item(index) for index in self.table.selected()]

        def shared(values: set[object]) -> object:
            return values.pop() if len(values) == 1 else _MIXED

        self._editor.setEnabled(bool(items))
        self._name.setText(listed([item.answer for item in items], 2))
        self.holds.show_value(shared({item.key is None for item in items}))
        self.options.show_value(shared({item.options for item in items if item.steps == 1}))
        self.options.setEnabled(any(item.steps == 1 for item in items))
        self.time.show_value(items[0].time if len(items) == 1 else None)
        self.time.setEnabled(len(items) == 1)
        self.key.setText(key if isinstance(key := shared({item.key for item in items}), str) else "")
        self._form.setRowVisible(self.key, any(item.key is not None for item in items))
        self.popular_button.setVisible(any(item.key == "" for item in items))

    def _change(self, change: Callable[[TimedItem], TimedItem | None]) -> None:
        selected = set(self.table.selected())

        def changed(old: TimedLayout) -> TimedLayout:
            items = tuple(filter(None, (change(item) if n in selected else item for n, item in enumerate(old.items))))
            if len(items) != len(old.items):
                self.table.fill([], 0)
            same_keys = [item.key for item in items] == [item.key for item in old.items]
            return replace(old if same_keys else settled(old, *ABOUT_SCORING), items=items)

        self.edit(changed)

    def _set_holds(self, scores: bool) -> None:
        if scores:
            self._change(lambda item: scored(item, self._columns[item.answer], self._draft.mapping))
        else:
            self._change(lambda item: self._keyed(item, item.key or ""))

    def _key_by_popularity(self) -> None:
        self._change(lambda item: replace(item, key=next(iter(self._choices(item)), "")) if item.key == "" else item)

    def _add(self) -> None:
        found = TimedItem(self.new_answer.value, self.new_time.value), self._columns[self.new_answer.value]
        [item], _doubts = guess_items([found], self._draft.mapping.missing)
        self.edit(lambda old: replace(old, items=(*(each for each in old.items if each.answer != item.answer), item)))


def _options_text(item: TimedItem) -> str:
    return _("to be judged") if item.options is None and item.steps == 1 else str(item.options or "–")


def _key_text(item: TimedItem) -> str:
    if item.key is None:
        return _("scored {points}").format(points="/".join(f"{point:g}" for point in item.points))
    return item.key or "⚠ " + _("not set")
