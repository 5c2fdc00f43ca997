import math

from counter import Refusal


def echo(value): return value
def negate(value): return not value
def add(a, b): return a + b
def half(value): return value / 2
def successor(value): return value + 1
def specials(): return [math.nan, math.inf, -math.inf]
def first_letter(text): return text[0]
def is_vowel(letter): return letter in "aeiou"
def nothing(): pass
def grid(): return [[1, 2], [3]]
def words(): return ("a", "b")
def ages(): return {"a": 1, "b": 2}
def primes(): return {2, 3, 5}
def sort_in_place(numbers): numbers.sort()
def mark_corner(grid): grid[0][0] = 9
def append(words, word): words.append(word)
def put(mapping, key, value): mapping[key] = value
def include(items, value): items.add(value)
def foreign(): return object()
def zeros(count): return [0] * count


BLACK = "Black"


def is_literal(text): return text is BLACK


def append_then_throw(words):
    words.append("late")
    raise Refusal("no")


def nested(depth):
    value = 0
    for _ in range(depth):
        value = [value]
    return value


def cyclic():
    items = []
    items.append(items)
    return items


async def eventually(value):
    import asyncio
    await asyncio.sleep(0.001)
    if value < 0:
        raise Refusal("negative")
    return value


async def fail_unseen():
    import asyncio
    asyncio.create_task(eventually(-1))
    await asyncio.sleep(0.03)
