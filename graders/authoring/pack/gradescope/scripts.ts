// The two scripts that Gradescope runs. They find /autograder from where they lie, so a copy runs anywhere.

import type { PinnedRuntime } from '../../../languages/authoring';
import { renderGradescopeUngraded } from '../../../reports/platforms/gradescope';
import type { Runtimes } from '../runtimes';

const opening = ({ pinned }: Runtimes): string => `#!/usr/bin/env bash
set -euo pipefail

root=$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd -P)
[ -f "$root/source/katabook.json" ] || root=$(dirname "$root")
export PATH="$root/node/bin:${pinned.map(({ id }) => `$root/${id}/bin:`).join('')}$PATH"

# Students' code may run as another user, who needs the cache and must see nothing else.
export KATABOOK_CACHE="$root/cache"
umask 022
mkdir -p "$KATABOOK_CACHE" "$root/results" "$root/submission"
chmod a+x "$root"
chmod 755 "$KATABOOK_CACHE"
chmod 700 "$root/source" "$root/results" "$root/submission"
`;

const GRADER = 'node "$root/source/engine/dist/cli/gradescope.js" "$root"';

export function setup(runtimes: Runtimes): string {
  const { node, pinned, debianPackages } = runtimes;
  return `${opening(runtimes)}
apt_install() {
  local package absent=()
  for package in "$@"; do
    dpkg -s "$package" 2>/dev/null | grep 'ok installed' >/dev/null || absent+=("$package")
  done
  [ "\${#absent[@]}" -gt 0 ] || return 0
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "\${absent[@]}"
}

# For a language that exercise.yaml defines, add its package here.
packages=(${['bubblewrap', 'util-linux', ...debianPackages].join(' ')})
apt_install "\${packages[@]}"

# These are the versions that the exercise was packed on.
${[nodeAt(node), ...pinned].map(installing).join('\n')}
# The image is not built unless the references earn full marks in it.
${GRADER} --references
`;
}

type Installable = Omit<PinnedRuntime, 'steps'>;

function installing({ id, version, test, install }: Installable): string {
  return `has_${id}() { { ${test}; } >/dev/null 2>&1; }
if ! has_${id}; then
${install.replace(/^/gm, '  ')}
  hash -r
  has_${id} || { echo "${id} ${version} could not be installed." >&2; exit 1; }
fi
`;
}

function nodeAt(major: number): Installable {
  return {
    id: 'node',
    version: String(major),
    // Early releases of 20 and 22 cannot require an ES module, as the engine does.
    test: `node -e 'process.exit(parseInt(process.versions.node) === ${major} && process.features.require_module ? 0 : 1)'`,
    install: `apt_install curl ca-certificates
releases=https://nodejs.org/dist/latest-v${major}.x
machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
mkdir -p "$root/node"
cd "$root/node"
curl -fsSL "$releases/SHASUMS256.txt" | grep -- "-linux-$machine\\.tar\\.gz$" >checksum
archive=$(awk '{ print $2 }' checksum)
curl -fsSL "$releases/$archive" >"$archive"
sha256sum --check checksum
tar -xzf "$archive" --strip-components=1 --no-same-owner
rm "$archive" checksum`,
  };
}

export function runAutograder(runtimes: Runtimes): string {
  const fallback = renderGradescopeUngraded(
    'The autograder stopped before it had a result. It may have run out of time or memory.',
  );
  return `${opening(runtimes)}[ ! -f "$root/submission_metadata.json" ] || chmod 600 "$root/submission_metadata.json"

cat >"$root/results/results.json" <<'END'
${fallback}END

exec ${GRADER}
`;
}
