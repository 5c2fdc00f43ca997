import { expect } from 'chai';
import type { PartResult } from '../../graders/model/result';
import { failuresOf } from '../../graders/reports/failure-details';
import { caseOf, part, resultOf } from './samples';

describe('the account of a failure', () => {
  function messageOf(rest: Partial<PartResult>) {
    const result = resultOf([caseOf('A', [part('A', { status: 'failed', ...rest })])]);
    return failuresOf(result)[0]!.parts[0]!.message;
  }

  function sharedHints(status: PartResult['status']) {
    const cases = ['A', 'B'].map((name) =>
      caseOf(name, [part('p', { status, message: 'Same.' })], { hint: `Mind ${name}.` }),
    );
    return failuresOf(resultOf(cases))[0]!.remarks.flatMap(({ text, isHint }) =>
      isHint ? text : [],
    );
  }

  it('drops a message that only repeats the values, in whatever spelling', () => {
    const message = 'Expected false but got true.';
    expect(messageOf({ message, expected: 'False', actual: 'True' })).to.equal(undefined);
    expect(messageOf({ message })).to.equal(message);
    const longer = 'Expected 2 items but got 1.';
    expect(messageOf({ message: longer, expected: '[1, 2]', actual: '[1]' })).to.equal(longer);
  });

  it('says whose hint is whose when one cause fails several cases', () => {
    expect(sharedHints('error')).to.deep.equal(['(A) Mind A.', '(B) Mind B.']);
  });

  it('gives no hints on logic for a name that several cases could not find', () => {
    expect(sharedHints('not-found')).to.deep.equal([]);
  });

  it('says what blocked means for a hidden case', () => {
    const result = resultOf([caseOf('Long', [], { hidden: true, status: 'blocked', max: 2 })]);
    expect(failuresOf(result)[0]!.remarks[0]!.text).to.equal(
      'Long (0/2): blocked until another case passes',
    );
  });
});
