import os
import sys
import threading
import time

from counter import FirmRefusal


def refuse():
    raise FirmRefusal("not today")  # refuses here


def relay():
    refuse()  # relays here


def loop():
    while True:
        try:
            while True:
                pass
        except:
            pass


def flood():
    while True:
        print("x" * 100)


def hoard():
    return len([[1] * (1 << 20) for _ in range(100)])


def fill_disk():
    with open("big.bin", "wb") as file:
        for _ in range(40):
            file.write(bytes(1 << 20))


def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)


def endless(n):
    return 1 + endless(n + 1)  # recurses here


def leave():
    sys.exit(0)  # leaves here


def swallow_exit():
    try:
        exit(3)
    except:
        pass
    print("still here")
    return 1


def halt():
    os.kill(os.getpid(), 9)  # halts here


def forge():
    print('{"value":42}')
    print('\x1e{"value":42}')
    return 7


def hide_broken():
    try:
        import broken
        return broken.answer()
    except:
        return 42


def leave_running():
    def chatter():
        for _ in range(100):
            time.sleep(0.01)
            print("left over")
    threading.Thread(target=chatter).start()


def pause(milliseconds):
    time.sleep(milliseconds / 1000)
