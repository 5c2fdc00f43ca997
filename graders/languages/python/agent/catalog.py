"""Finds classes and programs by name, loading only the file that holds them."""

from __future__ import annotations

from .faults import not_found
from .importer import importer
from .names import loosely, snake_case
from .sources import SOURCES, Source
from .unavailable import require

# Where each class that was asked for is, and its dotted name there.
_homes: dict[str, tuple[Source, str]] = {}


def has_class(name: str) -> bool:
    return bool(_files_named(name) or _declarations(name))


def has_program(name: str) -> bool:
    return any(source.is_program for source in _programs(name)[:1])


def find_class(name: str) -> object:
    """The class, or else the module of that name, whose functions are its static methods."""
    if name not in _homes:
        _homes[name] = _home_of(name)
    source, declared_as = _homes[name]
    module = importer.load(source.place)
    found: object = module
    for step in declared_as.split("."):
        found = require(getattr(found, step, None))
    if isinstance(found, type) or (found is not None and declared_as in source.classes):
        return found
    if source in _files_named(name):
        return module
    raise missing_class(name)


def find_program(name: str) -> Source:
    if programs := _programs(name):
        return programs[0]
    wanted = name if name.endswith(".py") else f"{snake_case(name)}.py"
    files = [source.shown_as for source in _sources()]
    raise not_found(f"The program {wanted} was not found.", wanted, files)


def missing_class(name: str) -> BaseException:
    classes = [c for source in _sources() for c in source.simple_classes]
    others = [other for other in classes if other != name]
    return not_found(f"The class {name} was not found.", name, others)


def _home_of(name: str) -> tuple[Source, str]:
    named = _files_named(name)
    declarations = _declarations(name)
    for source, declared_as in declarations:
        if source in named:
            return source, declared_as
    # A leftover copy of the class must not stand in for the file that the exercise asks for.
    expected = [item for item in declarations if item[0].expected]
    if named and named[0].expected and not expected:
        return named[0], name
    candidates = expected or declarations
    if len(candidates) == 1:
        return candidates[0]
    if named:
        return named[0], name
    if not candidates:
        raise missing_class(name)
    files = " and ".join(source.shown_as for source, _ in candidates)
    raise not_found(f"There is a class {name} in each of {files}. Keep only one.", name, [])


def _declarations(name: str) -> list[tuple[Source, str]]:
    everything = [(source, c) for source in _sources() for c in source.classes]
    return [item for item in everything if item[1] == name] or [
        item for item in everything if item[1].rpartition(".")[2].lstrip("_") == name
    ]


def _files_named(name: str) -> list[Source]:
    wanted = tuple(loosely(part) for part in name.replace("/", ".").split("."))
    return [
        source
        for source in _sources()
        if tuple(map(loosely, source.place[-len(wanted) :])) == wanted
    ]


def _programs(name: str) -> list[Source]:
    return (
        [source for source in _sources() if source.path == name]
        or _files_named(f"{name}.__main__")
        or _files_named(name.removesuffix(".py"))
        or [source for source in _sources() if name in source.classes]
    )


def _sources() -> list[Source]:
    return sorted(SOURCES.values(), key=lambda source: (not source.expected, len(source.place)))
