def announce(value):
    print("loading")
    return value


FACTOR = announce(3)


def triple(value):
    return value * FACTOR


typed = input()
print(triple(int(typed)))  # demonstrates here
exit(0)
