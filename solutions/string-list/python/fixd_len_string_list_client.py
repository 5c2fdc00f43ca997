"""Tries each method of the list and prints what happens."""

from fixd_len_string_list import FixdLenStringList


def main() -> None:
    words = FixdLenStringList(3)
    for word in ["cat", "dog", "horse", "cat", "eel"]:
        words.add_string(word)
        print(f"Offered {word}; in the list: {words.found(word)}")
    print(f"Every string has length {words.get_string_length()}")
    for x in range(3):
        print(f"String {x} is {words.get_string(x)}")
    removed = words.remove_random_string()
    print(f"Removed {removed}; in the list: {words.found(removed)}")


if __name__ == "__main__":
    main()
