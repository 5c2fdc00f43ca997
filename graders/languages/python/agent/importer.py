"""Python's own import system loads the files in the working folder, with two additions.

A file of the build runs as it was compiled, under the guard. An import that Python cannot resolve
is repaired where the submission's layout shows which file was meant.
"""

from __future__ import annotations

import _frozen_importlib
import _frozen_importlib_external
import builtins
import os
import sys
from types import ModuleType

from .guard import guard
from .hints import Any, Callable
from .layout import Layout
from .names import loosely
from .packages import import_clock
from .sources import FOLDER, SOURCES, Place, Source, source_of

# importlib gives these under public names, but importing it would slow every start.
_bootstrap: Any = _frozen_importlib
_external: Any = _frozen_importlib_external
_Loader = _external.SourceFileLoader
_plain_get_code, _plain_exec_module = _Loader.get_code, _Loader.exec_module
_plain_import = builtins.__import__


class Importer:
    def __init__(self) -> None:
        self._modules: dict[Source, ModuleType] = {}
        # The files whose module got its name from the agent, and not from an import that resolved.
        self._named_here: set[Source] = set()
        self.execute_suite: Callable[[Source, dict[str, Any]], None] = lambda _source, _scope: None

    def install(self, layout: Layout) -> None:
        self._layout = layout
        self._by_file = {os.path.normcase(each.file): each for each in SOURCES.values()}
        _Loader.get_code = lambda loader, name: self._get_code(loader, name)
        _Loader.exec_module = lambda loader, module: self._exec_module(loader, module)
        vars(builtins).update(__import__=self._import)
        sys.meta_path.append(self)
        sys.modules["__main__"] = ModuleType("__main__")
        sys.path_importer_cache.pop(FOLDER, None)
        # Under a suite the folder comes last, so that no file takes a library's place for pytest.
        sys.path.insert(len(sys.path) if layout.has_suite else 0, FOLDER)

    def main_module(self, source: Source) -> ModuleType:
        module = sys.modules["__main__"]
        loader = _Loader("__main__", source.file)
        loader.source = source
        vars(module).update(
            __loader__=loader, __builtins__=builtins, __file__=source.file, __cached__=None
        )
        return module

    def load(self, place: Place) -> ModuleType:
        """The module of a file or folder, whatever name Python would find it by."""
        source = self._layout.files.get(place)
        place = source.place if source else place
        if not source:
            spec = _bootstrap.ModuleSpec(self._layout.module_name(place), None, is_package=True)
            spec.submodule_search_locations.append(os.path.join(FOLDER, *place))
            return sys.modules.setdefault(spec.name, _bootstrap.module_from_spec(spec))
        package = None if self._loaded(source) else self._load_package(place[:-1])
        if module := self._loaded(source):
            return module
        name = self._layout.module_name(place)
        self._named_here.add(source)
        name = f"_student_{name}" if name in sys.modules else name
        loaded: ModuleType = _bootstrap._load(_external.spec_from_file_location(name, source.file))
        if package:
            vars(package).setdefault(place[-1], loaded)
        return loaded

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> Any:
        """The last of sys.meta_path, so that `importlib` and `mock.patch` get repairs too."""
        steps = self._layout.absolute(tuple(name.split(".")), (), None)
        source = self._layout.files.get(steps[-1]) if steps else None
        if not source:
            return None
        self._named_here.add(source)
        return _external.spec_from_file_location(name, source.file)

    def _loaded(self, source: Source) -> ModuleType | None:
        module = self._modules.get(source)
        return module if module and sys.modules.get(module.__name__) is module else None

    def _load_package(self, place: Place) -> ModuleType | None:
        """It comes first, as in Python, but its failure counts only for a file that imports it."""
        source = self._layout.files.get(place)
        if not place or (source and not source.code):
            return None
        try:
            return self.load(place)
        except Exception:
            return None

    def _source_for(self, loader: Any) -> Source | None:
        """None for any other file, and for one that `inputs` or the code itself has replaced."""
        source = self._by_file.get(os.path.normcase(os.path.abspath(loader.path)))
        if source and (source.is_suite or loader.get_data(loader.path) == source.text.encode()):
            loader.source = source
            return source
        return None

    def _get_code(self, loader: Any, name: str) -> Any:
        source = self._source_for(loader)
        if not source:
            return _plain_get_code(loader, name)
        return source.code or guard.fail(source.not_compiled(0))

    def _exec_module(self, loader: Any, module: ModuleType) -> None:
        source = self._source_for(loader)
        if not source:
            import_clock.run(loader.path, lambda: _plain_exec_module(loader, module))
            return
        name, scope, earlier = module.__name__, vars(module), self._loaded(source)
        is_second_name = earlier and earlier is not module and sys.modules.get(name) is module
        if earlier and is_second_name and source in self._named_here:
            sys.modules[name] = earlier
            return
        code = source.code or guard.fail(source.not_compiled(0))
        self._modules[source] = earlier or module
        if source.is_suite:
            guard.run_import(source, scope, lambda: self.execute_suite(source, scope))
        else:
            guard.run_import(source, scope, lambda: exec(code, scope))

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        loader = globals.get("__loader__") if isinstance(globals, dict) else None
        asker: Source | None = getattr(loader, "source", None)
        # C code imports with its caller's globals and a list; a statement never passes a list.
        if not asker or fromlist == []:
            return _plain_import(name, globals, locals, fromlist, level)

        parts = tuple(name.split(".")) if name else ()
        wanted = tuple(fromlist or ())
        layout = self._layout
        steps = None if level else layout.preferred(parts, asker, asker in self._named_here)
        if steps:
            return self._import_steps(steps, parts, wanted, asker)

        def repair() -> list[Place] | None:
            if level:
                return layout.relative(parts, level, asker)
            return layout.absolute(parts, wanted, asker)

        try:
            module = _plain_import(name, globals, locals, fromlist, level)
        except ImportError as error:
            # With a deeper frame, the file was found and it is one of its own imports that failed.
            is_unresolved = not (error.__traceback__ and error.__traceback__.tb_next)
            if not (steps := repair() if is_unresolved else None):
                raise
        else:
            if all(item == "*" or hasattr(module, item) for item in wanted):
                return module
            # A name that the module lacks may be a file that was moved, or be in the other style.
            if not (steps := repair() if source_of(module) or _is_folder(module) else None):
                return module
        return self._import_steps(steps, parts, wanted, asker)

    def _import_steps(
        self, steps: list[Place], parts: Place, wanted: Place, asker: Source
    ) -> ModuleType:
        modules = [self.load(steps[0])]
        for place, part in zip(steps[1:], parts[len(parts) - len(steps) + 1 :]):
            modules.append(self.load(place))
            vars(modules[-2]).setdefault(part, modules[-1])
        last = modules[-1]
        for item in getattr(last, "__all__", ()) if wanted == ("*",) else wanted:
            if item not in vars(last) and (*steps[-1], item) in self._layout:
                setattr(last, item, self.load((*steps[-1], item)))
        if wanted and parts and (asker.from_course or asker.is_suite):
            _bridge_styles(last, parts[-1], wanted)
        return last if wanted else modules[0]


importer = Importer()


def _is_folder(module: ModuleType) -> bool:
    return hasattr(module, "__path__") and not getattr(module, "__file__", None)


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
