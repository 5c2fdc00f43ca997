import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';

const LARGE_BUDGET = 2_000_000_000;
/** V8's default tiering budget in Node 20, then in later versions. */
const USUAL_BUDGETS = [1_800_000, 13_000_000];

/**
 * V8 would optimise a grammar's lexer after a few lines, which costs more CPU than all our parsing
 * and holds up exit. A module from here is optimised only where it stays hot.
 */
export function compilePlainly(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  const before = cachedDataVersionTag();
  setBudget(LARGE_BUDGET);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    // While a flag differs, V8 refuses all cached code, and a thread takes four times as long to start.
    for (const budget of USUAL_BUDGETS) if (cachedDataVersionTag() !== before) setBudget(budget);
  }
}

function setBudget(budget: number): void {
  setFlagsFromString(`--wasm-tiering-budget=${budget}`);
}
