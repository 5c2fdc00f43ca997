# Each function stops by itself, in case the limit that it tries does not.
import mmap
import subprocess
import sys
import threading
import time


def one():
    return 1


def spin(milliseconds):
    end = time.process_time() + milliseconds / 1000
    while time.process_time() < end:
        pass
    return 1


def spin_in_child():
    subprocess.run(["timeout", "20", "sh", "-c", "while :; do :; done"])
    return 1


def leave_spinning():
    threading.Thread(target=spin, args=(20000,), daemon=True).start()
    return 1


def sleep(milliseconds):
    time.sleep(milliseconds / 1000)
    return 1


def heap(megabytes):
    kept = [[1] * 131072 for _ in range(megabytes)]
    return min(len(kept), 1)


def off_heap(megabytes):
    block = mmap.mmap(-1, megabytes << 20)
    for _ in range(megabytes):
        block.write(b"x" * (1 << 20))
    return 1


def garbage(megabytes):
    for _ in range(megabytes):
        heap(1)
    return 1


def print_out(kilobytes):
    for _ in range(kilobytes):
        print("x" * 1023)
    return 1


def print_err(kilobytes):
    for _ in range(kilobytes):
        print("x" * 1023, file=sys.stderr)
    return 1


def threads(count):
    started = [threading.Thread(target=sleep, args=(1000,)) for _ in range(count)]
    for thread in started:
        thread.start()
    for thread in started:
        thread.join()
    return 1


def processes(count):
    for child in [subprocess.Popen(["sleep", "1"]) for _ in range(count)]:
        child.wait()
    return 1


def files(count, kilobytes):
    for i in range(count):
        with open(f"file{i}.txt", "w") as file:
            file.write("x" * 1024 * kilobytes)
    return 1


def text(megabytes):
    return "x" * (megabytes << 20)


def items(count):
    return [0] * count


def nested(depth):
    value = []
    for _ in range(depth - 1):
        value = [value]
    return value


def circular():
    value = []
    value.append(value)
    return value
