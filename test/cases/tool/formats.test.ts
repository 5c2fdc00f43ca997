import { expect } from 'chai';
import { FINDING_FORMATS, TEST_FORMATS } from '../../../graders/cases/tool/formats';
import { dedent } from '../../support/files';

const testsIn = (format, text) =>
  TEST_FORMATS[format]
    .read(dedent(text))
    ?.tests.filter(({ isSummary }) => !isSummary)
    .map(({ name, outcome, message }) => [name, outcome, message].filter(Boolean).join('|'));

describe("a tool's report", () => {
  it('is read from JUnit XML, among prints, and only when it is whole', () => {
    const xml = `a < b <!-- {
      <?xml version="1.0"?><testsuites><testsuite name="s">
      <testcase classname="A" name="x &lt; y"/>
      <testcase name="fails"><failure message="no"><![CDATA[at <testcase>]]></failure></testcase>
      <testcase name="throws"><error>bad</error><system-out>fine</system-out></testcase>
      <testcase name="off"><skipped/></testcase><testcase name="disabled" status="notrun"/>
      </testsuite></testsuites> done`;
    expect(testsIn('junit', xml)).to.eql([
      'x < y|passed',
      'fails|failed|no\nat <testcase>',
      'throws|failed|bad',
      'off|skipped',
      'disabled|skipped',
    ]);
    expect(testsIn('junit', xml.slice(0, xml.indexOf('<failure')))).to.equal(undefined);
  });

  it('is read from TAP, with subtests, directives and blocks, up to a bail-out', () => {
    const text = `
      TAP version 14
      okay, starting
      # Subtest: outer
          ok 1 - inner # time=3ms
          not ok 2 - issue \\#4
            ---
            duration_ms: 1.5
            error: |-
              ok 9 - quoted
            ...
          1..2
      not ok 1 - outer
      not ok 2
      # got 3
      ok 3 - later # SKIP not yet
      Bail out!
      ok 4 - after`;
    expect(testsIn('tap', text)).to.eql([
      'outer > inner|passed',
      'outer > issue #4|failed|error: |-\n  ok 9 - quoted',
      'Test 2|failed|got 3',
      'later|skipped|# SKIP not yet',
    ]);
    expect(testsIn('tap', 'Segmentation fault')).to.equal(undefined);
  });

  it("is read from Gradescope's results, and not from an object that was printed before", () => {
    const forged = JSON.stringify({ tests: [{ name: 'a', score: 2, max_score: 2 }] });
    const real = JSON.stringify({
      tests: [{ name: 'a', score: '1', max_score: 2, output: 'half' }],
    });
    expect(testsIn('gradescope', `${forged}\n{ oops${real}\n`)).to.eql(['a|failed|half']);
    expect(testsIn('gradescope', '{"score": 4}')).to.eql(['Score|passed']);
    expect(testsIn('gradescope', '{"other": 4}')).to.equal(undefined);
  });

  it('gives the faults of a SARIF log, and nothing for a run that failed', () => {
    const result = (text, more = {}) => ({ message: { text }, ...more });
    const physicalLocation = { artifactLocation: { index: 0 }, region: { startLine: 3 } };
    const run = {
      artifacts: [{ location: { uri: 'my%20file.py' } }],
      results: [
        result('placed', { locations: [{ physicalLocation }] }),
        result('in the source', { suppressions: [{ kind: 'inSource' }] }),
        result('waived', { suppressions: [{ kind: 'external' }] }),
        result('fine', { kind: 'pass' }),
      ],
    };
    const read = (one) => FINDING_FORMATS.sarif(JSON.stringify({ runs: [one] }));
    expect(read(run).map(({ file, line, message }) => [file, line, message])).to.eql([
      ['my file.py', 3, 'placed'],
      [undefined, undefined, 'in the source'],
    ]);
    expect(read({ results: [], invocations: [{ executionSuccessful: false }] })).to.equal(
      undefined,
    );
    expect(read({})).to.equal(undefined);
  });

  it("gives the errors of Checkstyle's XML, and nothing where it gave up", () => {
    const read = (inner) => FINDING_FORMATS.checkstyle(`<checkstyle><file name="A.java">${inner}`);
    const end = '</file></checkstyle>';
    const errors = '<error line="2" message="m" source="S"/><error severity="ignore" line="3"/>';
    expect(read(errors + end).map(({ line, rule }) => [line, rule])).to.eql([[2, 'S']]);
    expect(read(`<exception>x</exception>${end}`)).to.equal(undefined);
    expect(read(errors)).to.equal(undefined);
  });
});
