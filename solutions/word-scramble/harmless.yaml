- file: WordScramble.java
  in: WordScramble.main
  reason: &demo It only prints examples, and the statement says that nothing printed is marked.

- file: WordScramble.ts
  in: main
  reason: *demo

- file: word_scramble.py
  in: main
  reason: *demo

- file: WordScramble.ts
  in: WordScramble.encode
  from: "else if (symbol === '2') encoded.push(waiting.pop() ?? '');"
  to: "else if (symbol === '2') encoded.push(waiting.pop() ?? 'x');"
  reason: In a well-formed message, a vowel is waiting whenever a group closes.
