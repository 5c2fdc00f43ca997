// A class that uses pandas, beside a run of pytest for each submission.
const { join } = require('node:path');
const { grade, install } = require('../tools/katabook');
const { PYTHON } = require('../tools/places');
const { ms, printTable, progress, seconds, target, times } = require('../tools/print');
const { inPool, timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const PACKAGES = ['numpy==2.2.6', 'pandas==2.3.3', 'pytest'];
const TABLES = 10;
const WAYS = ['bike', 'bus', 'walk'];
const WRONG_EVERY = 4;

const mean = (numbers) => numbers.reduce((sum, one) => sum + one, 0) / numbers.length;
const minutesBy = ({ travel, minutes }, way) => minutes.filter((_, at) => travel[at] === way);

/** Each gives, for a table by columns, what the function of its name must return. */
const FUNCTIONS = {
  mean_minutes: {
    right: 'table.groupby("travel")["minutes"].mean()',
    wrong: 'table.groupby("travel")["minutes"].median()',
    asPlain: 'found.to_dict()',
    answer: (table) => Object.fromEntries(WAYS.map((way) => [way, mean(minutesBy(table, way))])),
  },
  longest: {
    right: 'table.nlargest(3, "minutes")[["minutes"]]',
    wrong: 'table.nsmallest(3, "minutes")[["minutes"]]',
    asPlain: 'found.to_dict("list")',
    answer: ({ minutes }) => ({ minutes: minutes.toSorted((a, b) => b - a).slice(0, 3) }),
  },
  centred: {
    right: 'table["minutes"].to_numpy() - np.mean(table["minutes"])',
    wrong: 'table["minutes"].to_numpy() - np.median(table["minutes"])',
    asPlain: 'found.tolist()',
    answer: ({ minutes }) => minutes.map((one) => one - mean(minutes)),
  },
};

const tables = Array.from({ length: TABLES }, (_, number) => {
  const rows = Array.from({ length: 12 + 3 * number }, (_, at) => at);
  return {
    travel: rows.map((at) => WAYS[at % WAYS.length]),
    minutes: rows.map((at) => 5 + ((at * at * 7 + number * 13) % 53)),
  };
});

/** No two are the same, so that no result can be shared. */
function surveyOf(number) {
  const names = Object.keys(FUNCTIONS);
  const mistake = number % WRONG_EVERY === 1 && names[number % names.length];
  const functions = Object.entries(FUNCTIONS).map(
    ([name, { right, wrong }]) =>
      `def ${name}(table):\n    return ${name === mistake ? wrong : right}\n`,
  );
  return `import numpy as np\nimport pandas as pd\n\nSTUDENT = ${number}\n\n${functions.join('\n')}`;
}

function courseFiles() {
  const cases = Object.entries(FUNCTIONS).map(([name, { answer }]) => ({
    name,
    call: `Survey.${name}`,
    compare: { tolerance: { absolute: 1e-6 } },
    rows: tables.map((table) => ({
      args: [{ expr: `as.frame(${JSON.stringify(table)})` }],
      returns: answer(table),
    })),
  }));
  const languages = { python: { files: ['survey.py'], packages: PACKAGES } };
  return {
    'exercises/survey/exercise.yaml': JSON.stringify({ languages }),
    'fixtures/survey/cases.yaml': JSON.stringify(cases),
    'solutions/survey/python/survey.py': surveyOf(0),
  };
}

function suite() {
  const tests = Object.entries(FUNCTIONS).map(([name, { asPlain, answer }]) => {
    const rows = JSON.stringify(tables.map((table) => [table, answer(table)]));
    return `@pytest.mark.parametrize("table, expected", ${rows})
def test_${name}(table, expected):
    found = survey.${name}(pd.DataFrame(table))
    assert ${asPlain} == ${name === 'longest' ? 'expected' : 'pytest.approx(expected, abs=1e-6)'}\n`;
  });
  return `import pandas as pd\nimport pytest\nimport survey\n\n${tests.join('\n')}`;
}

/** The least that fresh state for each part can cost: one import of pandas, and a fork for each call. */
const FLOOR = `import gc, os
gc.disable()
import pandas as pd
for name in ${JSON.stringify(Object.keys(FUNCTIONS))}:
    for table in ${JSON.stringify(tables)}:
        if not os.fork():
            getattr(__import__("survey"), name)(pd.DataFrame(table))
            os._exit(0)
        assert os.wait()[1] == 0
os._exit(0)
`;

async function run(workspace, { size = 100, jobs }) {
  const cwd = writeFiles(workspace.newFolder(), courseFiles());
  progress('install pandas');
  const packages = await install(workspace, cwd, 'survey', 'python');
  const submissions = Array.from({ length: size }, (_, at) => ({
    id: `student-${at + 1}`,
    files: { 'survey.py': surveyOf(at + 1) },
  }));

  progress(`grade on ${size} with pandas`);
  const ours = await grade(workspace, workspace.writeClass(submissions), {
    exercise: 'survey',
    cwd,
    jobs,
  });

  progress(`pytest on ${size} with pandas`);
  const folder = workspace.writeClass(
    submissions.map(({ id, files }) => ({
      id,
      files: { ...files, 'test_survey.py': suite(), 'floor.py': FLOOR },
    })),
  );
  const env = { PYTHONPATH: packages, OPENBLAS_NUM_THREADS: '1' };
  const args = ['-m', 'pytest', '-q', '--tb=short', '-p', 'no:cacheprovider'];
  const forEach = (words) =>
    timed(() =>
      inPool(submissions, jobs, ({ id }) =>
        workspace.run(PYTHON, words, { cwd: join(folder, id), env }),
      ),
    );
  const theirs = await forEach(args);
  const floor = await forEach(['-S', 'floor.py']);
  const broken = floor.value.find(({ status }) => status !== 0);
  if (broken) throw new Error(`The floor did not run:\n${broken.stderr}`);

  for (const [at, { id }] of submissions.entries()) {
    const parts = ours.results.get(id).cases.flatMap((one) => one.parts);
    const marks = parts.map(({ status }) => (status === 'passed' ? '.' : 'F')).join('');
    const { stdout, stderr } = theirs.value[at];
    if (!stdout.startsWith(`${marks} `))
      throw new Error(`For ${id}, Katabook has ${marks}, and pytest:\n${stdout}${stderr}`);
  }
  const row = (grader, total) => ({ grader, 'whole run': seconds(total), each: ms(total / size) });
  const ratio = theirs.ms / ours.ms;
  printTable(
    `${size} pandas submissions of ${TABLES * Object.keys(FUNCTIONS).length} parts, ${jobs} at a time`,
    [
      { ...row('Katabook', ours.ms), 'as fast': times(ratio), target: target('1 ×', ratio > 1) },
      row('pytest for each', theirs.ms),
      { ...row('the floor', floor.ms), 'as fast': times(theirs.ms / floor.ms) },
    ],
    `Both use the same installed packages, with one thread, and agree on every part. Installing is
    not timed. pytest has no sandbox, no fresh state for each test, and writes no report. The floor
    is plain Python, which imports pandas and makes each call in a fork, and checks nothing.`,
  );
}

module.exports = { run };
