import { expect } from 'chai';
import { COMMANDS } from '../../graders/cli/cli';
import { parseCommandLine } from '../../graders/cli/parse';
import { classroom } from '../classwork/support';
import { needs } from '../support/needs';

const given = (...args: string[]) => parseCommandLine(args, COMMANDS)['given'];

describe("an option's value that starts with a dash", () => {
  it('is the value', () => {
    for (const comment of ['- text', '-x', '--', '--- a=b\n- c', '-1 for style', '--verbose', '-'])
      expect(given('override', 'a', 'b', '--comment', comment, '--json')).to.include({
        comment,
        json: true,
      });
    expect(
      given('--course', '-c', 'grade', 'a', '--out', '-o', '--only', '-a', '--only', '-b'),
    ).to.deep.include({ course: '-c', out: '-o', only: ['-a', '-b'] });
    expect(given('run', 'a', '--', '--main', '-x')['--']).to.eql(['--main', '-x']);
  });

  it("is missing where one of the command's options follows", () => {
    for (const next of ['--json', '--points=3'])
      expect(() => given('override', 'a', 'b', '--comment', next)).to.throw(
        '--comment needs a value',
      );
  });

  it("reaches the student's feedback as it was typed", async () => {
    needs('bubblewrap');
    const room = classroom();
    await room.grade();
    await room.run('override', 'sample', 'bo', '--comment', '- text', '--results', 'out');
    await room.grade();
    expect(room.results().bo.overrides.map(({ comment }) => comment)).to.eql(['- text']);
  });
});
