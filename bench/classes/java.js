// One student's Solitaire club in Java. `has` says whether they made a mistake of solitaire.js.
const { habitsOf } = require('./habits');

function person({ pick }, { names: { name, age, given }, braces, anyOrder }, has) {
  const anon = has('another default name') ? '"Anon"' : '"anon"';
  const is = has('a missing space') ? 'is age:' : 'is age: ';
  const text = pick(
    `"Person: " + ${name} + " ${is}" + ${age}`,
    `"Person: " + getName() + " ${is}" + getAge()`,
    `String.format("Person: %s ${is}%d", ${name}, ${age})`,
    `new StringBuilder("Person: ").append(${name}).append(" ${is}").append(${age}).toString()`,
  );
  return braces(
    'public class Person',
    anyOrder(`private String ${name};`, `private int ${age};`),
    anyOrder(
      braces('public Person()', pick(`this(${anon}, -1);`, `${name} = ${anon};\n${age} = -1;`)),
      braces(
        `public Person(String ${name}, int ${age})`,
        anyOrder(`this.${name} = ${name};`, `this.${age} = ${age};`),
      ),
      braces('public String getName()', `return ${pick('', 'this.')}${name};`),
      braces('public int getAge()', `return ${pick('', 'this.')}${age};`),
      braces(`public void setName(String ${given})`, `${name} = ${given};`),
      braces(`public void setAge(int ${given})`, `${age} = ${given};`),
      braces(`${pick('', '@Override\n')}public String toString()`, `return ${text};`),
    ),
  );
}

function player({ pick }, { names, braces, anyOrder }, has) {
  const { name, age, id, counter, wins, played, count } = names;
  const increase = (field) => pick(`${field}++;`, `${field} += 1;`, `${field} = ${field} + 1;`);
  const first = has('ids from 0') ? 0 : 1;
  const [start, take] = pick([first, `${counter}++`], [first - 1, `++${counter}`]);
  const hasHelper = pick(true, false);
  const game = () => (hasHelper ? `${count}();` : increase(played));
  const formula = has('multiplies first')
    ? `${played} * ${wins} / ${played}`
    : pick(`${played} * (${wins} / ${played})`, `${wins} - ${wins} % ${played}`);
  const guarded = pick(
    `return ${played} == 0 ? 0 : ${formula};`,
    `${braces(`if (${played} == 0)`, 'return 0;')}\nreturn ${formula};`,
    `${braces(`if (${played} > 0)`, `return ${formula};`)}\nreturn 0;`,
  );
  return braces(
    'public class Player extends Person',
    anyOrder(
      `private static int ${counter} = ${start};`,
      ...[id, wins, played].map((field) => `private int ${field};`),
    ),
    anyOrder(
      braces(
        `public Player(String ${name}, int ${age}, int ${wins}, int ${played})`,
        `super(${name}, ${age});`,
        anyOrder(`${id} = ${take};`, `this.${wins} = ${wins};`, `this.${played} = ${played};`),
      ),
      braces('public void win()', anyOrder(increase(wins), !has('a win is no game') && game())),
      braces('public void lose()', game()),
      hasHelper && braces(`private void ${count}()`, increase(played)),
      braces('public int getId()', `return ${id};`),
      braces('public int getRanking()', has('divides by 0') ? `return ${formula};` : guarded),
      braces(
        'public String toString()',
        `return super.toString() + " Id: " + ${pick(id, 'getId()')} + " Ranking: " + getRanking();`,
      ),
    ),
  );
}

function club({ pick }, { names, braces, anyOrder }, has) {
  const { members, member, index, wanted, best, find } = names;
  const counted = (...body) =>
    pick(
      braces(`for (int ${index} = 0; ${index} < ${members}.size(); ${index}++)`, ...body),
      `int ${index} = 0;\n${braces(`while (${index} < ${members}.size())`, ...body, `${index}++;`)}`,
    );
  const each = (body) =>
    pick(
      braces(`for (Player ${member} : ${members})`, body),
      counted(`Player ${member} = ${members}.get(${index});`, body),
    );
  const matches = `if (${members}.get(${index}).getId() == ${wanted})`;
  const absent = has('always says removed') ? 'true' : 'false';
  const removeAt = `${members}.remove(${index});\nreturn true;`;
  const [removal, helper] = pick(
    [`${counted(braces(matches, removeAt))}\nreturn ${absent};`],
    [
      `${braces(`if (${members}.removeIf(${member} -> ${member}.getId() == ${wanted}))`, 'return true;')}\nreturn ${absent};`,
    ],
    [
      `int ${index} = ${find}(${wanted});\n${braces(`if (${index} < 0)`, `return ${absent};`)}\n${removeAt}`,
      braces(
        `private int ${find}(int ${wanted})`,
        counted(braces(matches, `return ${index};`)),
        'return -1;',
      ),
    ],
  );
  const beats = `${member}.getRanking() ${has('a tie goes to the earliest') ? '>' : '>='} ${best}.getRanking()`;
  const list = pick('ArrayList', 'ArrayList', 'LinkedList');
  return `import java.util.${pick(list, '*')};\n\n${braces(
    'public class Club',
    `private ${pick('', 'final ')}${list}<Player> ${members} = new ${list}<${pick('', 'Player')}>();`,
    anyOrder(
      braces(`public void addMember(Player ${member})`, `${members}.add(${member});`),
      braces(
        `public boolean removeMemberById(int ${wanted})`,
        has('an endless loop') &&
          `while (!${members}.isEmpty() && ${members}.get(0).getId() != ${wanted}) { }`,
        removal,
      ),
      helper,
      braces(
        'public Player getHighestRankedPlayer()',
        `Player ${best} = null;`,
        each(braces(`if (${best} == null || ${beats})`, `${best} = ${member};`)),
        `return ${best};`,
      ),
      braces(
        'public void printMembers()',
        has('a heading') && 'System.out.println("Members");',
        each(`System.out.println(${member}${pick('', '.toString()')});`),
      ),
    ),
  )}`;
}

function write(chance, has) {
  const habits = habitsOf(chance);
  return {
    'Person.java': person(chance, habits, has),
    'Player.java': player(chance, habits, has),
    'Club.java': club(chance, habits, has),
  };
}

const BREAKAGES = [
  (text) => text.replace(/(return [^;]*);/, '$1'),
  (text) => text.replace(/return [^;]*;/, 'return undeclared;'),
  (text) => text.replace(/}$/, ''),
];

module.exports = { BREAKAGES, write };
