// Makes examples/chess-class/ from the chess exercise's references and known mistakes.
// The same sources always give the same bytes. An argument names another folder to write to.
const { mkdirSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { stringify } = require('csv-stringify/sync');
const { zipSync } = require('fflate');
const { parse } = require('yaml');

const root = join(__dirname, '..');
const out = process.argv[2] ?? join(root, 'examples', 'chess-class');
const solutions = join(root, 'solutions', 'chess');
const exercise = parse(readFileSync(join(root, 'exercises', 'chess', 'exercise.yaml'), 'utf8'));

/** The files to hand in, with those of a known mistake in place of the reference's. */
function work(language, mistake) {
  const wrong = mistake ? readdirSync(join(solutions, 'wrong', mistake)) : [];
  const read = (name) =>
    readFileSync(join(solutions, wrong.includes(name) ? join('wrong', mistake) : language, name));
  return Object.fromEntries(exercise.languages[language].files.map((name) => [name, read(name)]));
}

function renamed(files, rename) {
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [rename(name), bytes]));
}

function withoutLastSemicolon(files, name) {
  return { ...files, [name]: Buffer.from(files[name].toString().replace(/;([^;]*)$/, '$1')) };
}

function zip(files) {
  // A zip holds local times, so a local time is the same in every zone.
  return zipSync(files, { mtime: new Date(2026, 0, 1, 12) });
}

const students = [
  { name: 'Placeholder, Ada', files: work('java') },
  { name: 'Sample, Bo', files: work('typescript', 'some-directions') },
  { name: 'Example, Cy', files: work('python', 'jumps-enemies') },
  { name: 'Dummy, Dee', files: withoutLastSemicolon(work('java'), 'Rook.java') },
  { name: 'Stand-In, Eli', files: work('python'), late: true },
  { name: 'Mock, Fay', files: renamed(work('typescript'), (name) => name.replace('.', '-1.')) },
  {
    name: 'Specimen, Gus',
    files: {
      'chess.zip': zip(renamed(work('java', 'never-captures'), (name) => `chess/src/${name}`)),
    },
  },
  { name: 'Filler, Hal', files: {} },
].map((student, index) => ({ ...student, id: 4101 + index }));

const squashed = (name) => name.toLowerCase().replace(/[^a-z]/g, '');
let attachment = 90000;
const uploads = students.map(({ name, id, late, files }) =>
  renamed(files, (file) => `${squashed(name)}_${late ? 'LATE_' : ''}${id}_${++attachment}_${file}`),
);

const identity = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section'];
const rows = [
  [...identity, 'Warm-up (5500)', `${exercise.title} (5501)`, 'Current Score'],
  ['    Points Possible', '', '', '', '', '10.00', '100.00', '(read only)'],
  ...students.map(({ name, id }) => {
    const warmUp = 10 - (id % 3);
    const cells = [name, id, `S${id}`, squashed(name), 'Section A'];
    return [...cells, warmUp.toFixed(2), '', (warmUp * 10).toFixed(2)];
  }),
];

mkdirSync(out, { recursive: true });
writeFileSync(join(out, 'submissions.zip'), zip(Object.assign({}, ...uploads)));
writeFileSync(join(out, 'export.csv'), stringify(rows));
