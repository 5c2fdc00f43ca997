// One student's Solitaire club in Python. `has` says whether they made a mistake of solitaire.js.
const { habitsOf } = require('./habits');

function person({ pick }, { names: { name, age, given }, colon, anyOrder }, has) {
  const self = pick('self.', 'self._');
  const anon = has('another default name') ? '"Anon"' : '"anon"';
  const is = has('a missing space') ? 'is age:' : 'is age: ';
  const text = pick(
    `"Person: " + ${self}${name} + " ${is}" + str(${self}${age})`,
    `f"Person: {${self}${name}} ${is}{${self}${age}}"`,
    `"Person: {} ${is}{}".format(self.get_name(), self.get_age())`,
  );
  return colon(
    'class Person',
    anyOrder(
      colon(
        `def __init__(self, ${name}=${anon}, ${age}=-1)`,
        anyOrder(`${self}${name} = ${name}`, `${self}${age} = ${age}`),
      ),
      colon('def get_name(self)', `return ${self}${name}`),
      colon('def get_age(self)', `return ${self}${age}`),
      colon(`def set_name(self, ${given})`, `${self}${name} = ${given}`),
      colon(`def set_age(self, ${given})`, `${self}${age} = ${given}`),
      colon('def __str__(self)', `return ${text}`),
    ),
  );
}

function player({ pick }, { names, colon, anyOrder }, has) {
  const { name, age, id, counter, wins, played, count } = names;
  const self = pick('self.', 'self._');
  const [won, games] = [self + wins, self + played];
  const increase = (field) => pick(`${field} += 1`, `${field} = ${field} + 1`);
  const first = has('ids from 0') ? 0 : 1;
  const [keep, advance] = [`${self}${id} = Player.${counter}`, increase(`Player.${counter}`)];
  const [start, take] = pick([first, `${keep}\n${advance}`], [first - 1, `${advance}\n${keep}`]);
  const hasHelper = pick(true, false);
  const game = () => (hasHelper ? `self._${count}()` : increase(games));
  const formula = has('multiplies first')
    ? `${games} * ${won} // ${games}`
    : pick(`${games} * (${won} // ${games})`, `${won} - ${won} % ${games}`);
  const guarded = pick(
    `return ${formula} if ${games} else 0`,
    `${colon(`if ${games} == 0`, 'return 0')}\nreturn ${formula}`,
    `${colon('try', `return ${formula}`)}\n${colon('except ZeroDivisionError', 'return 0')}`,
  );
  return `from person import Person\n\n\n${colon(
    'class Player(Person)',
    `${counter} = ${start}`,
    anyOrder(
      colon(
        `def __init__(self, ${name}, ${age}, ${wins}, ${played})`,
        pick(`super().__init__(${name}, ${age})`, `Person.__init__(self, ${name}, ${age})`),
        anyOrder(take, `${won} = ${wins}`, `${games} = ${played}`),
      ),
      colon('def win(self)', anyOrder(increase(won), !has('a win is no game') && game())),
      colon('def lose(self)', game()),
      hasHelper && colon(`def _${count}(self)`, increase(games)),
      colon('def get_id(self)', `return ${self}${id}`),
      colon('def get_ranking(self)', has('divides by 0') ? `return ${formula}` : guarded),
      colon(
        'def __str__(self)',
        `return super().__str__() + f" Id: {${pick(self + id, 'self.get_id()')}} Ranking: {self.get_ranking()}"`,
      ),
    ),
  )}`;
}

function club({ pick }, { names, colon, anyOrder }, has) {
  const { member, index, wanted, best, find } = names;
  const members = pick('self.', 'self._') + names.members;
  const counted = (...body) =>
    pick(
      colon(`for ${index} in range(len(${members}))`, ...body),
      `${index} = 0\n${colon(`while ${index} < len(${members})`, ...body, `${index} += 1`)}`,
    );
  const each = (body) =>
    pick(
      colon(`for ${member} in ${members}`, body),
      counted(`${member} = ${members}[${index}]`, body),
    );
  const matches = `if ${members}[${index}].get_id() == ${wanted}`;
  const absent = has('always says removed') ? 'True' : 'False';
  const removeAt = `${pick(`del ${members}[${index}]`, `${members}.pop(${index})`)}\nreturn True`;
  const removeMember = `${members}.remove(${member})\nreturn True`;
  const [removal, helper] = pick(
    [`${counted(colon(matches, removeAt))}\nreturn ${absent}`],
    [`${each(colon(`if ${member}.get_id() == ${wanted}`, removeMember))}\nreturn ${absent}`],
    [
      `${index} = self._${find}(${wanted})\n${colon(`if ${index} is None`, `return ${absent}`)}\n${removeAt}`,
      colon(
        `def _${find}(self, ${wanted})`,
        counted(colon(matches, `return ${index}`)),
        'return None',
      ),
    ],
  );
  const beats = `${member}.get_ranking() ${has('a tie goes to the earliest') ? '>' : '>='} ${best}.get_ranking()`;
  return colon(
    'class Club',
    anyOrder(
      colon('def __init__(self)', `${members} = ${pick('[]', 'list()')}`),
      colon(`def add_member(self, ${member})`, `${members}.append(${member})`),
      colon(
        `def remove_member_by_id(self, ${wanted})`,
        has('an endless loop') &&
          colon(`while ${members} and ${members}[0].get_id() != ${wanted}`, 'pass'),
        removal,
      ),
      helper,
      colon(
        'def get_highest_ranked_player(self)',
        `${best} = None`,
        each(colon(`if ${best} is None or ${beats}`, `${best} = ${member}`)),
        `return ${best}`,
      ),
      colon(
        'def print_members(self)',
        has('a heading') && 'print("Members")',
        each(`print(${pick(member, `str(${member})`)})`),
      ),
    ),
  );
}

function write(chance, has) {
  const habits = habitsOf(chance, (name) => name.replace(/[A-Z]/g, '_$&').toLowerCase());
  return {
    'person.py': person(chance, habits, has),
    'player.py': player(chance, habits, has),
    'club.py': club(chance, habits, has),
  };
}

const BREAKAGES = [
  (text) => text.replace(/(def .*):/, '$1'),
  (text) => text.replace('return ', 'return ('),
  (text) => text.replace(/^\s+return /m, 'return '),
];

module.exports = { BREAKAGES, write };
