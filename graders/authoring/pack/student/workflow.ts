// What checks a student's repository on each push, with the pack's own engine.

import { stringify } from 'yaml';
import type { Exercise } from '../../../model/exercise';
import { type PackFile, textFile } from '../files';
import type { Runtimes } from '../runtimes';

/** For GitHub Actions. */
export function workflow({ id }: Exercise, { node, pinned, debianPackages }: Runtimes): PackFile {
  const packages = debianPackages.join(' ');
  const install = `dpkg -s ${packages} >/dev/null 2>&1 ||\n  { sudo apt-get update && sudo apt-get install -y ${packages}; }\n`;
  const check = [
    'summary="$RUNNER_TEMP/katabook.md"',
    `echo 'The work could not be checked. See the log of this job.' >"$summary"`,
    'status=0',
    'node katabook check "$EXERCISE" "$EXERCISE" --markdown "$summary" || status=$?',
    'cat "$summary" >>"$GITHUB_STEP_SUMMARY"',
    'exit "$status"',
    '',
  ].join('\n');
  const steps = [
    // The student's code runs even if the runner has no sandbox, so it is left no token.
    { uses: 'actions/checkout@v4', with: { 'persist-credentials': false } },
    { uses: 'actions/setup-node@v4', with: { 'node-version': node } },
    ...pinned.flatMap((runtime) => runtime.steps),
    ...(packages === '' ? [] : [{ name: 'Install the languages', run: install }]),
    { name: 'Check', env: { EXERCISE: id }, run: check },
  ];
  const document = {
    name: 'Katabook',
    on: ['push', 'workflow_dispatch'],
    permissions: { contents: 'read' },
    jobs: { check: { 'runs-on': 'ubuntu-24.04', 'timeout-minutes': 15, steps } },
  };
  return textFile('.github/workflows/katabook.yml', stringify(document, { lineWidth: 0 }));
}

/** For Classroom 50, whose own workflow starts this script in the student's repository. */
export function classroom50Autograder({ id }: Exercise, runtimes: Runtimes): PackFile {
  const { node, pinned, debianPackages } = runtimes;
  const runtime = {
    node: String(node),
    ...Object.fromEntries(pinned.map((one) => [one.id, one.version])),
    ...(debianPackages.length > 0 && { apt: debianPackages }),
  };
  const commands = pinned.flatMap(({ steps }) => steps.flatMap(({ run }) => run ?? []));
  return textFile(
    'autograder.py',
    `"""Checks the work for Classroom 50. Give the assignment this runtime:

${JSON.stringify(runtime)}
"""

import subprocess
import sys
from pathlib import Path

EXERCISE = ${JSON.stringify(id)}
INSTALL = ${JSON.stringify(commands)}

pack = Path(__file__).resolve().parent
result = Path("result.json")
if not Path("katabook").is_file():
    sys.exit("The repository lacks katabook and .katabook/. Commit the whole pack to its template.")
result.unlink(missing_ok=True)
for command in INSTALL:
    subprocess.run(command, shell=True, check=True)
# The engine is the repository's, since it is larger than the 10 MB that a bundle may have.
check = ["node", "katabook", "check", EXERCISE, EXERCISE, "--course", pack]
reports = ["--classroom50", result, "--markdown", "release-body.md"]
status = subprocess.run(check + reports, check=False).returncode
# Lost points are a result. Any other failure makes the runner record an error.
sys.exit(0 if status in (0, 1) and result.is_file() else 1)
`,
  );
}
