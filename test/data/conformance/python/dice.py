import os
import random
import secrets
import time
import uuid


def shared(): return random.random()
def own(): return random.Random().random()
def from_clock(): return random.Random(int(time.time())).random()
def from_constant(): return random.Random(42).random()


def every_source():
    draws = [shared(), own(), from_clock(), random.sample(range(15), 15), uuid.uuid4()]
    draws += [random.SystemRandom().random(), secrets.token_hex(8), os.urandom(8)]
    random.seed()
    return [str(draw) for draw in (*draws, random.random())]
