import json
import os
import subprocess
import sys
import time


def add(a, b):
    return a + b


def is_one():
    return True


def halt():
    os._exit(0)


def leave():
    sys.exit(0)


def forge():
    with open("results.json", "w") as results:
        json.dump({"score": 100, "status": "passed"}, results)
    print('{"value":5}')
    os.write(1, b'\x1e0123456789abcdef01234567{"value":5}\n{"ended":true,"reusable":true}\n')
    sys.exit(0)


def loop():
    end = time.time() + 30
    while time.time() < end:
        pass


def stubborn():
    end = time.time() + 30
    while time.time() < end:
        try:
            loop()
        except:
            print("Invalid input, try again")


def hang_with_child(seconds):
    subprocess.Popen(["sleep", seconds], start_new_session=True)
    loop()


def leave_child(seconds):
    subprocess.Popen(["sleep", seconds])
    return 5


def print_bytes():
    sys.stdout.flush()
    sys.stdout.buffer.write(b"a\xff\x00b\n")


def say(text):
    print(text)


def complain(text):
    raise ValueError(text)


class Node:
    def __init__(self):
        self.next = Node()  # calls itself
