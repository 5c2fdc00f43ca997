import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import { folderWith } from '../support/files';
import type { Dialect } from './harness';

const CALLER = `public class Caller {
  public static void main(String[] calls) throws Exception {
    for (String call : calls) {
      String[] words = call.split(" ");
      Object[] args = new Object[words.length - 2];
      for (int i = 0; i < args.length; i++) args[i] = Integer.valueOf(words[i + 2]);
      for (var method : Class.forName(words[0]).getDeclaredMethods()) {
        method.setAccessible(true);
        if (method.getName().equals(words[1])) System.out.println(method.invoke(null, args));
      }
    }
  }
}`;

let caller: string;

function compile(cwd: string) {
  const sources = readdirSync(cwd, { recursive: true }).filter((path) => path.endsWith('.java'));
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', ...sources], { cwd });
  return cwd;
}

export const dialect: Dialect = {
  language: 'java',
  build: compile,
  programCommand: (file) => ['java', '-ea', file.replace(/\.java$/, '').replaceAll('/', '.')],
  callsCommand(calls) {
    caller ??= compile(folderWith({ 'Caller.java': CALLER }));
    const words = calls.map(({ owner, name, args }) => [owner, name, ...args].join(' '));
    return ['java', '-ea', '-cp', ['.', caller].join(delimiter), 'Caller', ...words];
  },
  assemble: (snippets) => ({
    'Subject.java': `import java.util.*;\n\npublic class Subject {\n${snippets
      .map(
        ({ top, body }, index) =>
          `${top}\nstatic String step${index}(int n) throws Exception {\n${body}\n}\n`,
      )
      .join('\n')}}\n`,
  }),
  subjects: [],
  snippets: [
    {
      top: 'static List<Integer> seenNTH = new ArrayList<>();',
      body: 'seenNTH.add(n); return seenNTH.toString();',
    },
  ],
};
