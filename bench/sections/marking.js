// Marking by hand: how many decisions groups save, and how fast the server answers in a large class.
const { mistakesClass } = require('../classes/mistakes');
const { grade, startKatabook } = require('../tools/katabook');
const { ms, printTable, progress, times } = require('../tools/print');
const { median, timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const SMALL = 100;

async function withPage(workspace, { size, seed, jobs }, use) {
  const { files, students } = mistakesClass({ size, seed });
  const cwd = writeFiles(workspace.newFolder(), files);
  const { out } = await grade(workspace, 'class', { exercise: 'stats', cwd, jobs });
  const server = startKatabook(
    workspace,
    ['mark', 'stats', '--results', out, '--by', 'ann', '--json'],
    { cwd },
  );
  const { url } = JSON.parse(await server.says('}\n'));
  const ask = async (route, body) => {
    const headers = { 'content-type': 'application/json', origin: new URL(url).origin };
    const response = await fetch(
      `${url}api/${route}`,
      body && { method: 'POST', headers, body: JSON.stringify(body) },
    );
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const give = (student, item, group) => {
    const place = { file: 'Stats.ts', line: students.get(student)[item].line };
    return ask('action', { type: 'mark', student, group, mark: { case: 'Review', item, place } });
  };
  try {
    return await use({ ask, give, students });
  } finally {
    server.child.kill('SIGINT');
    await server.ended;
  }
}

/** A marker who reads the first member of each group, the largest first, and marks the rest one by one. */
async function countDecisions({ ask, give, students }) {
  const left = new Map([...students].map(([id, places]) => [id, new Set(Object.keys(places))]));
  const counts = {
    alone: [...left.values()].reduce((sum, { size }) => sum + size, 0),
    groups: 0,
    outs: 0,
    singles: 0,
  };
  const { groups } = await ask('groups');
  for (const { id: group, kind, title, members } of groups) {
    let ids = members.map(({ student }) => student);
    const [first] = ids;
    for (const [item, { name, isBug }] of Object.entries(students.get(first))) {
      if (kind === 'failure' ? !isBug || title !== name : title !== `Stats.${name}`) continue;
      const outs = ids.filter((id) => !students.get(id)[item]);
      if (ids.filter((id) => left.get(id).has(item)).length <= 1 + outs.length) continue;
      for (const student of outs)
        await ask('action', { type: 'membership', group, student, out: true });
      ids = ids.filter((id) => !outs.includes(id));
      await give(first, item, group);
      for (const id of ids) left.get(id).delete(item);
      counts.outs += outs.length;
      counts.groups++;
    }
  }
  for (const [id, items] of left) {
    for (const item of items) await give(id, item);
    counts.singles += items.size;
  }

  const landed = { exact: 0, around: 0, elsewhere: 0 };
  for (const [id, places] of students) {
    const { marks } = await ask(`student?id=${id}`);
    if (
      marks
        .map(({ item }) => item)
        .sort()
        .join() !== Object.keys(places).sort().join()
    )
      throw new Error(`${id} did not get just their own mistakes.`);
    for (const { item, place: { line, endLine = line } = {} } of marks) {
      const wanted = places[item].line;
      const isAround = line <= wanted && wanted <= endLine;
      landed[isAround ? (line === endLine ? 'exact' : 'around') : 'elsewhere']++;
    }
  }
  return { ...counts, landed, offered: groups.length };
}

/** Each student in turn is opened and given their marks, so the sheet grows and the outputs are rewritten meanwhile. */
async function timeAnswers({ ask, give, students }) {
  const spent = {
    'the next student': [],
    'a mark, saved': [],
    'the whole class': [],
    'an address that has nothing': [],
  };
  const time = async (step, work) => spent[step].push((await timed(work)).ms);
  for (const [index, [id, places]] of [...students].entries()) {
    await time('the next student', () => ask(`student?id=${id}`));
    for (const item of Object.keys(places)) await time('a mark, saved', () => give(id, item));
    await time('an address that has nothing', () => ask('nothing').catch(() => {}));
    if (index % 10 === 0) await time('the whole class', () => ask('class'));
  }
  return Object.entries(spent).map(([request, all]) => ({
    request,
    median: ms(median(all)),
    '95th percentile': ms(all.toSorted((a, b) => a - b)[Math.floor(all.length * 0.95)]),
  }));
}

async function run(workspace, { size = 1000, seed, jobs }) {
  progress(`marking ${SMALL}`);
  const { alone, groups, outs, singles, landed, offered } = await withPage(
    workspace,
    { size: SMALL, seed, jobs },
    countDecisions,
  );
  const grouped = groups + outs + singles;
  printTable(
    `Decisions to mark ten distinct mistakes in a class of ${SMALL}`,
    [
      { marking: 'one by one', decisions: alone },
      { marking: 'with groups', decisions: grouped, fewer: times(alone / grouped) },
    ],
    `With groups: ${groups} marks for groups, of ${offered} on offer, ${outs} members taken out, and ${singles} single marks.
    Both give each student just their own mistakes. Of the marks, ${landed.exact} are on the mistake's line,
    ${landed.around} on lines around it, and ${landed.elsewhere} elsewhere or on none.`,
  );
  progress(`marking ${size}`);
  printTable(
    `The server's answers in a class of ${size}`,
    await withPage(workspace, { size, seed, jobs }, timeAnswers),
  );
}

module.exports = { run };
