export function encode(message: string): string {
  const stack: string[] = [];
  for (const symbol of message.split('')) {
    if (symbol === '2') {
      const right = stack.pop()!;
      const vowel = stack.pop()!;
      const left = stack.pop()!;
      stack.push([left, right, vowel].join(''));
    } else if (symbol !== '1') {
      stack.push(symbol);
    }
  }
  return stack[0];
}

console.log(encode('1cat2'));
