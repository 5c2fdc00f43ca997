import { posix } from 'node:path';
import { type Conventions, countOf, IN_TEST_FOLDER } from '../../authoring';
import { entriesOf } from '../build/junit/find';
import { needsOf } from './needs';

const COMMENTS_AND_LITERALS =
  /"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\/\/.*|\/\*[^]*?\*\//g;
const TEST =
  /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b|\bpublic\s+void\s+test\w*\s*\(\s*\)/g;
const ANNOTATED_TEST = /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/g;
/** Graders' libraries, whose sources are often copied into a project. */
const TEST_LIBRARY = /\b(jh61b|jgrade2?|edutestutils|cs\.tmc)\b/;
const RUNS_TESTS =
  /\b(JUnitCore|LauncherFactory|ConsoleLauncher|SuiteClasses|Select(Classes|Packages)|TestSuite)\b/;

const codeOf = (text: string): string => text.replace(COMMENTS_AND_LITERALS, ' ');

const adder = (body: string): string => `import java.util.Scanner;

public class Adder {
    public static int add(int a, int b) {
        ${body}
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(add(in.nextInt(), in.nextInt()));
    }
}
`;

export const conventions: Conventions = {
  sample: {
    path: 'Adder.java',
    reference: adder('return a + b;'),
    starter: adder('throw new UnsupportedOperationException("add is not written yet");'),
  },

  roleOf({ path, text }) {
    const { name } = posix.parse(path);
    const code = codeOf(text);
    if (/^(module|package)-info$/.test(name)) return 'tooling';
    const usesJUnit = /\b(org\.junit|junit\.framework)\./.test(code);
    if (TEST_LIBRARY.test(/^\s*package\s+(\S+)/m.exec(code)?.[1] ?? '')) return 'test-helper';
    if (/@interface\s+(GradedTest|Points)\b/.test(code)) return 'test-helper';
    const isSuite = /@[\w.]*(SuiteClasses|SelectClasses|SelectPackages)\b/.test(code);
    if (usesJUnit && RUNS_TESTS.test(code) && (isSuite || countOf(TEST, code) === 0))
      return 'test-runner';
    const declaration =
      /^(?:public\s+)?(?:final\s+)?(abstract\s+class|interface|class)\s+(\S+)(\s+(?:extends|implements))?/m;
    const [, kind, , parent] = declaration.exec(code) ?? [];
    if (usesJUnit || IN_TEST_FOLDER.test(path)) {
      const inheritsTests = parent !== undefined && /^Test|Tests?$/.test(name);
      const hasTests = (usesJUnit && countOf(TEST, code) > 0) || inheritsTests;
      return hasTests && (kind ?? 'class') === 'class' ? 'test' : 'test-helper';
    }
    return /\bvoid\s+main\s*\(/.test(code) ? 'program' : 'source';
  },

  placeOf({ path, text }) {
    const name = /^\s*package\s+([^\s;]+)\s*;/m.exec(codeOf(text))?.[1];
    return posix.join(...(name?.split('.') ?? []), posix.basename(path));
  },

  countTests: (text) => countOf(ANNOTATED_TEST, codeOf(text)) || countOf(TEST, codeOf(text)),

  overwrites:
    /\b(?:PrintWriter|PrintStream|FileWriter|FileOutputStream|Files\.(?:write|writeString|newBufferedWriter|newOutputStream))\(\s*(?:(?:new\s+File|Path\.of|Paths\.get)\(\s*)?"([^"\n]+)"(?![\s)]*,\s*true|\s*\+|[^;]*APPEND)/g,

  libraryExtension: '.jar',

  isLibrary(jar, solution) {
    if (/-(wrapper|sources|javadoc)\.jar$/.test(jar.path)) return false;
    // As a library, the solution's own jar would answer for whatever a student left out.
    const own = new Set(solution.flatMap((place) => [place, place.replace(/\.java$/, '.class')]));
    const entries = entriesOf(jar);
    return entries.length > 0 && !entries.some((entry) => own.has(entry));
  },

  buildFiles:
    /(^|\/)(pom\.xml|build\.gradle(\.kts)?|gradle\.properties|libs\.versions\.toml|\.classpath)$/,
  needsOf,

  subjectsOf({ path, text }) {
    const code = codeOf(text);
    const own = /^\s*package\s+([^\s;]+)\s*;/m.exec(code)?.[1]?.split('.') ?? [];
    const imported = [...code.matchAll(/^\s*import\s+([\w.]+)\s*;/gm)]
      .map(([, name = '']) => name.split('.'))
      .filter(
        (names) => own.length > 0 && names[0] === own[0] && !TEST_LIBRARY.test(names.join('.')),
      );
    const subject = posix.parse(path).name.replace(/^Test(?=[A-Z])|Tests?$/, '');
    const isNamed = new RegExp(`\\b${subject.replace(/\W/g, '')}\\b`).test(code);
    const beside = isNamed && !imported.some((names) => names.at(-1) === subject);
    return [...imported, ...(beside ? [[...own, subject]] : [])].map(
      (names) => `${names.join('/')}.java`,
    );
  },

  switchedOff: /^\s*(@\w+\s+)*@([\w.]+\.)?(Disabled|Ignore)\b/,
};
