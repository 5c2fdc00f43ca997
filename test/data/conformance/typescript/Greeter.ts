import * as readline from 'node:readline';

async function main() {
  const keyboard = readline.createInterface({ input: process.stdin });
  process.stdout.write('Name? ');
  for await (const name of keyboard) {
    if (name === 'stop') break;
    console.log(`Hello, ${name}`);
    process.stdout.write('Name? ');
  }
  keyboard.close();
  console.log('Bye');
}

main();
