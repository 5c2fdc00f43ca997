def fail():
    raise ValueError("bad start")  # fails to load here


class Faulty:
    limit = fail()

    def one(): return 1
    def two(): return 2
