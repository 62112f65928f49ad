"""What each column is used for."""

from dataclasses import replace

from engine.base.language import _, listed, shortened
from engine.mapping import editing
from engine.mapping.cells import key_of
from engine.mapping.checks import answers_to_tick
from engine.mapping.mapping import Role, Unit
from engine.reports.mapping import doubt_text
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, panel, row, show_lines
from gui.widgets.table import TableColumn, TableView
from gui.widgets.ticked_list import TickedList
from gui.wizard.step import Step, unit_names
from gui.wizard.survey.draft import SurveyDraft

_NEW_GRID = -1


def role_names() -> dict[Role, str]:
    return {
        Role.OTHER: _("Not used"),
        Role.ITEM: _("Rating item"),
        Role.CHECK: _("Attention check"),
        Role.ID: _("Respondent id"),
        Role.OCCASION: _("Wave or event"),
        Role.DURATION: _("Total time"),
        Role.START: _("Start time"),
        Role.END: _("End time"),
        Role.PAGE_TIME: _("Page time"),
        Role.DEVICE: _("Device"),
        Role.DISPLAY_ORDER: _("Display order"),
        Role.TEXT: _("Open text"),
        Role.PROMPT: _("Question that the text answers"),
        Role.PANEL_ID: _("Panel id"),
        Role.ADDRESS: _("IP address"),
        Role.PLATFORM_SCORE: _("Platform's bot or duplicate score"),
        Role.CLICKS: _("Clicks on a page"),
        Role.LABEL: _("Label for training"),
    }


class ColumnsStep(Step):
    def __init__(self, draft: SurveyDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Columns"), draft

    def build(self) -> None:
        self.table = TableView(_("Columns"))
        self.role = Chooser(_("Use as"), role_names().items(), self._set_role)
        self.grid = Chooser(_("Grid"), chosen=self._set_grid)
        self.unit = Chooser(_("Unit"), unit_names().items(), self._set_unit)
        self.right = TickedList(_("Right answers"))
        self.right.edited.connect(self._set_right)
        self._name, self._wording, self._doubt = label(look="heading"), label(look="muted"), label(look="notice")
        self._right_title = label(_("Tick the answers that pass:"))
        self.accept_button = button(_("This is right"), self._accept)
        self._form = form(self.role, self.grid, self.unit)
        editor = panel(
            column(
                self._name,
                self._wording,
                self._doubt,
                self.accept_button,
                self._form,
                self._right_title,
                (self.right, 20),
                STRETCH,
            ),
            "card",
        )
        editor.setFixedWidth(330)
        hint = label(
            _("Select one or more columns to change their use. Columns that are not used are still exported."), "muted"
        )
        self.setLayout(column(hint, (row((self.table, 1), editor), 1)))
        self.table.selected_changed.connect(self._show_selected)

    def doubtful(self) -> bool:
        return any(map(self._is_doubtful, range(len(self._draft.mapping.fields))))

    def _is_doubtful(self, position: int) -> bool:
        mapping = self._draft.mapping
        field = mapping.fields[position]
        return bool(field.doubt) and not (field.role == Role.CHECK and mapping.checks_confirmed)

    def refresh(self) -> None:
        if not self.table.columns:
            names, sample = self._draft.table.names, self._draft.sample
            columns = [
                TableColumn(_("Column"), names.__getitem__, width=24),
                TableColumn(_("Used as"), self._use, width=32, alert=self._is_doubtful),
                TableColumn(
                    _("Commonest cells"),
                    lambda position: ", ".join(t[:30] for t in sample[position].used(7) if t.strip()),
                    width=-1,
                ),
            ]
            self.table.fill(columns, len(names))
            doubted = filter(self._is_doubtful, range(len(names)))
            self.table.select(next(doubted, self._draft.mapping.column(Role.ITEM) or 0))
        self.table.viewport().update()
        self._show_selected()

    def _use(self, position: int) -> str:
        mapping = self._draft.mapping
        field, name = mapping.fields[position], role_names()[mapping.fields[position].role]
        if field.role == Role.ITEM:
            name += f": {mapping.grid_of(position).name}"
        elif field.right:
            name += f": {', '.join(field.right)}"
        if self._is_doubtful(position):
            return f"⚠ {name}"
        return "–" if field.role == Role.OTHER else name

    def _show_selected(self) -> None:
        mapping, selected = self._draft.mapping, self.table.selected()
        fields = [mapping.fields[position] for position in selected]
        one = fields[0] if len(fields) == 1 else None
        roles, grids = {field.role for field in fields}, {field.grid for field in fields}
        role = roles.pop() if len(roles) == 1 else None
        self._name.setText(shortened(one.name, 90) if one else listed([field.name for field in fields], 2))
        show_lines(self._wording, [shortened(one.label, 260)] if one and one.label else [])
        show_lines(self._doubt, [doubt_text(one.doubt)] if one and self._is_doubtful(selected[0]) else [])
        self.accept_button.setVisible(one is not None and self._is_doubtful(selected[0]))
        self.role.show_value(role)
        self.role.setEnabled(bool(fields))
        self.grid.offer(
            [*((number, mapping.grids[number].name) for number in mapping.members()), (_NEW_GRID, _("A new grid"))]
        )
        self.grid.show_value(grids.pop() if len(grids) == 1 else None)
        self.unit.show_value(mapping.duration_unit)
        self._form.setRowVisible(self.grid, role == Role.ITEM)
        self._form.setRowVisible(self.unit, role == Role.DURATION)
        scored = one is not None and role in (Role.CHECK, Role.LABEL)
        self.right.setVisible(scored)
        self._right_title.setVisible(scored)
        if one and scored:
            passing = set(map(key_of, one.right))
            options = answers_to_tick(self._draft.sample[selected[0]], one.right)
            self.right.offer((text, f"{text}  ({count:,})", key_of(text) in passing) for text, count in options.items())

    def _set_role(self, role: Role) -> None:
        self.edit(lambda old: editing.with_role(old, sorted(self.table.selected()), role, self._draft.sample))

    def _set_grid(self, grid: int) -> None:
        selected = sorted(self.table.selected())
        if grid == _NEW_GRID:
            self.edit(lambda old: editing.with_new_grid(old, selected, self._draft.sample))
        else:
            self.edit(lambda old: editing.with_grid_of(old, selected, grid))

    def _set_unit(self, unit: Unit) -> None:
        self.edit(lambda old: replace(editing.without_doubts(old, self.table.selected()), duration_unit=unit))

    def _accept(self) -> None:
        self.edit(lambda old: editing.without_doubts(old, self.table.selected()))

    def _set_right(self) -> None:
        self.edit(lambda old: editing.with_right(old, self.table.selected()[0], tuple(self.right.values())))
