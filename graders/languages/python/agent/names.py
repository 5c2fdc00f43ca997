"""How a name in an exercise is spelled in Python."""

from __future__ import annotations

_public: dict[str, list[str]] = {}


def snake_case(name: str) -> str:
    """`isValidMove` gives `is_valid_move`, and `parseHTMLText` gives `parse_html_text`."""
    letters = []
    for index, letter in enumerate(name):
        before, after = name[index - 1 : index], name[index + 1 : index + 2]
        starts_word = before.islower() or before.isdigit() or (before.isupper() and after.islower())
        letters.append(f"_{letter}" if letter.isupper() and starts_word else letter)
    return "".join(letters).lower()


def conventional(name: str) -> str:
    return name if name.isupper() else snake_case(name)


def public_spellings(name: str) -> list[str]:
    if name not in _public:
        snake = conventional(name)
        # `to_base_2` is as usual as `to_base2`, and `from_` is how Python spells a reserved word.
        stem = snake.rstrip("0123456789")
        apart = f"{stem}_{snake[len(stem) :]}"
        _public[name] = list(dict.fromkeys((name, snake, apart)))
    return _public[name]


def hidden_spellings(name: str, classes: tuple[type, ...]) -> list[str]:
    prefixes = ["_", "__", *(f"_{kind.__name__.lstrip('_')}__" for kind in classes)]
    return [prefix + plain for prefix in prefixes for plain in (name, conventional(name))]


def loosely(name: str) -> str:
    """The same for `MindGame` and `mind_game`."""
    return name.replace("_", "").replace("-", "").lower()
