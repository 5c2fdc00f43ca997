"""Scrambles a message by moving each group's vowel behind the group's two parts."""

VOWELS = "aeiou"


def encode(message: str) -> str:
    """Encodes in one pass, whatever the shape of the message.

    Consonants keep their order, so they go straight to the result. Only a vowel has
    to wait, on the stack, until its group closes.
    """
    encoded: list[str] = []
    waiting: list[str] = []
    for symbol in message:
        if symbol in VOWELS:
            waiting.append(symbol)
        elif symbol == "2":
            encoded.append(waiting.pop())
        elif symbol != "1":
            encoded.append(symbol)
    return "".join(encoded)


def main() -> None:
    examples = ["1cat2", "11top2e1cat22", "111tom2op2it2", "11top2i1tom22"]
    print("message,returns")
    for message in examples:
        print(f"{message},{encode(message)}")


if __name__ == "__main__":
    main()
