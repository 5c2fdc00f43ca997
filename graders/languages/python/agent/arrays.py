"""numpy's and pandas's objects as plain data, and back. See `contents` in the protocol."""

from __future__ import annotations

import sys

from .faults import Fault
from .hints import Any, Callable

_MAKERS = {
    "array": ("numpy", "array"),
    "series": ("pandas", "Series"),
    "frame": ("pandas", "DataFrame"),
}
_SHOWN_AS_TEXT = ("datetime", "decimal", "numpy", "pandas")


def shape_of(value: object) -> str | None:
    if "numpy" not in sys.modules:
        return None
    if _is(value, "pandas", "DataFrame"):
        return "frame"
    if _is(value, "pandas", "Series"):
        return "series"
    is_list = _is(value, "pandas", "Index")
    is_list = is_list or _is(value, "pandas.api.extensions", "ExtensionArray")
    return "array" if is_list or _is(value, "numpy", "ndarray") else None


def scalar_of(value: Any) -> Any:
    """Python's own number, truth value or None for one of theirs, and else the value itself."""
    if "numpy" not in sys.modules:
        return value
    is_single = _is(value, "numpy", "generic") or (
        _is(value, "numpy", "ndarray") and not value.ndim
    )
    if is_single and value.dtype.kind in "biufU":
        return float(value) if value.dtype.kind == "f" else value.item()
    missing = (getattr(sys.modules.get("pandas"), name, None) for name in ("NA", "NaT"))
    return None if any(value is each for each in missing) else value


def contents_of(value: Any, most: int) -> Any:
    if value.size > most:
        raise Fault("limit", f"The value is too large: it has more than {most:,} items.")
    shape = shape_of(value)
    if shape == "array":
        return _items(value)
    if shape == "series":
        columns, cells = ["values"], [_items(value)]
    else:
        columns = _items(value.columns)
        cells = [_items(value.iloc[:, at]) for at in range(len(columns))]
    return [_plain(value.index.name), _items(value.index), columns, cells]


def maker_of(shape: str) -> Callable[[Any], Any] | None:
    if shape not in _MAKERS:
        return None
    package, name = _MAKERS[shape]
    maker: Callable[[Any], Any] = getattr(__import__(package), name)
    return maker


def _is(value: object, module: str, name: str) -> bool:
    # A student's file may have the package's name.
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and issubclass(type(value), kind)


def _items(values: Any) -> Any:
    if _is(values, "numpy", "ndarray"):
        # Finer times than Python has would become integers.
        unit = {"M": "datetime64[us]", "m": "timedelta64[us]"}.get(values.dtype.kind)
        items = (values.astype(unit) if unit else values).tolist()
        return items if values.dtype.kind in "biufU" else _plain(items)
    # pandas has four ways to say that a value is missing.
    items = map(_plain, values.tolist())
    return [None if isinstance(item, float) and item != item else item for item in items]


def _plain(item: Any) -> Any:
    item = scalar_of(item)
    if type(item) in (list, tuple):
        return [_plain(inner) for inner in item]
    if type(item).__module__.partition(".")[0] in _SHOWN_AS_TEXT and not shape_of(item):
        return str(item).removesuffix(" 00:00:00")
    return item
