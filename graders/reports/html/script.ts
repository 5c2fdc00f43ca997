import { join } from 'node:path';

const scripts = new Map<string, string>();

/** An entry of browser/ as one script: from its TypeScript in a checkout, and from the compiled files otherwise. */
export function pageScript(entry: 'main' | 'marking/main' | 'stepper'): string {
  if (!scripts.has(entry)) {
    const { buildSync } = require('esbuild') as typeof import('esbuild');
    const { outputFiles } = buildSync({
      absWorkingDir: join(__dirname, 'browser'),
      entryPoints: [`./${entry}`],
      bundle: true,
      minify: true,
      write: false,
      format: 'iife',
      target: 'es2022',
      tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', jsxImportSource: 'preact' } },
      logLevel: 'silent',
    });
    // esbuild writes the tabs in strings raw, and a page holds no control characters.
    scripts.set(entry, outputFiles[0]!.text.replaceAll('\t', '\\t'));
  }
  return scripts.get(entry)!;
}
