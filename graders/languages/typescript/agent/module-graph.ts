import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Fault } from '../../../runtime/protocol/messages';
import { baseName, isFault, type ModuleFile, type Program } from '../program';
import { resolveImport } from '../resolve';
import type { Libraries } from './libraries';

/** Which file imports which. It runs nothing, and outlasts a reset. */
export class ModuleGraph {
  private readonly resolved = new Map<string, ModuleFile | undefined>();

  constructor(
    private readonly program: Program,
    private readonly libraries: Libraries,
    private readonly folder: string,
  ) {}

  missing(importer: ModuleFile, specifier: string): Fault {
    const lead = `${importer.shownAs} imports '${specifier}', but`;
    if (!/^[./]/.test(specifier)) {
      const message = `${lead} only the files handed in and Node's own modules can be imported.`;
      return { status: 'not-found', message };
    }
    const found = this.program.files
      .filter((file) => file !== importer)
      .map((file) => baseName(file.path));
    const message = `${lead} no such file was handed in.`;
    return { status: 'not-found', message, wanted: baseName(specifier), found };
  }

  resolve(importer: ModuleFile, specifier: string): ModuleFile | undefined {
    const key = `${importer.path}\0${specifier}`;
    if (!this.resolved.has(key)) {
      this.resolved.set(key, resolveImport(this.program.files, importer, specifier)?.file);
    }
    return this.resolved.get(key);
  }

  fileAt(location: string): ModuleFile {
    const place = location.startsWith('file:') ? fileURLToPath(location) : location;
    const path = relative(this.folder, place).replaceAll('\\', '/');
    const { files } = this.program;
    return files.find((file) => file.path === path) ?? (files[0] as ModuleFile);
  }

  /** A file and all that it imports, each after its own imports. */
  reachedFrom(file: ModuleFile, seen = new Set<ModuleFile>()): ModuleFile[] {
    if (seen.has(file)) return [];
    seen.add(file);
    const imports = isFault(file.library) ? [] : file.library.imports;
    const files = imports.flatMap((name) =>
      this.libraries.has(name, file) ? [] : (this.resolve(file, name) ?? []),
    );
    return [...files.flatMap((other) => this.reachedFrom(other, seen)), file];
  }
}
