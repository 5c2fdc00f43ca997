// A student's pack is built up from what the visible cases need. Nothing is copied and then removed.

import { type CallSpec, expressionsOf } from '../../../cases/call/spec';
import type { RunSpec } from '../../../cases/run/spec';
import type { SuiteSpec } from '../../../cases/suite/spec';
import { CourseFiles } from '../../../course/course-files';
import { readReference } from '../../../course/solutions';
import type { Grader } from '../../../engine/grader';
import { languagesOf } from '../../../languages';
import { InseparableTests, UntracedTest } from '../../../analysis/excerpt';
import type { BinaryFile, Exercise, LanguageSetup, TextFile } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import { writeYaml } from '../../write-yaml';
import { packCase } from './cases';
import { packChecks } from './checks';
import { PackContents } from './contents';
import { refuseCopiesOfHidden } from './copies';
import { clearNotebooks, codeInFile } from './jupyter';
import type { YamlMap } from './plain';
import { packPublicFiles } from './public-files';
import type { WrittenCase } from './rubric';
import { listSuite, takeSuiteFiles } from './suites';
import { packSupport } from './support';
import { packTimes } from './times';
import { listTool, wordsOfTool } from './tools';

/** Rejects with a CourseError if a visible case needs something hidden. */
export async function gatherForStudents(
  grader: Grader,
  course: string,
  exercise: Exercise,
): Promise<PackContents> {
  const contents = new PackContents(new CourseFiles(course), exercise);
  contents.rubric.refuseHiddenAnchors();
  packPublicFiles(contents);
  clearNotebooks(contents);
  try {
    const cases = await packCases(grader, contents);
    contents.write(`fixtures/${exercise.id}/cases.yaml`, writeYaml(cases));
  } catch (error) {
    if (!(error instanceof InseparableTests)) throw error;
    reportInseparable(error, contents);
  }
  refuseCopiesOfReference(contents);
  contents.course.throwProblems();
  refuseCopiesOfHidden(contents);
  contents.course.throwProblems();
  return contents;
}

/** Packs the files and the code that the cases need, and gives each case as students get it. */
async function packCases(grader: Grader, contents: PackContents): Promise<YamlMap[]> {
  const { exercise, rubric } = contents;
  const packed = new Map<WrittenCase, YamlMap>();
  for (const written of rubric.cases) packed.set(written, await packCase(written, contents));
  for (const written of rubric.visible) {
    const listed = await listTool(grader, exercise, written.testCase);
    if (listed) packed.get(written)?.set('listed', listed);
    await packTimes(grader, exercise, written.testCase, packed.get(written) as YamlMap);
  }
  const checks = await packChecks(contents);
  const codeOf = ({ testCase, files }: WrittenCase, keys: string[]): string[] => [
    (testCase.spec as { code?: string } | null)?.code ?? '',
    ...files
      .filter(({ key }) => keys.includes(key))
      .map(({ source }) => decodeText(contents.course.read(source) ?? new Uint8Array()).text),
  ];
  const visible = rubric.visible.flatMap((written) => {
    if (written.testCase.kind !== 'call')
      return written.testCase.kind === 'checks' ? [] : codeOf(written, ['run']);
    const { call, rows } = written.testCase.spec as CallSpec;
    const setup = packed.get(written)?.get('setup');
    // The compiled code has every row's expressions. A set-up stays a file only if no row is hidden.
    const code = setup instanceof Map ? codeOf(written, []) : [String(setup ?? '')];
    return [...code, ...expressionsOf(rows.filter(({ hidden }) => !hidden)), call];
  });
  const hidden = rubric.cases.flatMap((written) =>
    codeOf(written, written.testCase.hidden ? ['run', 'suite'] : []),
  );

  const suiteCases = rubric.visible.filter(({ testCase }) => testCase.kind === 'suite');
  for (const language of languagesOf(exercise)) {
    const setup = exercise.languages[language.id] as LanguageSetup;
    const plan = suiteCases.length > 0 ? await grader.planFor(exercise, language.id) : [];
    const suites = suiteCases.map((written) => ({
      written,
      parts: plan[rubric.cases.indexOf(written)]?.parts ?? [],
      files: (written.testCase.spec as SuiteSpec).files[language.id] ?? [],
    }));
    const { whole, toCut } = takeSuiteFiles(suites, contents);
    const commands = [
      ...exercise.main,
      ...rubric.visible.flatMap(({ testCase }) => wordsOfTool(testCase, language.id)),
      setup.commands?.build ?? '',
      setup.commands?.run ?? '',
      ...rubric.visible.map(
        ({ testCase }) => (testCase.spec as RunSpec | null)?.program?.[language.id] ?? '',
      ),
    ];
    const callers = { visible: [...visible, ...checks, ...whole], hidden, commands };
    await packSupport(contents, language, setup, toCut, callers);

    for (const suite of suites) {
      const written = packed.get(suite.written) as YamlMap;
      if (!written.has('listed')) written.set('suite', new Map()).set('listed', new Map());
      for (const [key, value] of Object.entries(listSuite(suite, contents)))
        (written.get(key) as YamlMap).set(language.id, value);
    }
  }
  return [...packed.values()];
}

function reportInseparable(error: InseparableTests, { course }: PackContents): void {
  const { file, line } = error;
  // The lines of a checks file are those of its bundle.
  const isBundle = /\.[cm]?[jt]s\.js$/.test(file);
  course.report({
    file: isBundle ? file.slice(0, -'.js'.length) : file,
    ...(!isBundle && !(error instanceof UntracedTest) && { line }),
    message: whyInseparable(error),
  });
}

function whyInseparable(error: InseparableTests): string {
  const name = error.hiddenTest?.name;
  if (name === undefined)
    return 'Katabook cannot read the syntax here, so it cannot leave out what is hidden. Write it more plainly, or move what is hidden to a file of its own.';
  return error instanceof UntracedTest
    ? `Katabook cannot tell which code makes the hidden "${name}", so it cannot leave it out. Write it as a plain test, or move it to a file of its own in a hidden case.`
    : `The same code makes visible tests and the hidden "${name}", so they cannot be parted. Write them apart, or hide them all.`;
}

/** Refuses a pack that contains the reference. A starter may match some of its files, not all. */
function refuseCopiesOfReference({ course, files, id, notes, exercise }: PackContents): void {
  for (const [language, setup] of Object.entries(exercise.languages)) {
    const plain = (file: BinaryFile): TextFile => ({
      path: file.path,
      text: codeInFile(file, exercise, language).replace(/\s+/g, ''),
    });
    const packed = files.map(plain);
    const answers = (readReference(course.course, id, language)?.files ?? [])
      .filter(({ path }) => setup.files.includes(path))
      .map(plain)
      .filter(({ text }) => text !== '');
    const isGivenAway = answers.every((answer) => packed.some(({ text }) => text === answer.text));
    for (const answer of answers) {
      for (const { path } of packed.filter(({ text }) => text === answer.text)) {
        const fact = `is the same as solutions/${id}/${language}/${answer.path}`;
        if (!isGivenAway && path.startsWith('exercises/')) notes.add(`${path} ${fact}.`);
        else course.report({ file: path, message: `This ${fact}. Take the answer out of it.` });
      }
    }
  }
}
