import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RuntimeMissing } from '../../../model/errors';
import type { Sandbox } from '../../../sandbox/sandbox';
import { filesOf } from '../../files';
import type { Toolchain } from '../../language';
import { toolchainWith } from '../toolchain';
import { accessTo, findTool, requireShell } from '../../tools';
import { BuildShell } from '../build-shell';
import { build, type NativeCompiler, LINK_FLAGS } from './build';
import type { NativeDialect } from './dialects';

export async function openNative(dialect: NativeDialect, sandbox: Sandbox): Promise<Toolchain> {
  const { name, compilers, debianPackages } = dialect;
  requireShell(name);
  const install =
    process.platform === 'darwin'
      ? 'xcode-select --install'
      : `sudo apt-get install ${debianPackages}`;
  const executable = compilers.map(findTool).find((path) => path !== undefined);
  if (!executable)
    throw new RuntimeMissing(`No ${name} compiler was found. Install one with: ${install}`);

  // A compiler without its library would fail every submission, so it must first build a program.
  const access = accessTo([executable]);
  const probe = `probe${dialect.sources[0]}`;
  const files = [
    { path: 'startup.c', text: readFileSync(join(__dirname, 'startup.c'), 'utf8') },
    { path: probe, text: `#include <${dialect.library}>\nint main(void) { return 0; }\n` },
  ];
  return BuildShell.use(sandbox, access, filesOf(files), async (shell) => {
    const ask = async (...args: string[]): Promise<string> => {
      const { ok, output } = await shell.run([executable, ...args]);
      if (ok) return output;
      throw new RuntimeMissing(
        `${executable} cannot build a ${name} program. Install what it lacks with: ${install}\nIt said: ${output.trim().slice(0, 300)}`,
      );
    };
    const about = await ask('--version');
    await ask('-x', 'c', '-c', '-fPIC', 'startup.c');
    await ask(`-std=${dialect.standard}`, probe, 'startup.o', '-o', 'probe', ...LINK_FLAGS);

    const startup = Buffer.from(shell.take('startup.o', false).base64, 'base64');
    const compiler: NativeCompiler = { dialect, executable, startup, sandbox, access };
    const family = about.includes('clang') ? 'clang' : basename(executable);
    const release = / (\d+\.\d+\.\d+)(\s|$)/.exec(about)?.[1] ?? about.split('\n')[0];
    return toolchainWith({
      version: `${family} ${release}`,
      executable,
      access,
      build: (files, setup) => build(compiler, files, setup),
    });
  });
}
