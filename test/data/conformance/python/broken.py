def answer():
    return 6 *  # breaks here
