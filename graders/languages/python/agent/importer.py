"""Makes modules from the submission's cached code, anew after each reset."""

from __future__ import annotations

import builtins
import os
import sys

from .conversation import Unwind
from .faults import Fault, not_compiled
from .names import loosely

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, Callable, NoReturn

    from .conversation import Conversation
    from .faults import Reporter
    from .sources import Layout, Place, Source

_Module = type(sys)
_Spec: Any = type(sys.__spec__)
_import_library = builtins.__import__
_print = print


class _Loader:
    """Marks a module as the student's, and lets `traceback`, `doctest` and `runpy` read it."""

    def __init__(self, source: Source | None) -> None:
        self.source = source

    def get_source(self, _name: str) -> str | None:
        return self.source.text if self.source else None

    def get_code(self, _name: str) -> CodeType | None:
        return self.source.code[0] if self.source and self.source.code else None


class Importer:
    def __init__(self, layout: Layout, conversation: Conversation, reporter: Reporter) -> None:
        self._layout = layout
        self._conversation = conversation
        self._reporter = reporter
        self._folder = os.getcwd()
        self._modules: dict[Place, ModuleType] = {}
        self.on_library_import: Callable[[str], None] = lambda _name: None
        self.execute_suite: Callable[[Source, dict[str, Any]], None] = lambda _source, _scope: None
        # How many files are being loaded, one within another.
        self.depth = 0
        # Whether a broken file raises a Fault, where it would otherwise settle the request. A suite
        # goes on without it, for the sake of the tests that do not use it.
        self._is_forgiving = layout.has_suite
        # The compiler writes the last two names into the student's code.
        vars(builtins).update(
            __import__=self._import, __katabook_broken__=self._broken, __katabook_unwind__=Unwind
        )
        sys.meta_path.append(self)
        self.forget()

    def load(self, place: Place, *, whole: bool = False) -> ModuleType:
        """`whole` keeps the statements that an import usually leaves out."""
        source = self._layout.files.get(place)
        place = source.place if source else place
        if place not in self._modules:
            self._load_package(place[:-1])
        if place in self._modules:
            return self._modules[place]
        module = self.create(self._name_of(place), source)
        self._modules[place] = module
        try:
            if source:
                self._fill(module, source, whole)
        except BaseException:
            del self._modules[place]
            sys.modules.pop(module.__name__, None)
            raise
        return module

    def code_of(self, source: Source) -> tuple[CodeType, list[CodeType]]:
        return source.code or self._broken(source.path, 0)

    def create(self, name: str, source: Source | None) -> ModuleType:
        module = _Module(name)
        loader = _Loader(source)
        is_package = source is None or source.is_package
        vars(module).update(__loader__=loader, __builtins__=builtins)
        if name != "__main__":
            module.__spec__ = _Spec(name, loader, is_package=is_package)
            module.__package__ = name if is_package else name.rpartition(".")[0]
        if is_package:
            module.__path__ = []
        if source:
            module.__file__ = os.path.join(self._folder, *source.path.split("/"))
            _make_folder(os.path.dirname(module.__file__))
        sys.modules[name] = module
        return module

    def forget(self) -> None:
        modules = list(self._modules.values())
        self._modules.clear()
        for name, module in list(sys.modules.items()):
            if is_students(module):
                modules.append(sys.modules.pop(name))
        sys.modules["__main__"] = _Module("__main__")
        # A library's cache may hold on to a class, and through it to all of its module's data.
        for module in modules:
            vars(module).clear()

    def _name_of(self, place: Place) -> str:
        # The library must go on finding its own `random` or `json` in sys.modules.
        name = ".".join(place)
        is_free = place and place[0] != "__main__" and not self._layout.is_library(place[0])
        return name if is_free else f"_student_{name}"

    def _load_package(self, place: Place) -> None:
        """It comes first, as in Python, but its failure counts only for a file that imports it."""
        if not place or place in self._modules or place not in self._layout.files:
            return
        was_forgiving, self._is_forgiving = self._is_forgiving, True
        try:
            self.load(place)
        except BaseException:
            if self._conversation.answered:
                raise
        finally:
            self._is_forgiving = was_forgiving

    def _fill(self, module: ModuleType, source: Source, whole: bool) -> None:
        self.depth += 1
        try:
            program, statements = self.code_of(source)
            if source.is_suite:
                self.execute_suite(source, vars(module))
            elif whole:
                exec(program, vars(module))
            else:
                self._execute(source, statements, vars(module))
        finally:
            self.depth -= 1

    def _is_watched(self) -> bool:
        """Whether a running test captures what is printed, so that it imports a file to run it."""
        is_captured = sys.stdout is not sys.__stdout__ or builtins.print is not _print
        return self._layout.has_suite and not self.depth and is_captured

    def _execute(self, source: Source, statements: list[CodeType], scope: dict[str, Any]) -> None:
        output = self._conversation.output
        abandoned: set[str] = set()
        output.flush()
        output.imports_under_way += 1
        try:
            for statement in statements:
                try:
                    exec(statement, scope)
                except BaseException as error:
                    if self._conversation.answered:
                        raise
                    if not isinstance(error, SystemExit) and not _misses(error, abandoned):
                        self._reporter.blame_import(error, source)
                        raise
                    abandoned.update(statement.co_names)
        finally:
            output.flush()
            output.imports_under_way -= 1

    def _broken(self, path: str, index: int) -> NoReturn:
        source = next(source for source in self._layout.sources if source.path == path)
        if self._is_forgiving and self.depth:
            raise Fault(**not_compiled(source, index))
        self._conversation.interrupt({"fault": not_compiled(source, index)})

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        loader = globals.get("__loader__") if isinstance(globals, dict) else None
        # C code imports with its caller's globals and a list; a statement never passes a list.
        if not isinstance(loader, _Loader) or not loader.source or fromlist == []:
            return _import_library(name, globals, locals, fromlist, level)

        parts = tuple(name.split(".")) if name else ()
        wanted = tuple(fromlist or ())
        if level:
            steps = self._layout.relative(parts, level, loader.source)
        else:
            steps = self._layout.absolute(parts, wanted, loader.source)
        if steps:
            whole = loader.source.is_suite and not wanted and self._is_watched()
            module = self._import_steps(steps, parts, wanted, whole)
            if wanted and parts and (loader.source.from_course or loader.source.is_suite):
                _bridge_styles(module, parts[-1], wanted)
            return module
        if level or not (self._layout.is_library(parts[0]) or name in sys.modules):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

        module = _import_library(name, None, None, wanted, 0)
        self.on_library_import(parts[0])
        self.on_library_import(name)
        return module

    def _import_steps(
        self, steps: list[Place], parts: Place, wanted: Place, whole: bool
    ) -> ModuleType:
        modules = [self.load(steps[0], whole=whole)]
        for place, part in zip(steps[1:], parts[len(parts) - len(steps) + 1 :]):
            modules.append(self.load(place, whole=whole))
            vars(modules[-2]).setdefault(part, modules[-1])
        last = modules[-1]
        for item in getattr(last, "__all__", ()) if wanted == ("*",) else wanted:
            if item not in vars(last) and (*steps[-1], item) in self._layout:
                setattr(last, item, self.load((*steps[-1], item)))
        return last if wanted else modules[0]

    # `importlib`, `pickle` and `runpy` come by way of sys.meta_path, which calls these.

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> Any:
        steps = self._layout.absolute(tuple(name.split(".")), (), None)
        return _Spec(name, self, loader_state=steps[-1]) if steps else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, placeholder: Any) -> None:
        spec = placeholder.__spec__
        source = self._layout.files.get(spec.loader_state)
        if source and placeholder in self._modules.values():
            # It is being reloaded, and importlib has just taken its mark away.
            placeholder.__loader__ = _Loader(source)
            self._fill(placeholder, source, self._is_watched())
        else:
            sys.modules[spec.name] = self.load(spec.loader_state, whole=self._is_watched())

    def get_code(self, name: str) -> CodeType | None:
        source = self._layout.files.get(self.find_spec(name).loader_state)
        return self.code_of(source)[0] if source else None


def is_students(module: object) -> bool:
    return isinstance(module, _Module) and isinstance(vars(module).get("__loader__"), _Loader)


def _make_folder(path: str) -> None:
    """A data file's path may lead through the module's own folder: `shop/../stock.csv`."""
    try:
        os.makedirs(path, exist_ok=True)
    except OSError:
        return


def _bridge_styles(module: ModuleType, name: str, wanted: Place) -> None:
    """The course's code may import a class of static methods that is a module, or the reverse."""
    scope = vars(module)
    namesakes = [value for key, value in scope.items() if loosely(key) == loosely(name)]
    kind = next((value for value in namesakes if isinstance(value, type)), None)
    for item in wanted:
        if item in scope:
            continue
        if kind and hasattr(kind, item):
            scope[item] = getattr(kind, item)
        elif not kind and item[0].isupper() and loosely(item) == loosely(name):
            scope[item] = module


def _misses(error: BaseException, names: set[str]) -> bool:
    """Whether a statement failed only for want of what an abandoned one would have defined."""
    return isinstance(error, NameError) and any(f"name '{name}'" in str(error) for name in names)
