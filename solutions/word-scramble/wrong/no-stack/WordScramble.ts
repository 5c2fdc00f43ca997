export class WordScramble {
  static encode(message: string): string {
    let next = 0;
    function part(): string {
      const symbol = message.charAt(next++);
      if (symbol !== '1') return symbol;
      const left = part();
      const vowel = message.charAt(next++);
      const right = part();
      next++;
      return left + right + vowel;
    }
    return part();
  }
}
