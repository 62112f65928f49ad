"""Each item's columns, number of options and key."""

from collections.abc import Callable
from dataclasses import replace

from engine.base.language import _, listed, shortened
from engine.mapping.long_format import unique_headings
from engine.timed.layout import TimedItem
from engine.timed.pairing import item_for
from engine.timed.responses import choices_in
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, named, panel, row, text_box
from gui.widgets.table import TableColumn, TableView
from gui.wizard.step import Step
from gui.wizard.timed.draft import TimedDraft


class ItemsStep(Step):
    def __init__(self, draft: TimedDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Items"), draft

    def build(self) -> None:
        self._columns = dict(zip(unique_headings(self._draft.wide.names), self._draft.wide.columns, strict=True))
        headings = [(name, shortened(name)) for name in self._columns]
        self.table = TableView(_("Items"))
        counts = [(0, _("None: a constructed response")), *((count, str(count)) for count in range(2, 21))]
        self.options = Chooser(
            _("Options"), counts, lambda count: self._change(lambda item: replace(item, options=count))
        )
        self.time = Chooser(_("Time"), headings, lambda name: self._change(lambda item: replace(item, time=name)))
        self.key = text_box(
            _("Right answer"), lambda key: self._change(lambda item: replace(item, key=key or self._fresh(item).key))
        )
        self.popular_button = button(
            _("Take the commonest answers as right"),
            self._key_by_popularity,
            help=_("Only a start: on a hard item most people are wrong."),
        )
        self.remove_button = button(_("Remove from the test"), lambda: self._change(lambda _item: None))
        self._name = label(look="heading")
        self._editor = panel(
            column(
                self._name, form(self.options, self.time, self.key), self.popular_button, self.remove_button, STRETCH
            ),
            "card",
        )
        self._editor.setFixedWidth(360)
        self.new_answer, self.new_time = Chooser(_("Answer"), headings), Chooser(_("Time"), headings)
        self.add_button = button(_("Add item"), self._add)
        adding = row((named(self.new_answer), 1), (named(self.new_time), 1), self.add_button)
        hint = label(
            _("A scored file does not show how many options an item had. Heed assumes 4: select items to change that."),
            "muted",
        )
        self.setLayout(column(hint, (row((column((self.table, 1), adding), 1), self._editor), 1)))
        self.table.selected_changed.connect(self._show_selected)

    def doubtful(self) -> bool:
        items = self._draft.mapping.items
        return not items or any(item.key == "" for item in items)

    def _item(self, index: int) -> TimedItem:
        return self._draft.mapping.items[index]

    def _fresh(self, item: TimedItem) -> TimedItem:
        return item_for(item.answer, item.time, self._columns[item.answer])

    def refresh(self) -> None:
        if len(self.table.rows) != len(self._draft.mapping.items) or not self.table.columns:
            keys = {None: _("already scored"), "": "⚠ " + _("not set")}
            columns = [
                TableColumn(_("Answer"), lambda index: self._item(index).answer),
                TableColumn(_("Time"), lambda index: self._item(index).time),
                TableColumn(_("Options"), lambda index: str(self._item(index).options or "–"), numeric=True),
                TableColumn(
                    _("Right answer"),
                    lambda index: keys.get(key := self._item(index).key, key or ""),
                    alert=lambda index: self._item(index).key == "",
                ),
                TableColumn(
                    _("Commonest cells"),
                    lambda index: ", ".join(choices_in(self._columns[self._item(index).answer]).values()),
                    width=-1,
                ),
            ]
            self.table.fill(columns, len(self._draft.mapping.items))
            self.table.selectAll()
        self.table.viewport().update()
        self._show_selected()

    def _show_selected(self) -> None:
        items = [self._item(index) for index in self.table.selected()]
        self._editor.setEnabled(bool(items))
        self._name.setText(listed([item.answer for item in items], 2))
        self.options.show_value(items[0].options if len({item.options for item in items}) == 1 else None)
        self.time.show_value(items[0].time if len(items) == 1 else None)
        self.time.setEnabled(len(items) == 1)
        self.key.setText(items[0].key or "" if len({item.key for item in items}) == 1 else "")
        self.popular_button.setVisible(any(item.key == "" for item in items))

    def _change(self, change: Callable[[TimedItem], TimedItem | None]) -> None:
        selected = set(self.table.selected())
        items = tuple(
            filter(
                None,
                (change(item) if index in selected else item for index, item in enumerate(self._draft.mapping.items)),
            )
        )
        if len(items) != len(self.table.rows):
            self.table.fill([], 0)
        self.edit(lambda old: replace(old, items=items))

    def _key_by_popularity(self) -> None:
        self._change(
            lambda item: (
                replace(item, key=next(iter(choices_in(self._columns[item.answer]).values()), ""))
                if item.key == ""
                else item
            )
        )

    def _add(self) -> None:
        item = self._fresh(TimedItem(self.new_answer.value, self.new_time.value))
        self.edit(lambda old: replace(old, items=(*(each for each in old.items if each.answer != item.answer), item)))
