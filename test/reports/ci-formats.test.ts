import { expect } from 'chai';
import { parse } from 'yaml';
import { renderJUnit } from '../../graders/reports/junit';
import { renderTap } from '../../graders/reports/tap';
import { caseOf, part, resultOf, ungraded } from './samples';

const wrong = part('a < b', {
  status: 'failed',
  message: 'Wrong & "bad".',
  expected: '1\n2',
  actual: '\0',
});
const thrown = part('b', {
  status: 'error',
  message: 'Threw.',
  trace: [{ file: 'A.java', line: 3 }],
});
const result = resultOf([
  caseOf('Rows', [part('b'), wrong, thrown, { ...wrong, name: 'c', scored: false }]),
  caseOf('Secret # TODO', [], { hidden: true, status: 'partial', score: 1, max: 2, hint: 'Ties.' }),
  caseOf('Style', [part('Style', { status: 'pending' })]),
]);

describe('renderJUnit', () => {
  it('writes one flat suite with unique names', () => {
    expect(renderJUnit(result)).to.equal(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="2" errors="1" skipped="2">
  <testsuite name="chess" tests="6" failures="2" errors="1" skipped="2">
    <properties>
      <property name="language" value="java"/>
      <property name="status" value="graded"/>
      <property name="earned" value="2"/>
      <property name="score" value="2"/>
      <property name="max" value="6"/>
    </properties>
    <testcase classname="1042.chess" name="Rows: b"/>
    <testcase classname="1042.chess" name="Rows: a &lt; b">
      <failure message="Wrong &amp; &quot;bad&quot;." type="failed">Wrong &amp; &quot;bad&quot;.
expected:
1
2
actual: &lt;NUL&gt;</failure>
    </testcase>
    <testcase classname="1042.chess" name="Rows: b (2)" file="A.java" line="3">
      <error message="Threw." type="error">Threw.
at: A.java:3</error>
    </testcase>
    <testcase classname="1042.chess" name="Rows: c">
      <skipped message="not scored (failed)"/>
    </testcase>
    <testcase classname="1042.chess" name="Secret # TODO">
      <failure message="partial (1 of 2 points)" type="partial">partial (1 of 2 points)
hint: Ties.</failure>
    </testcase>
    <testcase classname="1042.chess" name="Style">
      <skipped message="pending: a person marks it"/>
    </testcase>
  </testsuite>
</testsuites>
`);
  });

  it('makes an ungraded result an error', () => {
    expect(renderJUnit(ungraded('No JDK.')))
      .to.include('tests="1" failures="0" errors="1"')
      .and.include('No JDK.')
      .and.not.include('name="score"');
  });
});

describe('renderTap', () => {
  const pointsOf = (tap: string) => tap.split('\n').filter((line) => !/^( |$)/.test(line));

  it('plans every point, and lets no name excuse a failure', () => {
    expect(pointsOf(renderTap(result))).to.deep.equal([
      'TAP version 14',
      '1..6',
      'ok 1 - Rows: b',
      'not ok 2 - Rows: a < b',
      'not ok 3 - Rows: b (2)',
      'ok 4 - Rows: c # SKIP not scored (failed)',
      'not ok 5 - Secret \\# TODO',
      'ok 6 - Style # SKIP pending: a person marks it',
      '# chess: graded, 2 of 6 points',
    ]);
  });

  it('explains a failure in YAML', () => {
    const [, block] = /^ {2}---\n([^]*?)^ {2}\.\.\.$/m.exec(renderTap(result));
    expect(parse(block)).to.deep.equal({
      message: wrong.message,
      status: 'failed',
      expected: '1\n2',
      actual: '<NUL>',
    });
  });

  it('fails an ungraded result', () => {
    expect(pointsOf(renderTap(ungraded('No JDK.\nok 2'))).slice(1)).to.deep.equal([
      '1..1',
      'not ok 1 - Grading',
      '# chess: ungraded',
    ]);
  });

  it("follows a marker's decision, and fails only on what counts", () => {
    const cases = [
      caseOf('Appealed', [wrong], { status: 'passed', score: 1 }),
      caseOf('Void', [wrong], { void: true }),
      caseOf('Bonus', [wrong], { extra: true }),
    ];
    const compileErrors = [{ file: 'A.java', line: 1, message: 'bad' }];
    const tap = renderTap(
      resultOf(cases, { overrides: [{ case: 'Appealed', points: 1 }], compileErrors }),
    );
    expect(pointsOf(tap).slice(2, -1)).to.deep.equal([
      'not ok 1 - Compiling',
      'ok 2 - Appealed',
      'ok 3 - Void # SKIP void (failed)',
      'ok 4 - Bonus # SKIP extra credit (failed)',
    ]);
  });
});
