import os
import sys


def say(text):
    print(text)
    return 1


def say_part(text): print(text, end="")
def complain(text): print(text, file=sys.stderr)
def say_raw(text): os.write(1, f"{text}\n".encode())
def say_odd_bytes(): sys.stdout.buffer.write(b"a\xff\0b\n")
def read_or_end(): return sys.stdin.readline().strip() or "the end"
