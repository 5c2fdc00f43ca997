// The memory of a process and all of its descendants, from Linux's /proc.
const { readdirSync, readFileSync } = require('node:fs');

const SAMPLE_MS = 500;

/** A process may end at any moment. */
function read(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function treeOf(root) {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => [pid, /.*\) \S (\d+)/s.exec(read(pid, 'stat'))?.[1]]);
  const tree = [String(root)];
  for (const member of tree)
    for (const [pid, parent] of parents) if (parent === member) tree.push(pid);
  return tree;
}

/** PSS counts a page that several processes share once between them. */
function bytesOf(pid) {
  return 1024 * (/^Pss: +(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0);
}

/** Gives the largest sum that was seen, once `child` has ended. */
function peakMemoryOf(child) {
  let peak = 0;
  const sample = () => treeOf(child.pid).reduce((sum, pid) => sum + bytesOf(pid), 0);
  const timer = setInterval(() => (peak = Math.max(peak, sample())), SAMPLE_MS);
  return new Promise((resolve) => child.on('close', () => resolve(peak))).finally(() =>
    clearInterval(timer),
  );
}

module.exports = { peakMemoryOf, SAMPLE_MS };
