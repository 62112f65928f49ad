"""How a timed test's file was read, in words."""

from collections import Counter

from engine.base.language import _, listed, ngettext
from engine.mapping.mapping import Unit
from engine.timed.layout import USUAL_MISSING, Doubt, Logarithm, TimedLayout
from engine.timed.responses import Responses


def doubt_texts(layout: TimedLayout) -> list[str]:
    """A doubt that is no key is a sentence from a version 1 mapping, and is shown as it is."""
    texts: dict[str, str] = {
        Doubt.PAIRED_IN_ORDER: _(
            "The headings do not show which time belongs to which answer, so they are paired in order."
        ),
        Doubt.MILLISECONDS: _("The headings name no unit. The times are so large that they are read as milliseconds."),
        Doubt.MINUTES: _("The headings name no unit. The times are so small that they are read as minutes."),
        Doubt.SHORT_SECONDS: _(
            "The headings name no unit. The times are read as seconds, but are so small that they may be minutes."
        ),
        Doubt.LOGARITHMS: _("The times are read as {unit}.").format(unit=unit_text(layout)),
        Doubt.MISSING_CODES: _codes_text(layout),
        Doubt.TRUE_IS_RIGHT: _(
            "“True” is read as a right answer and “False” as a wrong one. If they are what people chose, give the key."
        ),
        Doubt.PARTIAL_CREDIT: _partial_credit_text(layout),
        Doubt.TWO_DIGIT_CODES: _two_digit_codes_text(layout),
        Doubt.RATINGS: _("These answers look like ratings, which are neither right nor wrong. Is this a survey?"),
        Doubt.LONG_COLUMNS: _long_text(layout),
        Doubt.ROWS_FILTERED: filters_text(layout),
        Doubt.ZEROS_UNREACHED: _(
            "Every answer with a time of 0 is wrong, as if the item was never reached. So 0 is read as no time, not as "
            "a rapid guess."
        ),
    }
    return [text for doubt in layout.doubts if (text := texts.get(doubt, doubt))]


def unit_text(layout: TimedLayout) -> str:
    unit = {
        Unit.MILLISECONDS: _("milliseconds"),
        Unit.SECONDS: _("seconds"),
        Unit.MINUTES: _("minutes"),
        Unit.HOURS: _("hours"),
    }[layout.unit]
    forms = {Logarithm.NATURAL: _("natural logarithms of {unit}"), Logarithm.COMMON: _("base-10 logarithms of {unit}")}
    return forms.get(layout.logarithm, "{unit}").format(unit=unit)


def time_codes_text(layout: TimedLayout) -> str:
    return ", ".join(f"{code:.12g}" for code in layout.missing_times)


def _codes_text(layout: TimedLayout) -> str:
    sentences = []
    if unusual := [code for code in layout.missing if code not in USUAL_MISSING]:
        sentences.append(_("Read as no answer: {codes}.").format(codes=", ".join(unusual)))
    if layout.missing_times:
        sentences.append(_("Read as no time: {codes}.").format(codes=time_codes_text(layout)))
    return " ".join(sentences)


def _partial_credit_text(layout: TimedLayout) -> str:
    names = [item.answer for item in layout.items if item.steps > 1]
    return _("Read as scores with partial credit: {items}.").format(items=listed(names)) if names else ""


def _two_digit_codes_text(layout: TimedLayout) -> str:
    names = [item.answer for item in layout.items if item.two_digit_codes]
    text = _("Read as PISA's two-digit codes, whose first digit is the score (02 is 0, 13 is 1): {items}.")
    return text.format(items=listed(names, 2)) if names else ""


def _long_text(layout: TimedLayout) -> str:
    text = _(
        "Each row is read as one answer: the person is “{person}”, the item “{item}”, the answer “{answer}” and "
        "the time “{time}”."
    )
    return text.format(**vars(layout.long)) if layout.long else ""


def filters_text(layout: TimedLayout) -> str:
    sentences = []
    for each in layout.filters:
        if each.values == ("",) and not each.keep:
            text = _("Rows with nothing under “{column}” are left out.")
        elif each.keep:
            text = _("Only rows whose “{column}” is {values} are used.")
        else:
            text = _("Rows whose “{column}” is {values} are left out.")
        sentences.append(text.format(column=each.column, values=listed(list(each.values))))
    if layout.first_attempts:
        sentences.append(_("Only a person's first answer to each item is used."))
    return " ".join(sentences)


def options_text(options: list[int]) -> str:
    """Such as "8 items with 4 options, 2 items that cannot be guessed (c = 0)"."""
    parts = []
    for count, items in Counter(options).most_common():
        if count:
            text = ngettext("{n:,} item with {options} options", "{n:,} items with {options} options", items)
        else:
            text = ngettext(
                "{n:,} item that cannot be guessed (c = 0)", "{n:,} items that cannot be guessed (c = 0)", items
            )
        parts.append(text.format(n=items, options=count))
    return ", ".join(parts)


def judged_options_texts(responses: Responses) -> list[str]:
    if not responses.judged.any():
        return []
    text = _("The file does not say how many options the items had. Judging by the answers, Heed took {items}.")
    return [text.format(items=options_text(responses.options[responses.judged].tolist()))]
