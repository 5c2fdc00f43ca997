import { expect } from 'chai';
import { needs } from '../support/needs';
import { classroom } from './support';

describe('an edited copy of a supplied file', () => {
  needs('bubblewrap');

  it('is a concern of the run and of the report, unless only its layout differs', async () => {
    const starter = 'exercises/sample/starter/typescript';
    const room = classroom({
      [`${starter}/Given.ts`]: 'export const N = 1;\n',
      [`${starter}/Stub.ts`]: 'export const M = 0;\n',
      [`${starter}/given.txt`]: 'one\ntwo\n',
      'fixtures/sample/support/typescript/Stub.ts': 'export const M = 5;\n',
      'class/007/Given.ts': 'export const N=1;\r\n',
      'class/007/Stub.ts': 'export const M = 0;\n',
      'class/007/given.txt': 'one\r\ntwo\r\n',
      'class/bo/Given.ts': 'export const N = 2;\n',
      'class/bo/given.txt': 'three\n',
    });
    for (const options of [[], ['--only', '007']]) {
      const { concerns } = (await room.grade('--json', ...options)).json();
      expect(concerns.map(({ student, message }) => [student.id, message.split(',')[0]])).to.eql([
        ['bo', 'They changed the supplied Given.ts'],
        ['bo', 'They changed the supplied given.txt'],
      ]);
      expect(room.read('out/report.html')).to.include('They changed the supplied Given.ts');
    }
    expect(room.results().bo.editedFiles).to.eql(['Given.ts', 'given.txt']);
    expect(room.scores()).to.eql({ '007': 10, bo: 3 });
  });
});
