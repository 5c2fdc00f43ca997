import { posix } from 'node:path';
import { type Conventions, countOf, IN_TEST_FOLDER } from '../../authoring';
import { entriesOf } from '../build/junit/find';

const COMMENTS_AND_LITERALS =
  /"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\/\/.*|\/\*[^]*?\*\//g;
const TEST =
  /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b|\bpublic\s+void\s+test\w*\s*\(\s*\)/g;
const ANNOTATED_TEST = /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/g;
const FRAMEWORK = /junit|hamcrest|opentest4j|apiguardian/i;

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
    const declaration =
      /^(?:public\s+)?(abstract\s+class|interface|class)\s+(\S+)(\s+(?:extends|implements))?/m;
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

  buildFiles: /(^|\/)(pom\.xml|build\.gradle(\.kts)?|\.classpath)$/,

  dependencies({ path, text }) {
    const pattern = {
      'pom.xml': /<dependency>(?:(?!<\/dependency>)[^])*?<artifactId>\s*([^<\s]+)/g,
      'build.gradle': /(?:[iI]mplementation|api|[cC]ompile)\s*\(?\s*['"][^:'"]+:([^:'"]+)/g,
      '.classpath': /kind="lib"\s+path="(?:[^"]*\/)?([^"/]+)\.jar"/g,
    }[posix.basename(path).replace(/\.kts$/, '')];
    const names = pattern ? [...text.matchAll(pattern)].map(([, name = '']) => name) : [];
    return names.filter((name) => !FRAMEWORK.test(name));
  },
};
