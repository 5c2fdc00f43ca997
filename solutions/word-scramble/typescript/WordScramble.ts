const VOWELS = 'aeiou';

/** Scrambles a message by moving each group's vowel behind the group's two parts. */
export class WordScramble {
  /**
   * Consonants keep their order, so they go straight to the result. Only a vowel has to wait, on
   * the stack, until its group closes. One pass does it, whatever the shape of the message.
   */
  static encode(message: string): string {
    const encoded: string[] = [];
    const waiting: string[] = [];
    for (const symbol of message) {
      if (VOWELS.includes(symbol)) waiting.push(symbol);
      else if (symbol === '2') encoded.push(waiting.pop() ?? '');
      else if (symbol !== '1') encoded.push(symbol);
    }
    return encoded.join('');
  }
}

function main(): void {
  const examples = ['1cat2', '11top2e1cat22', '111tom2op2it2', '11top2i1tom22'];
  console.log('message,returns');
  for (const message of examples) console.log(`${message},${WordScramble.encode(message)}`);
}

if (require.main === module) main();
