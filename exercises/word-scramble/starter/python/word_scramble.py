"""Scrambles a message by moving each group's vowel behind the group's two parts."""


def encode(message: str) -> str:
    raise NotImplementedError("Write encode")


# Change this as you like: what it prints is not marked.
if __name__ == "__main__":
    print(encode("1cat2"))  # cta
    print(encode("11top2e1cat22"))  # tpoctae
