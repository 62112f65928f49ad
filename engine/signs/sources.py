"""Finding every source of signs, so that a new one needs only its file."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

import engine.signs
from engine.base.progress import Progress, part, unwatched
from engine.mapping.mapping import Mapping
from engine.signs.sign import Respondents, Sign
from engine.tables.table import Table


@cache
def functions_named(name: str, package: ModuleType) -> list[Callable[..., Any]]:
    """From each module of the package that has one."""
    names = sorted(found.name for found in pkgutil.iter_modules(package.__path__))
    modules = [importlib.import_module(f"{package.__name__}.{each}") for each in names]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def signs_of_records(table: Table, mapping: Mapping) -> dict[str, Sign]:
    sources = functions_named("record_signs", engine.signs)
    return {sign.key: sign for source in sources for sign in source(table, mapping)}


def signs_of_respondents(respondents: Respondents, progress: Progress = unwatched) -> dict[str, Sign]:
    if not len(respondents.records):
        return {}
    sources = functions_named("respondent_signs", engine.signs)
    steps = [part(progress, done / len(sources), (done + 1) / len(sources)) for done in range(len(sources))]
    return {sign.key: sign for source, step in zip(sources, steps, strict=True) for sign in source(respondents, step)}
