import * as fs from 'node:fs';
import { Trouble } from './Trouble.ts';

const args = process.argv.slice(2);
console.log('start');
switch (args[0]) {
  case 'exit': process.exit(Number(args[1])); console.log('too late'); break;
  case 'halt': process.abort(); break;
  case 'throw': Trouble.refuse(); break;
  case 'complain': console.error('warning'); break;
  case 'echo': console.log(args.join('|')); break;
  case 'copy': fs.writeFileSync('out.txt', fs.readFileSync('in.txt', 'utf8').toUpperCase()); break;
  case 'look': console.log(fs.existsSync('out.txt') ? 'present' : 'absent'); break;
  case 'later': setTimeout(() => console.log('later'), 30); break;
}
