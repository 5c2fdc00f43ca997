const Table = require('cli-table3');

const rounded = (number, digits) =>
  number.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

const ms = (time) => `${rounded(time, Math.abs(time) < 10 ? 1 : 0)} ms`;
const seconds = (time) => `${rounded(time / 1000, time < 10_000 ? 2 : 1)} s`;
const times = (ratio) => `${rounded(ratio, ratio < 2 ? 2 : 1)} ×`;
const percent = (share) => `${rounded(100 * share, 1)}%`;
const mebibytes = (bytes) => `${rounded(bytes / 2 ** 20, 0)} MiB`;
const target = (wanted, isMet) => `${wanted}: ${isMet ? 'met' : 'MISSED'}`;

/** Rows are objects whose keys head the columns. `method` follows as a paragraph. */
function printTable(title, rows, method) {
  const head = [...new Set(rows.flatMap(Object.keys))];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows.map((row) => head.map((key) => row[key] ?? '')));
  const paragraph = method?.replace(/\s+/g, ' ').replace(/(.{1,100})( |$)/g, '$1\n') ?? '';
  process.stdout.write(`\n${title}\n${table}\n${paragraph}`);
}

const progress = (step) => console.error(`… ${step}`);

module.exports = { mebibytes, ms, percent, printTable, progress, rounded, seconds, target, times };
