"""What a notebook expects to find around it: IPython's shell, `display`, Colab and Otter."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType, SimpleNamespace

from .hints import Any, Callable
from .output import output
from .preload import import_library

_SHOWN_OBJECTS = (
    "Audio Code FileLink HTML IFrame Image JSON Javascript Latex Markdown Math Pretty SVG Video "
    "YouTubeVideo"
)


def _nothing(*_args: object, **_options: object) -> None:
    return None


def display(*values: object, **_options: object) -> None:
    if not output.muted or sys.stdout is not sys.__stdout__:
        for value in values:
            print(repr(value))


class _Shown:
    def __init__(self, data: object = None, *_args: object, **_options: object) -> None:
        self.data = data

    def __repr__(self) -> str:
        return f"<IPython.core.display.{type(self).__name__} object>"


class Shell:
    """What `get_ipython()` gives. A magic that it does not know does nothing."""

    magic = set_next_input = staticmethod(_nothing)

    def __init__(self, scope: dict[str, Any]) -> None:
        self.user_ns = scope

    def system(self, command: str) -> None:
        for line in self.getoutput(command):
            print(line)

    def getoutput(self, command: str) -> list[str]:
        return _shell(self._expand(command))

    def run_line_magic(self, name: str, line: str) -> object:
        argument = self._expand(line).strip()
        path = argument.strip("\"'")
        if name == "cd" and os.path.isdir(path):
            os.chdir(path)
        elif name in ("env", "set_env"):
            key, is_set, value = argument.partition("=" if "=" in argument else " ")
            if not is_set:
                return os.environ.get(key)
            os.environ[key.strip()] = value.strip()
        elif name == "run":
            file = next(word for word in argument.split() if not word.startswith("-"))
            file = file.strip("\"'").removesuffix(".py") + ".py"
            names = import_library("runpy").run_path(file, dict(self.user_ns), "__main__")
            self.user_ns.update({key: names[key] for key in names if not key.startswith("__")})
        return os.getcwd() if name == "pwd" else None

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("bash", "sh"):
            for printed in _shell(body):
                print(printed)
        elif name in ("writefile", "file"):
            flag, _, rest = line.strip().partition(" ")
            appends = flag in ("-a", "--append")
            path = self._expand(rest if appends else line).strip().strip("\"'")
            with open(path, "a" if appends else "w", encoding="utf-8") as file:
                file.write(body)
            import_library("importlib").invalidate_caches()

    def _expand(self, text: str) -> str:
        """Fills in `{name}` and `$name`."""

        def value(match: Any) -> str:
            return str(self.user_ns.get(match[1] or match[2], match[0]))

        expanded: str = import_library("re").sub(r"\$?\{(\w+)\}|\$(\w+)", value, text)
        return expanded


def _shell(command: str) -> list[str]:
    subprocess = import_library("subprocess")
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    try:
        printed: str = subprocess.run(command, shell=True, errors="replace", **streams).stdout
    except FileNotFoundError:
        return []
    return printed.splitlines()


class _Substitutes:
    """Finds the modules that only make sense in front of a person, where they are not installed."""

    def __init__(self, modules: dict[str, dict[str, Any]]) -> None:
        self._modules = modules

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> Any:
        spec: Any = sys.modules["_frozen_importlib"].ModuleSpec
        return spec(name, self, is_package=True) if name in self._modules else None

    def create_module(self, _spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._modules[module.__name__])
        if module.__name__ == "IPython":
            # IPython imports this itself, and notebooks rely on that.
            __import__("IPython.display")


def _front_end() -> dict[str, dict[str, Any]]:
    shown = {name: type(name, (_Shown,), {}) for name in _SHOWN_OBJECTS.split()}
    shown_by = dict.fromkeys(("clear_output", "set_matplotlib_formats", "display_html"), _nothing)
    displays = {**shown, **shown_by, "display": display}
    return {
        # Libraries ask these two whether they are running in a notebook.
        "IPython": {"get_ipython": _nothing, "version_info": (9, 0, 0, "")},
        "IPython.display": displays,
        "IPython.core": {},
        "IPython.core.display": displays,
        "IPython.core.interactiveshell": {"InteractiveShell": SimpleNamespace()},
        "google": {},
        "google.colab": {},
        "google.colab.drive": {"mount": _nothing, "flush_and_unmount": _nothing},
        "google.colab.files": {"upload": lambda *_args: {}, "download": _nothing},
        "google.colab.output": {"clear": _nothing, "enable_custom_widget_manager": _nothing},
    }


def _otter(check: Callable[[str], None]) -> dict[str, dict[str, Any]]:
    class Notebook:
        check_all = export = to_pdf = run_plugin = add_plugin_files = staticmethod(_nothing)

        def __init__(self, *_args: object, **_options: object) -> None:
            pass

        def check(self, question: str, global_env: object = None) -> None:
            check(question)

    return {"otter": {"Notebook": Notebook}}


def install(check: Callable[[str], None]) -> None:
    """`check` is called for Otter's `grader.check`, which must not run the notebook's own tests."""
    vars(builtins).update(display=display)
    finders: list[Any] = sys.meta_path
    finders.insert(0, _Substitutes(_otter(check)))
    finders.append(_Substitutes(_front_end()))
    # Jupyter shows a figure without a word.
    import_library("warnings").filterwarnings("ignore", ".*(is non-interactive|non-GUI backend)")


def end_cell() -> None:
    """Jupyter closes a cell's figures once it has shown them."""
    if close := getattr(sys.modules.get("matplotlib.pyplot"), "close", None):
        close("all")
