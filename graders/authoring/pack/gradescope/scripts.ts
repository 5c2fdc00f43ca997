// The two scripts that Gradescope runs. They find /autograder from where they lie, so a copy runs anywhere.

import { debianPackagesOf } from '../debian';
import type { Exercise } from '../../../model/exercise';
import { renderGradescopeUngraded } from '../../../reports/platforms/gradescope';

const OPENING = `#!/usr/bin/env bash
set -euo pipefail

root=$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd -P)
[ -f "$root/source/katabook.json" ] || root=$(dirname "$root")
export PATH="$root/node/bin:$PATH"

# Students' code may run as another user, who needs the cache and must see nothing else.
export KATABOOK_CACHE="$root/cache"
umask 022
mkdir -p "$KATABOOK_CACHE" "$root/results" "$root/submission"
chmod a+x "$root"
chmod 755 "$KATABOOK_CACHE"
chmod 700 "$root/source" "$root/results" "$root/submission"
`;

const GRADER = 'node "$root/source/engine/dist/cli/gradescope.js" "$root"';

export function setup(exercise: Exercise): string {
  return `${OPENING}
# For a language that exercise.yaml defines, add its package here.
packages=(${['bubblewrap', 'util-linux', ...debianPackagesOf(exercise)].join(' ')})

has_node() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number);
    process.exit((a === 20 && b >= 19) || (a === 22 && b >= 12) || a > 22 ? 0 : 1)' 2>/dev/null
}
has_node || packages+=(curl ca-certificates)

absent=()
for package in "\${packages[@]}"; do
  dpkg -s "$package" 2>/dev/null | grep 'ok installed' >/dev/null || absent+=("$package")
done
if [ "\${#absent[@]}" -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "\${absent[@]}"
fi

# Ubuntu's own Node.js is too old.
if ! has_node; then
  releases=https://nodejs.org/dist/latest-v22.x
  machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  mkdir -p "$root/node"
  cd "$root/node"
  curl -fsSL "$releases/SHASUMS256.txt" | grep -- "-linux-$machine\\.tar\\.gz$" >checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSL "$releases/$archive" >"$archive"
  sha256sum --check checksum
  tar -xzf "$archive" --strip-components=1 --no-same-owner
  rm "$archive" checksum
  hash -r
fi

# The image is not built unless the references earn full marks in it.
${GRADER} --references
`;
}

export function runAutograder(): string {
  const fallback = renderGradescopeUngraded(
    'The autograder stopped before it had a result. It may have run out of time or memory.',
  );
  return `${OPENING}[ ! -f "$root/submission_metadata.json" ] || chmod 600 "$root/submission_metadata.json"

cat >"$root/results/results.json" <<'END'
${fallback}END

exec ${GRADER}
`;
}
