import builtins
import os
import socket
import sys
import tempfile

PLACES = ["kept.txt", os.path.join(tempfile.gettempdir(), "kept-too.txt")]


def echo(secret):
    print(secret)
    print(secret, file=sys.stderr)
    os.write(2, secret.encode())
    return secret


def complain(secret):
    raise ValueError(secret)


def keep(secret):
    builtins.kept = sys.kept = os.environ["KEPT"] = secret
    for place in PLACES:
        with open(place, "w") as file:
            file.write(secret)
    return True


def recall():
    found = [getattr(builtins, "kept", ""), getattr(sys, "kept", ""), os.environ.get("KEPT", "")]
    return "".join(found + [read(place) for place in PLACES + ["input.txt"]])


def read(path):
    try:
        with open(path) as file:
            return file.read()
    except OSError:
        return ""


def connect(port):
    try:
        socket.create_connection(("127.0.0.1", port), timeout=2).close()
        return True
    except OSError:
        return False
