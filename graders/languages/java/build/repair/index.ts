import { GraderFault } from '../../../../model/errors';
import type { TextFile } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import type { Compile, CompiledClass, Failure, Problem, TypeFacts } from '../compiler-process';
import type { Site } from '../coverage/site';
import { allTypes } from '../source/structure';
import { readUnit } from '../source/unit-reader';
import { Blame } from './blame';
import { lostIn, lostOverrides, type Lost } from './losses';
import { Patient, type Finding } from './patient';
import { HOOK_DECLARATION } from './stubs';

/** A file that has failed this many rounds is given up whole. A round mends one syntax error. */
const MAX_ROUNDS_A_FILE = 40;

export interface SourceError {
  source: SourceFile;
  offset: number;
  message: string;
}

export interface Repaired {
  classes: CompiledClass[];
  /** Those of the code as it was written. Stubs and `lost` refer to them by position. */
  errors: SourceError[];
  lost: Lost[];
  /** Each source as it was compiled in the end. */
  texts: TextFile[];
  patients: Patient[];
  sites: Record<string, Site[]>;
}

/** Compiles, and while that fails, puts stubs in place of what is broken and compiles again. */
export async function compileWhatCompiles(
  sources: SourceFile[],
  compile: Compile,
): Promise<Repaired> {
  if (sources.length === 0)
    return { classes: [], errors: [], lost: [], texts: [], patients: [], sites: {} };
  const ward = new Ward(sources);
  for (;;) {
    const patients = [...ward.patients.values()];
    const repaired = patients.length > 0;
    const texts = sources.map(({ path, text }) => ({
      path,
      text: ward.patients.get(path)?.text ?? text,
    }));
    const result = await compile({
      sources: repaired ? [...texts, HOOK_DECLARATION] : texts,
      repaired,
      lostMethods: patients.flatMap(lostOverrides),
    });
    if ('classes' in result) {
      const classes = result.classes.filter(({ file }) => file !== HOOK_DECLARATION.path);
      const lost = patients.flatMap(lostIn);
      return { classes, errors: ward.errors, lost, texts, patients, sites: result.sites ?? {} };
    }
    ward.treat(result);
  }
}

/** A file's share of one round. */
interface Case {
  patient: Patient;
  found: Finding[];
  facts: TypeFacts[];
}

/** The files under repair, and the errors found in them so far. */
class Ward {
  readonly patients = new Map<string, Patient>();
  readonly errors: SourceError[] = [];
  private readonly rounds = new Map<Patient, number>();
  private ownClasses?: Set<string>;
  private hasSeenMeaning = false;

  constructor(private readonly sources: SourceFile[]) {}

  treat(failure: Failure): void {
    const cases = this.admit(failure);
    let isSettled = true;
    for (const { patient, found, facts } of cases) {
      const rounds = (this.rounds.get(patient) ?? 0) + Number(found.length > 0);
      this.rounds.set(patient, rounds);
      if (found[0] && rounds > MAX_ROUNDS_A_FILE) patient.giveUp(found[0].hit.error);
      if (patient.treat(found, facts)) isSettled = false;
    }
    if (isSettled) for (const { patient, found, facts } of cases) patient.fillGaps(found, facts);

    // Each round must change something, or it would come again for ever.
    for (let surrenders = 0; surrenders <= 2; surrenders++) {
      if (cases.filter(({ patient }) => patient.rewrite()).length > 0) return;
      for (const { patient, found } of cases) if (found[0]) patient.giveUp(found[0].hit.error);
    }
    const reason = failure.problems[0]?.message ?? 'it gave no reason';
    throw new GraderFault(`The Java compiler failed, on no line of the code: ${reason}`);
  }

  private admit({ phase, problems, types }: Failure): Case[] {
    const ownClasses = (this.ownClasses ??= classesIn(this.sources));
    const blame = new Blame([...this.patients.values()], this.hasSeenMeaning);
    const inSyntax = phase === 'syntax';
    this.hasSeenMeaning ||= !inSyntax;

    return this.sources.flatMap((source) => {
      const own = problems.filter(({ file }) => file === source.path);
      if (own.length === 0 && !this.patients.has(source.path)) return [];
      // Newer JDKs read a method outside its class as a program with no class.
      const isMisread = inSyntax || own.some(({ code }) => code.startsWith('implicit.class'));
      const patient = this.patients.get(source.path) ?? new Patient(source, isMisread, ownClasses);
      this.patients.set(source.path, patient);
      // After one syntax error, the parser's further complaints may be about sound code.
      const found = (inSyntax ? own.slice(0, 1) : own).map((problem) =>
        this.examine(problem, patient, inSyntax, blame),
      );
      return [{ patient, found, facts: types.filter(({ file }) => file === source.path) }];
    });
  }

  private examine(problem: Problem, patient: Patient, inSyntax: boolean, blame: Blame): Finding {
    const { code, message } = problem;
    const site = patient.locate(problem.offset, code);
    const cause = inSyntax ? site.stubFor : blame.causeOf(problem, site, patient);
    const error = cause ?? this.record({ source: patient.source, offset: site.offset, message });
    return {
      site,
      hit: { error, code, offset: site.offset, inStub: site.stubFor !== undefined, inSyntax },
    };
  }

  private record(error: SourceError): number {
    const known = this.errors.findIndex(
      ({ source, offset }) => source === error.source && offset === error.offset,
    );
    return known >= 0 ? known : this.errors.push(error) - 1;
  }
}

function classesIn(sources: SourceFile[]): Set<string> {
  return new Set(
    sources.flatMap(({ text }) => allTypes(readUnit(text).types).map(({ name }) => name)),
  );
}
