// One student's Solitaire club in TypeScript. `has` says whether they made a mistake of solitaire.js.
const { habitsOf } = require('./habits');

function person({ pick }, { names: { name, age, given }, braces, anyOrder }, has) {
  const anon = has('another default name') ? "'Anon'" : "'anon'";
  const is = has('a missing space') ? 'is age:' : 'is age: ';
  const text = pick(
    `'Person: ' + this.${name} + ' ${is}' + this.${age}`,
    `\`Person: \${this.${name}} ${is}\${this.${age}}\``,
    `\`Person: \${this.getName()} ${is}\${this.getAge()}\``,
  );
  const [fields, constructor] = pick(
    ['', `constructor(private ${name} = ${anon}, private ${age} = -1) {}`],
    [
      anyOrder(`private ${name}: string;`, `private ${age}: number;`),
      braces(
        `constructor(${name}?: string, ${age}?: number)`,
        anyOrder(`this.${name} = ${name} ?? ${anon};`, `this.${age} = ${age} ?? -1;`),
      ),
    ],
  );
  return braces(
    'export class Person',
    fields,
    anyOrder(
      constructor,
      braces('getName(): string', `return this.${name};`),
      braces('getAge(): number', `return this.${age};`),
      braces(`setName(${given}: string): void`, `this.${name} = ${given};`),
      braces(`setAge(${given}: number): void`, `this.${age} = ${given};`),
      braces('toString(): string', `return ${text};`),
    ),
  );
}

function player({ pick }, { names, braces, anyOrder }, has) {
  const { name, age, id, counter, wins, played, count } = names;
  const [won, games] = [`this.${wins}`, `this.${played}`];
  const increase = (field) => pick(`${field}++;`, `${field} += 1;`, `${field} = ${field} + 1;`);
  const first = has('ids from 0') ? 0 : 1;
  const [start, take] = pick([first, `Player.${counter}++`], [first - 1, `++Player.${counter}`]);
  const hasHelper = pick(true, false);
  const game = () => (hasHelper ? `this.${count}();` : increase(games));
  const formula = has('multiplies first')
    ? `Math.floor((${games} * ${won}) / ${games})`
    : pick(
        `${games} * Math.${pick('floor', 'trunc')}(${won} / ${games})`,
        `${won} - (${won} % ${games})`,
      );
  const guarded = pick(
    `return ${games} === 0 ? 0 : ${formula};`,
    `${braces(`if (${games} === 0)`, 'return 0;')}\nreturn ${formula};`,
    `if (${games} > 0) return ${formula};\nreturn 0;`,
  );
  return `import { Person } from './Person';\n\n${braces(
    'export class Player extends Person',
    anyOrder(
      `private static ${counter} = ${start};`,
      ...[id, wins, played].map((field) => `private ${field}: number;`),
    ),
    anyOrder(
      braces(
        `constructor(${name}: string, ${age}: number, ${wins}: number, ${played}: number)`,
        `super(${name}, ${age});`,
        anyOrder(`this.${id} = ${take};`, `${won} = ${wins};`, `${games} = ${played};`),
      ),
      braces('win(): void', anyOrder(increase(won), !has('a win is no game') && game())),
      braces('lose(): void', game()),
      hasHelper && braces(`private ${count}(): void`, increase(games)),
      braces('getId(): number', `return this.${id};`),
      braces('getRanking(): number', has('divides by 0') ? `return ${formula};` : guarded),
      braces(
        'toString(): string',
        `return super.toString() + ' Id: ' + this.${pick(id, 'getId()')} + ' Ranking: ' + this.getRanking();`,
      ),
    ),
  )}`;
}

function club({ pick }, { names, braces, anyOrder }, has) {
  const { member, index, wanted, best, find } = names;
  const members = `this.${names.members}`;
  const counted = (...body) =>
    pick(
      braces(`for (let ${index} = 0; ${index} < ${members}.length; ${index}++)`, ...body),
      `let ${index} = 0;\n${braces(`while (${index} < ${members}.length)`, ...body, `${index}++;`)}`,
    );
  const each = (body) =>
    pick(
      braces(`for (const ${member} of ${members})`, body),
      `${braces(`${members}.forEach((${member}) =>`, body)});`,
      counted(`const ${member} = ${members}[${index}];`, body),
    );
  const matches = `if (${members}[${index}].getId() === ${wanted})`;
  const absent = has('always says removed') ? 'true' : 'false';
  const removeAt = `${members}.splice(${index}, 1);\nreturn true;`;
  const removeFound = (found) =>
    `const ${index} = ${found};\nif (${index} < 0) return ${absent};\n${removeAt}`;
  const [removal, helper] = pick(
    [`${counted(braces(matches, removeAt))}\nreturn ${absent};`],
    [removeFound(`${members}.findIndex((${member}) => ${member}.getId() === ${wanted})`)],
    [
      removeFound(`this.${find}(${wanted})`),
      braces(
        `private ${find}(${wanted}: number): number`,
        counted(`${matches} return ${index};`),
        'return -1;',
      ),
    ],
  );
  const beats = `${member}.getRanking() ${has('a tie goes to the earliest') ? '>' : '>='} ${best}.getRanking()`;
  return `import { Player } from './Player';\n\n${braces(
    'export class Club',
    `private ${names.members}: ${pick('Player[]', 'Array<Player>')} = [];`,
    anyOrder(
      braces(`addMember(${member}: Player): void`, `${members}.push(${member});`),
      braces(
        `removeMemberById(${wanted}: number): boolean`,
        has('an endless loop') &&
          `while (${members}.length > 0 && ${members}[0].getId() !== ${wanted}) {}`,
        removal,
      ),
      helper,
      braces(
        'getHighestRankedPlayer(): Player | null',
        `let ${best}: Player | null = null;`,
        each(braces(`if (${best} === null || ${beats})`, `${best} = ${member};`)),
        `return ${best};`,
      ),
      braces(
        'printMembers(): void',
        has('a heading') && "console.log('Members');",
        each(`console.log(${pick(`${member}.toString()`, `String(${member})`)});`),
      ),
    ),
  )}`;
}

function write(chance, has) {
  const habits = habitsOf(chance);
  return {
    'Person.ts': person(chance, habits, has),
    'Player.ts': player(chance, habits, has),
    'Club.ts': club(chance, habits, has),
  };
}

// Neither side checks types, so these are all errors of syntax.
const BREAKAGES = [
  (text) => text.replace(/return ([^;]*);/, 'return ($1;'),
  (text) => text.replace(/return ([^;]*);/, 'return $1 +;'),
  (text) => text.replace(/}$/, ''),
];

module.exports = { BREAKAGES, write };
