// A class that is graded by a suite, beside that framework run for each student.
const { join } = require('node:path');
const { FRAMEWORKS, TESTS } = require('../classes/suites');
const { grade, install } = require('../tools/katabook');
const { ms, printTable, progress, target, times } = require('../tools/print');
const { inPool, timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const FLOOR_SAMPLE = 12;

async function measure(workspace, name, { size, jobs }) {
  const { language, packages, file, write, suite, tests, alone, apart } = FRAMEWORKS[name];
  progress(`${name} on ${size}`);
  const languages = { [language]: { files: [file], packages } };
  const cwd = writeFiles(workspace.newFolder(), {
    'exercises/calc/exercise.yaml': JSON.stringify({ languages }),
    'fixtures/calc/cases.yaml': JSON.stringify([{ name: 'Tests', suite: { file: suite } }]),
    [`fixtures/calc/${suite}`]: tests,
    [`solutions/calc/${language}/${file}`]: write(0),
  });
  const installed = await install(workspace, cwd, 'calc', language);
  const classWith = (added) =>
    Array.from({ length: size }, (_, at) => ({
      id: `student-${at + 1}`,
      files: { [file]: write(at + 1), ...added },
    }));

  const options = { exercise: 'calc', cwd, jobs };
  const ours = await grade(workspace, workspace.writeClass(classWith({})), options);
  const timeAlone = async (added, count) => {
    const submissions = classWith(added).slice(0, count);
    const folder = workspace.writeClass(submissions);
    const theirs = await timed(() =>
      inPool(submissions, jobs, ({ id }) =>
        alone(
          (command, args) => workspace.run(command, args, { cwd: join(folder, id) }),
          installed,
        ),
      ),
    );
    for (const [at, { id }] of submissions.entries()) {
      const [{ parts }] = ours.results.get(id).cases;
      const failed = parts.filter(({ status }) => status !== 'passed');
      const titles = failed.map((part) => /[a-z]+\d/.exec(part.name)[0]).sort();
      if (parts.length !== TESTS.length || String(titles) !== String(theirs.value[at].sort()))
        throw new Error(
          `For ${id}, Katabook fails [${titles}], and ${name} [${theirs.value[at]}].`,
        );
    }
    return theirs.ms / submissions.length;
  };
  const each = await timeAlone({ [suite]: tests }, size);
  const ratio = each / (ours.ms / size);
  return {
    framework: name,
    'alone, each': ms(each),
    Katabook: ms(ours.ms / size),
    'as fast': times(ratio),
    target: target('1 ×', ratio > 1),
    floor: apart && ms(await timeAlone(apart(tests), FLOOR_SAMPLE)),
  };
}

async function run(workspace, { languages, size = 60, jobs }) {
  const rows = [];
  for (const [name, { language }] of Object.entries(FRAMEWORKS))
    if (languages.includes(language)) rows.push(await measure(workspace, name, { size, jobs }));
  printTable(
    `${size} submissions to a suite of ${TESTS.length} tests, ${jobs} at a time`,
    rows,
    `One in four fails five tests, and both sides agree on every test. A framework alone has no
    sandbox, no fresh state for each test, and writes no report. The floor is the framework alone with
    fresh state, on ${FLOOR_SAMPLE} submissions: a fork for each test in pytest, and a file for each in jest.`,
  );
}

module.exports = { run };
