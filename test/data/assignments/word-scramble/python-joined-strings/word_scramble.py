class WordScramble:
    @staticmethod
    def encode(message):
        stack = []
        for symbol in message:
            if symbol == "2":
                right = stack.pop()
                vowel = stack.pop()
                left = stack.pop()
                stack.append(left + right + vowel)
            elif symbol != "1":
                stack.append(symbol)
        return stack[0]


print(WordScramble.encode(input("Message: ")))
