import { expect } from 'chai';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

describe('a full name in a script or a table', () => {
  needs('java');
  const files = { 'Box.java': 'class Box { static int one() { return 1; } }' };

  it("reaches a Java class in a package, and yields to the script's own names", async () => {
    const cases = `
      - { name: Table, call: java.lang.Math.abs, rows: [{ args: [-2], returns: 2 }] }
      - name: Script
        script: |
          const own = { Value: 3 };
          console.log(new java.awt.Color(255, 0, 0).getRed(), own.Value, student.Box.one());
        stdout: 255 3 1
      - { name: Absent, call: java.util.Nothing.at, rows: [{ args: [], throws: true }] }
    `;
    expect(statuses(await grade(files, { cases }))).to.deep.equal([
      'passed',
      'passed',
      'not-found',
    ]);
  });
});
