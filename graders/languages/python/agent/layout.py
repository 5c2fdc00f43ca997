"""Which of the submission's files an import means, where Python alone would not find it."""

from __future__ import annotations

import sys

from .names import loosely
from .sources import SOURCES, Place, Source, place_of

# Python has loaded these before it runs a program, so no file can take their place.
_UNSHADOWED = {
    *("__main__", "abc", "codecs", "encodings", "genericpath", "io", "os", "site", "stat"),
    *("ntpath", "posixpath", "zipimport", *sys.builtin_module_names),
}
_FRAMEWORKS = ("pytest", "_pytest", "unittest")


class Layout:
    """A file answers to the path that the exercise gives it, and to the one it came with."""

    def __init__(self) -> None:
        sources = SOURCES.values()
        self.files = {place_of(source.shown_as): source for source in sources}
        for source in sorted(sources, key=lambda source: source.from_course):
            self.files[source.place] = source
        self.folders = {place[:end] for place in self.files for end in range(len(place))}
        self.has_suite = any(source.is_suite for source in sources)
        self._library_path = sys.path[:]
        self._library_names: dict[str, bool] = {}
        # Looked up once here, and not in each fork.
        for place in self.files:
            self.is_library(place[0])

    def __contains__(self, place: Place) -> bool:
        return place in self.files or place in self.folders

    def is_library(self, name: str) -> bool:
        if name not in self._library_names:
            finder = sys.modules["_frozen_importlib_external"].PathFinder
            self._library_names[name] = (
                name in _UNSHADOWED or finder.find_spec(name, self._library_path) is not None
            )
        return self._library_names[name]

    def can_hide(self, name: str) -> bool:
        """Whether a file of this name is what every `import` of it gets, the library's own too."""
        return not self.has_suite and name not in _UNSHADOWED

    def module_name(self, place: Place) -> str:
        is_free = place and (
            not self.is_library(place[0]) or (place[:1] in self.files and self.can_hide(place[0]))
        )
        return ("" if is_free else "_student_") + ".".join(place)

    def preferred(self, name: Place, importer: Source, is_entry: bool) -> list[Place] | None:
        """A file that comes before whatever sys.path holds, as the place of each step of its name.

        That is a test file, a file that hides a library under a suite, or the neighbour of an entry
        file: Python would have put that one's folder on sys.path.
        """
        steps = self._beside(name, [*(_homes(importer)[:1] if is_entry else []), ()])
        if not steps:
            return None
        if self.has_suite and self.is_library(name[0]):
            return steps if self._may_hide(steps[0], importer) else None
        return steps if len(steps[0]) > 1 or self.files[steps[0]].is_suite else None

    def absolute(self, name: Place, wanted: Place, importer: Source | None) -> list[Place] | None:
        """The place of each step of a dotted name. `wanted` is what follows `from ... import`."""
        if self.is_library(name[0]) and not (self.can_hide(name[0]) and name[:1] in self.files):
            return None
        folders = [home[:end] for home in _homes(importer) for end in range(len(home), -1, -1)]
        for folder in (*folders, ()):
            if folder + name in self:
                return _steps(folder, name)
        steps = self._anywhere(name) or self._flattened(name, wanted)
        return steps or (self._by_class(name) if importer and importer.from_course else None)

    def relative(self, name: Place, level: int, importer: Source) -> list[Place] | None:
        for home in reversed(_homes(importer)):
            folder = home[: max(0, len(home) - level + 1)]
            if folder + name in self:
                return [folder, *_steps(folder, name)]
        return (self._anywhere(name) or self._flattened(name, ())) if name else [()]

    def _beside(self, name: Place, folders: list[Place]) -> list[Place] | None:
        """As in Python, a file beside a program hides a library module; one in a package cannot."""
        if name[0] in _UNSHADOWED:
            return None
        for folder in folders:
            in_package = folder != () and folder in self.files
            if not in_package and folder + name[:1] in self.files and folder + name in self:
                return _steps(folder, name)
        return None

    def _may_hide(self, place: Place, importer: Source) -> bool:
        """For tests, only a file that the exercise names hides a library, and none a framework."""
        if not importer.is_suite and not importer.from_course:
            return True
        return place[-1] not in _FRAMEWORKS and self.files[place].expected

    def _anywhere(self, name: Place) -> list[Place] | None:
        """For code that relied on an IDE's source folders, or that edits `sys.path`."""
        places = sorted(p for p in (*self.files, *self.folders) if p[-len(name) :] == name)
        if len({self.files.get(place, place) for place in places}) != 1:
            return None
        return _steps(places[0][: -len(name)], name)

    def _flattened(self, name: Place, wanted: Place) -> list[Place] | None:
        """Folders that were lost on the way here stand for the top of the submission."""
        lost: list[Place] = []
        for start in range(1, len(name)):
            lost.append(())
            if name[start:] in self.files:
                return lost + _steps((), name[start:])
        if wanted and all((item,) in self.files for item in wanted):
            return [*lost, ()]
        return None

    def _by_class(self, name: Place) -> list[Place] | None:
        """The course's code asks for player.py, and the student put Player in another file."""
        wanted = loosely(name[-1])
        homes = [s for s in SOURCES.values() if wanted in map(loosely, s.classes)]
        homes = [source for source in homes if source.expected] or homes
        if len(homes) != 1:
            return None
        return [*(() for _ in name[1:]), homes[0].place]


def _homes(source: Source | None) -> list[Place]:
    paths = (source.path, source.shown_as) if source else ()
    return [tuple(path.split("/")[:-1]) for path in paths]


def _steps(folder: Place, name: Place) -> list[Place]:
    return [folder + name[:end] for end in range(1, len(name) + 1)]
