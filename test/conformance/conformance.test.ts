// Every agent must give the same verdicts for the same cases. Each language's subject is graded
// once, through the whole engine, and each case is then reported as a test of its own.
//
// One language: --grep 'Conformance of Java'. Another runtime: KATABOOK_JAVA or KATABOOK_PYTHON.

import { expect } from 'chai';
import { LANGUAGES } from '../../graders/languages';
import type { Language } from '../../graders/languages/language';
import type { PartResult, Result } from '../../graders/model/result';
import { needs } from '../support/needs';
import { chance, draws, exceptions, freshState, latching } from './faults';
import type { Probe } from './probe';
import { input, printing, programs, topLevel } from './streams';
import { gradeSubject, markAt } from './subject';
import { handles, names, values } from './values';

const TOPICS: Record<string, Probe[]> = {
  names,
  values,
  handles,
  printing,
  input,
  programs,
  'code at the top level': topLevel,
  exceptions,
  'faults latch': latching,
  'fresh state': freshState,
  chance: [...chance, draws],
};
const GRADING_TIMEOUT_MS = 300_000;

for (const language of LANGUAGES) {
  describe(`Conformance of ${language.name}`, () => {
    needs(language.id);
    const applies = ({ only }: Probe) => only?.includes(language.id) ?? true;
    let result: Result;

    before(async function () {
      this.timeout(Math.max(this.timeout(), GRADING_TIMEOUT_MS));
      result = await gradeSubject(language, Object.values(TOPICS).flat().filter(applies));
      expect(result.status, result.reason ?? '').to.equal('graded');
    });

    for (const [topic, probes] of Object.entries(TOPICS)) {
      describe(topic, () => {
        for (const probe of probes.filter(applies)) {
          it(probe.name, () => expectVerdict(probe, partsOf(result, probe), language));
        }
      });
    }

    it('lists the compile error, and no other', () => {
      expect(result.compileErrors.map((error) => markAt(language, error))).to.eql(['breaks here']);
    });

    it('tells an exception on loading in the same words each time', () => {
      const loading = latching.filter(({ at }) => at?.includes('fails to load here'));
      const [one, other] = loading.map((probe) => partsOf(result, probe)[0].message);
      expect(one).to.be.a('string').and.equal(other);
    });

    if (topLevel.every(applies)) {
      it('notes the lines that an import cuts short', () => {
        expect(result.notes.filter((note) => /\bunguarded\.\w+/i.test(note)).join()).to.match(
          /:\d+ reads input/,
        );
      });
    }

    it('shows no absolute path', () => {
      expect(JSON.stringify([result.cases, result.notes, result.compileErrors])).not.to.match(
        /[ "'(]\/(?!dev\/stdin)\w+\//,
      );
    });

    it('draws the same in another process, with no parts before it', async () => {
      const [first] = partsOf(result, draws);
      const [again] = partsOf(await gradeSubject(language, [draws]), draws);
      expect(first.actual).to.have.length.above(100);
      expect(again.actual).to.equal(first.actual);
    });
  });
}

function partsOf(result: Result, probe: Probe): PartResult[] {
  return result.cases.find(({ name }) => name === probe.name)?.parts ?? [];
}

function expectVerdict(
  { status = 'passed', says, at }: Probe,
  parts: PartResult[],
  language: Language,
) {
  const statuses = parts.map((part) => part.status);
  expect(statuses, JSON.stringify(parts, null, 2).slice(0, 2000)).to.eql([status].flat());
  if (says) expect(parts[0].message).to.match(says);
  if (at)
    expect(parts[0].trace?.slice(0, at.length).map((frame) => markAt(language, frame))).to.eql(at);
}
