// A class of solitaire beside what instructors use today, the floor, and an unchanged regrade.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { isDeepStrictEqual } = require('node:util');
const { BASELINES } = require('../baselines');
const { checkAgreement } = require('../baselines/agreement');
const { runBaseline } = require('../baselines/run');
const { FULL_SAMPLE, solitaireClass } = require('../classes/solitaire');
const { floorOf } = require('../tools/floor');
const { grade } = require('../tools/katabook');
const { ms, percent, printTable, progress, seconds, target, times } = require('../tools/print');
const { timed } = require('../tools/timing');

const REGRADE_SHARE = 1 / 20;
const MOST_IDLE_STARTS = 100;

async function measure(workspace, language, { size, sampled, seed, jobs }) {
  const submissions = solitaireClass({ language, size, seed });
  const sample = submissions.slice(0, sampled);
  const baselines = [];
  if (sampled > 0) {
    const { results } = await grade(workspace, workspace.writeClass(sample), { jobs });
    for (const baseline of BASELINES.filter((one) => one.language === language)) {
      progress(`${baseline.name} on ${sampled}`);
      const ran = await runBaseline(workspace, baseline, sample, jobs);
      checkAgreement(baseline, ran.verdicts, sample, results);
      baselines.push({ baseline, ...ran });
    }
  } else await grade(workspace, workspace.writeClass(submissions.slice(0, 1)), { jobs });

  progress(`grade on ${size} in ${language}`);
  const folder = workspace.writeClass(submissions);
  const env = { USAGE_FILE: join(workspace.newFolder(), 'usage.json') };
  const nodeArgs = ['--require', require.resolve('../tools/own-usage')];
  const { value: first, cpuMs } = await timed(() =>
    grade(workspace, folder, { jobs, env, nodeArgs }),
  );
  const guestsMs = cpuMs - JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')).cpuMs;
  const again = await grade(workspace, folder, { jobs, out: first.out });
  if (!isDeepStrictEqual(again.results, first.results))
    throw new Error('An unchanged regrade changed a result.');
  const starts = Math.min(size, MOST_IDLE_STARTS);
  const floor = await floorOf(workspace, language, { starts, jobs });

  const each = first.ms / size;
  const share = again.ms / first.ms;
  return {
    ours: {
      language,
      'first run': seconds(first.ms),
      each: ms(each),
      floor: ms(floor),
      'above it': `${ms(each - floor)} (${times(each / floor)})`,
      regrade: `${seconds(again.ms)} (${percent(share)})`,
      target: target(percent(REGRADE_SHARE), share <= REGRADE_SHARE),
    },
    beside: baselines.map(({ baseline, verdicts, ms: total }) => ({
      baseline: baseline.name,
      each: ms(total / sampled),
      Katabook: ms(each),
      'as fast': times(total / sampled / each),
      target: target(`${baseline.target} ×`, total / sampled / each >= baseline.target),
      'guests alone': times(total / sampled / (guestsMs / jobs / size)),
      agreed: `${checkAgreement(baseline, verdicts, submissions, first.results)} of ${size}`,
    })),
  };
}

async function run(workspace, { languages, size = 300, sample = FULL_SAMPLE, seed, jobs }) {
  const sampled = Math.min(sample, size);
  const all = [];
  for (const language of languages)
    all.push(await measure(workspace, language, { size, sampled, seed, jobs }));
  printTable(
    `${size} submissions to solitaire, ${jobs} at a time`,
    all.map(({ ours }) => ours),
    `The whole command, with the sandbox on, reports written and no result remembered. The agents
    were prepared beforehand, as a machine does once. The floor is the runtime started in the
    sandbox to do nothing, ${jobs} at a time.`,
  );
  if (sampled === 0) return;
  printTable(
    `Beside the baselines, timed on the first ${sampled} of ${size}, ${jobs} at a time`,
    all.flatMap(({ beside }) => beside),
    `A baseline has no sandbox and writes no report. Its tests are copied into each submission's
    folder, untimed. There is one for each of the rubric's parts,
    except that the drivers cover three. Every verdict is compared: outside the sample, with the
    baseline's on a submission with the same mistake. Where work does not compile, both must say so.
    A baseline stops there, while Katabook goes on to credit the parts that reach no error. That
    credit is not compared. "Guests alone" is the ratio if the grader's own process cost nothing,
    which leaves the compilers, the sandboxes and the students' runtimes.`,
  );
}

module.exports = { run };
