import { expect } from 'chai';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const CASES = `
  - { name: Refuses, run: Ask, dialog: [{ send: -1 }, { waits: true }] }
  - { name: Accepts, run: Ask, dialog: [{ send: -1 }, { expect: Height }, { waits: true }, { send: 2 }, { waits: false }] }
  - { name: Too soon, run: Ask, dialog: [{ send: 2 }, { waits: true }] }
  - { name: Too late, run: Ask, dialog: [{ send: -1 }, { waits: false }] }
  `;

/** Each crashes or loops at the end of input. */
const PROGRAMS = {
  python: { 'ask.py': 'while int(input("Height? ")) < 0: pass' },
  java: {
    'Ask.java': `class Ask { public static void main(String[] a) {
      var in = new java.util.Scanner(System.in);
      do System.out.print("Height? "); while (in.nextInt() < 0); } }`,
  },
  cc: {
    'ask.c': `#include <stdio.h>
      int main(void) { int n = -1; do { printf("Height? "); scanf("%d", &n); } while (n < 0); }`,
  },
};

describe('a step "waits" in a dialog', () => {
  for (const [program, files] of Object.entries(PROGRAMS)) {
    it(`tells whether the program asks again, with ${program}`, async () => {
      needs(program, 'linux');
      const exercise = program === 'cc' && { exercise: 'languages: { c: { files: [ask.c] } }' };
      const result = await grade(files, { cases: CASES, ...exercise });
      expect(statuses(result)).to.eql(['passed', 'passed', 'failed', 'failed']);
      expect(result.cases[2].parts[0].message).to.equal(
        'After the input "2", your program ended, but it should have asked for input.',
      );
    });
  }
});
