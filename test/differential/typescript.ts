import type { Dialect } from './harness';

export const dialect: Dialect = {
  language: 'typescript',
  programCommand: (file) => [process.execPath, file],
  callsCommand(calls) {
    const lines = calls.map(
      ({ owner, name, args }) => `console.log(require('./${owner}').${name}(${args.join(', ')}));`,
    );
    return [process.execPath, '-e', lines.join('\n')];
  },
  assemble: (snippets) => ({
    'Subject.js': snippets
      .map(({ top, body }, index) => `${top}\nexports.step${index} = (n) => {\n${body}\n};\n`)
      .join('\n'),
  }),
  subjects: [],
  snippets: [{ top: 'const seenNTH = [];', body: 'seenNTH.push(n); return seenNTH.join();' }],
};
