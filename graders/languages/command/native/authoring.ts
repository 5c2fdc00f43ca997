import { type Authoring, type Conventions, IN_TEST_FOLDER } from '../../authoring';
import type { NativeDialect } from './dialects';

const TEST_NAME =
  /(^|[/_-])(tests?|check)([_-][^/]*)?\.\w+$|(^|\/)(unity\w*|minunit|acutest|doctest|catch)\.\w+$/;

const shared: Omit<Conventions, 'sample'> = {
  roleOf({ path, text }) {
    if (IN_TEST_FOLDER.test(path) || TEST_NAME.test(path)) return 'test-helper';
    return /\bmain\s*\([^)]*\)\s*\{/.test(text) ? 'program' : 'source';
  },
  placeOf: ({ path }) => path.replace(/^(.*\/)?(src|include)\//, ''),
  countTests: () => 0,
  overwrites: /\b(?:fopen(?=\([^,]*,\s*"w)|ofstream\s+\w+)\s*[({]\s*"([^"\n]+)"(?![^;]*::app)/g,
};

export function authoringOf({ sample, compilers, debianPackages }: NativeDialect): Authoring {
  const names = compilers.join('|').replaceAll('+', '\\+');
  return {
    conventions: { ...shared, sample },
    debianPackages: debianPackages.split(' '),
    commands: { compiles: new RegExp(`^(${names})(-\\d+)?$`) },
  };
}
