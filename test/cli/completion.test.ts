import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { COMMANDS } from '../../graders/cli/cli';
import { commandLine } from '../../graders/system/command-line';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';

const course = () =>
  folderWith({
    'exercises/sums/exercise.yaml': 'languages: { java: {}, lua: {} }',
    'exercises/sorts/exercise.yaml': 'languages: [',
    'fixtures/sums/cases.yaml': '- name: Small sums\n- name: 007\n- name: "Esc\\e[2J"',
  });

/** The words are split at `|`. */
async function offers(line: string, cwd = course()) {
  const words = ['completion', 'bash', '--', ...line.split('|')];
  const { status, stdout, stderr } = await katabook(words, { cwd });
  expect([status, stderr]).to.deep.equal([0, '']);
  return stdout.match(/^[^\t\n]+/gm) ?? [];
}

describe('completion', () => {
  for (const [line, expected] of Object.entries({
    '': COMMANDS.map(({ name }) => name),
    co: ['coverage', 'completion'],
    'check|': ['sorts', 'sums'],
    '--json|check|--watch|su': ['sums'],
    'check|sums|': [],
    'new|': [],
    'check|sums|--w': ['--watch'],
    'check|sums|--watch|--w': [],
    'check|sums|--file|a=b|--f': ['--file'],
    'grade|--no': ['--no-scale', '--no-cache', '--no-sandbox'],
    'grade|sums|--out|': [],
    'run|--j': [],
    'run|sums|--|--s': [],
    'pack|--for|': ['student', 'gradescope'],
    'pack|--for=s': ['--for=student'],
    'pack|--for|=': ['student', 'gradescope'],
    'pack|--for|=|s': ['student'],
    'pack|--for|=|student|su': ['sums'],
    'completion|z': ['zsh'],
    'start|sums|--language|': ['java', 'lua'],
    'new|mine|--language|p': ['python'],
    'override|sums|1|--case|': ['Small sums', '007'],
    'record|sums|--case|"Small s': ['Small sums'],
    'record|sums|--case|Small\\ s': ['Small sums'],
    'start|sorts|--language|': [],
    'record|absent|--case|': [],
    'check|--course|absent|': [],
    'nonsense|--help|--v': ['--version'],
  })) {
    it(`offers ${expected.length} for "${line}"`, async () => {
      expect(await offers(line)).to.deep.equal(expected);
    });
  }

  it('looks in the course that the line names', async () => {
    expect(await offers(`check|--course|${course()}|su`, folderWith())).to.deep.equal(['sums']);
  });

  it('answers bash, and stays silent when the command fails', async function () {
    if (process.platform === 'win32') this.skip();
    const script = (await katabook(['completion', 'bash'])).stdout;
    const replies = (program: string) => {
      const bin = folderWith({ katabook: `#!/bin/sh\n${program}\n` });
      chmodSync(join(bin, 'katabook'), 0o755);
      const press = 'COMP_WORDS=(katabook record sums --case S) COMP_CWORD=4; _katabook';
      const { stdout, stderr } = spawnSync(
        'bash',
        ['-c', `${script}${press}; printf %s "\${COMPREPLY[@]}"`],
        {
          cwd: course(),
          env: { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` },
          encoding: 'utf8',
        },
      );
      return stdout + stderr;
    };
    const [register, main] = ['scripts/register.js', 'graders/cli/main.ts'].map((path) =>
      join(REPOSITORY, path),
    );
    expect(replies(`exec ${commandLine([process.execPath, '-r', register, main])} "$@"`)).to.equal(
      'Small\\ sums',
    );
    expect(replies('echo broken >&2; exit 3')).to.equal('');
  });
});
