// Whether Katabook and a baseline find the same.
const { BROKEN, RIGHT } = require('../classes/solitaire');

const NOT_COMPILED = 'does not compile';
/** Each tool spells a test's name in its own way. */
const keyOf = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, '');
/** Where a case takes a whole checks file, its parts' names start with its own already. */
const titleOf = (caseName, { name }) => (name.startsWith(caseName) ? name : `${caseName} ${name}`);
const listOf = (tests) =>
  tests.map(([name, passed]) => `${keyOf(name)} ${passed ? 'passes' : 'fails'}`);

/** A baseline gives nothing for work that does not compile, so Katabook's credit for it is not compared. */
function oursOf(result, { cases }) {
  if (result.compileErrors.length > 0) return [NOT_COMPILED];
  const parts = result.cases.flatMap(({ name, parts }) => parts.map((part) => [name, part]));
  return listOf(
    parts
      .filter(([name]) => cases?.includes(name) ?? true)
      .map(([name, part]) => [titleOf(name, part), part.status === 'passed']),
  );
}

/** The two might agree on a class that is not what it claims to be. */
function checkFlaw({ id, flaw }, result) {
  const isBroken = result.compileErrors.length > 0;
  const isRight = !isBroken && result.score === result.max;
  if (isBroken !== (flaw === BROKEN) || isRight !== (flaw === RIGHT))
    throw new Error(`${id} was written as "${flaw}", and earns ${result.score}.`);
}

/**
 * `verdicts` are the baseline's for the first of `submissions`. Each of the others is held to those
 * of a submission with the same flaw. Throws at a difference, and gives how many were compared.
 */
function checkAgreement(baseline, verdicts, submissions, results) {
  const byFlaw = new Map(verdicts.map((verdict, place) => [submissions[place].flaw, verdict]));
  let compared = 0;
  submissions.forEach((submission, place) => {
    const result = results.get(submission.id);
    checkFlaw(submission, result);
    const verdict = place < verdicts.length ? verdicts[place] : byFlaw.get(submission.flaw);
    if (verdict === undefined) return;
    const [ours, theirs] = [oursOf(result, baseline), verdict ? listOf(verdict) : [NOT_COMPILED]];
    const differences = [
      ...ours.filter((one) => !theirs.includes(one)).map((one) => `Katabook: ${one}`),
      ...theirs.filter((one) => !ours.includes(one)).map((one) => `${baseline.name}: ${one}`),
    ];
    if (differences.length > 0) {
      const heading = `The verdicts on ${submission.id} (${submission.flaw}) differ.`;
      throw new Error([heading, ...differences].join('\n  '));
    }
    compared++;
  });
  return compared;
}

module.exports = { checkAgreement };
