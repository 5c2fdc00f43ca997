import type { Dialect } from './harness';

const indent = (text: string) => text.trimEnd().replace(/^/gm, '    ');

export const dialect: Dialect = {
  language: 'python',
  programCommand: (file) => ['python3', '-B', file],
  callsCommand(calls) {
    const lines = calls.flatMap(({ owner, name, args }) => {
      const module = owner.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
      return [`import ${module}`, `print(${module}.${name}(${args.join(', ')}))`];
    });
    return ['python3', '-B', '-c', lines.join('\n')];
  },
  assemble: (snippets) => ({
    'subject.py': snippets
      .map(({ top, body }, index) => `${top}\n\ndef step${index}(n):\n${indent(body)}\n`)
      .join('\n'),
  }),
  subjects: [],
  snippets: [{ top: 'seen_NTH = []', body: 'seen_NTH.append(n)\nreturn str(seen_NTH)' }],
};
