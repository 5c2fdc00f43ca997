"""The submission's files, and which of them an `import` means."""

from __future__ import annotations

import marshal
import sys

from .names import loosely

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    # A module's or a folder's place in the submission, such as ("models", "person").
    Place = tuple[str, ...]

# Python has loaded these before it runs a program, so no file can take their place.
_UNSHADOWED = {"abc", "codecs", "encodings", "io", "os", "site", "stat", *sys.builtin_module_names}
_FRAMEWORKS = ("pytest", "_pytest", "unittest")


class Source:
    def __init__(self, data: dict[str, Any]) -> None:
        self.path: str = data["path"]
        self.shown_as: str = data["shownAs"]
        self.text: str = data["text"]
        self.from_course: bool = data["fromCourse"]
        self.expected: bool = data["expected"]
        self.is_suite: bool = data.get("isSuite", False)
        # With stubs for its broken functions. None unless it is a suite that compiles.
        self.suite_text: str | None = data.get("suiteText")
        self.is_program: bool = data.get("isProgram", True)
        self.classes: list[str] = data["classes"]
        self.errors: list[dict[str, Any]] = data["errors"]
        self.place = _place_of(self.path)
        self.is_package = self.path.rpartition("/")[2] == "__init__.py"
        # The whole file as a program, and one piece for each statement that a library keeps.
        self.code: tuple[CodeType, list[CodeType]] | None = (
            marshal.loads(bytes.fromhex(data["code"])) if "code" in data else None
        )


class Layout:
    """A file answers to the path that the exercise gives it, and to the one it came with."""

    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.files = {_place_of(source.shown_as): source for source in sources}
        self.files.update({source.place: source for source in sources})
        self.folders = {place[:end] for place in self.files for end in range(len(place))}
        self.has_suite = any(source.is_suite for source in sources)
        self._library_path = sys.path[:]
        self._library_names: dict[str, bool] = {}

    def __contains__(self, place: Place) -> bool:
        return place in self.files or place in self.folders

    def is_library(self, name: str) -> bool:
        if name not in self._library_names:
            finder = sys.modules["_frozen_importlib_external"].PathFinder
            self._library_names[name] = (
                name in _UNSHADOWED or finder.find_spec(name, self._library_path) is not None
            )
        return self._library_names[name]

    def absolute(self, name: Place, wanted: Place, importer: Source | None) -> list[Place] | None:
        """The place of each step of a dotted name. `wanted` is what follows `from ... import`."""
        folders = [home[:end] for home in _homes(importer) for end in range(len(home), -1, -1)]
        if self.is_library(name[0]):
            steps = self._shadowing(name, [*_homes(importer), ()])
            return steps if not steps or self._may_shadow(steps[0], importer) else None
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

    def _shadowing(self, name: Place, folders: list[Place]) -> list[Place] | None:
        """As in Python, a file beside a program hides a library module; one in a package cannot."""
        if name[0] in _UNSHADOWED:
            return None
        for folder in folders:
            in_package = folder != () and folder in self.files
            if not in_package and folder + name[:1] in self.files and folder + name in self:
                return _steps(folder, name)
        return None

    def _may_shadow(self, place: Place, importer: Source | None) -> bool:
        """For tests, only a file that the exercise names hides a library, and none a framework."""
        if not self.has_suite or (importer and not importer.is_suite and not importer.from_course):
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
        homes = [s for s in self.sources if wanted in map(loosely, s.classes)]
        homes = [source for source in homes if source.expected] or homes
        if len(homes) != 1:
            return None
        return [*(() for _ in name[1:]), homes[0].place]


def _place_of(path: str) -> Place:
    place = tuple(path.rpartition(".")[0].split("/"))
    return place[:-1] if place[-1] == "__init__" and len(place) > 1 else place


def _homes(source: Source | None) -> list[Place]:
    paths = (source.path, source.shown_as) if source else ()
    return [tuple(path.split("/")[:-1]) for path in paths]


def _steps(folder: Place, name: Place) -> list[Place]:
    return [folder + name[:end] for end in range(1, len(name) + 1)]
