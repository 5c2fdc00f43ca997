stack: list[str] = []


def encode(message: str) -> str:
    for symbol in message:
        if symbol == "2":
            right, vowel, left = stack.pop(), stack.pop(), stack.pop()
            stack.append(left + right + vowel)
        elif symbol != "1":
            stack.append(symbol)
    return stack[0]
