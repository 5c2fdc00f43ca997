import builtins
import decimal
import io
import os
import sys


def describe():
    mood = os.environ.get("MOOD") or getattr(builtins, "mood", "calm")
    return f"{mood} {decimal.Decimal(3) / 2}"


def disturb():
    os.environ["MOOD"] = builtins.mood = "wild"
    decimal.getcontext().prec = 1
    sys.setrecursionlimit(500)


def replace_output(): sys.stdout = io.StringIO()
def close_output(): sys.stdout.close()
def replace_input(): sys.stdin = io.StringIO("stale\n")
