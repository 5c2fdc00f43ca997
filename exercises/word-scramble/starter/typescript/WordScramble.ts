/** Scrambles a message by moving each group's vowel behind the group's two parts. */
export class WordScramble {
  static encode(message: string): string {
    throw new Error('Write encode');
  }
}

// Change this as you like: what it prints is not marked.
if (require.main === module) {
  console.log(WordScramble.encode('1cat2')); // cta
  console.log(WordScramble.encode('11top2e1cat22')); // tpoctae
}
