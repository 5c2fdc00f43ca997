- file: WordScramble.java
  in: WordScramble.main
  reason: &demo It only prints examples, and the statement says that nothing printed is marked.

- file: WordScramble.ts
  in: main
  reason: *demo

- file: word_scramble.py
  in: main
  reason: *demo
