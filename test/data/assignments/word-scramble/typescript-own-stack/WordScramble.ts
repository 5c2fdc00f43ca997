import { LinkedStack } from './LinkedStack.js';

export default class WordScramble {
  static encode(message: string): string {
    const parts = new LinkedStack<string>();
    for (const symbol of message.replace(/1/g, '')) {
      if (symbol !== '2') {
        parts.put(symbol);
        continue;
      }
      const [right, vowel, left] = [parts.take(), parts.take(), parts.take()];
      parts.put(left + right + vowel);
    }
    return parts.take();
  }
}
