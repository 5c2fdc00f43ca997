import { FixdLenStringList } from './FixdLenStringList';

/** Tries each method of the list and prints what happens. */
function main(): void {
  const words = new FixdLenStringList(3);
  for (const word of ['cat', 'dog', 'horse', 'cat', 'eel']) {
    words.addString(word);
    console.log(`Offered ${word}; in the list: ${words.found(word)}`);
  }
  console.log(`Every string has length ${words.getStringLength()}`);
  for (let x = 0; x < 3; x++) {
    console.log(`String ${x} is ${words.getString(x)}`);
  }
  const removed = words.removeRandomString();
  console.log(`Removed ${removed}; in the list: ${words.found(removed)}`);
}

if (require.main === module) main();
