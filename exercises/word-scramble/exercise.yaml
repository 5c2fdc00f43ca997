title: Word scramble
languages:
  java: { files: [WordScramble.java] }
  typescript: { files: [WordScramble.ts] }
  python: { files: [word_scramble.py] }
main: WordScramble
