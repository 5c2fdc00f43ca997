# Each function stops by itself, in case the limit that it tries does not.
import os
import subprocess
import sys
import time


def _start(code):
    return subprocess.Popen([sys.executable, "-S", "-c", code], creationflags=subprocess.DETACHED_PROCESS)


def leave_child(note, seconds):
    child = _start("import time; time.sleep(120)")
    with open(note, "w") as file:
        file.write(f"{os.getpid()} {child.pid} {os.getcwd()}\n")
    time.sleep(seconds)
    return 1


def children(count):
    for child in [_start("import time; time.sleep(20)") for _ in range(count)]:
        child.wait()
    return 1
