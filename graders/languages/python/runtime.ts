import type { RuntimeAccess } from '../language';
import { findInterpreter } from './interpreter';

export async function findRuntime(): Promise<RuntimeAccess> {
  const { executable, prefixes } = await findInterpreter();
  return {
    programs: { python: executable, python3: executable },
    readable: [executable, ...prefixes],
    env: {
      PYTHONHASHSEED: '0',
      PYTHONUTF8: '1',
      // The home folder is the working folder, which holds what was handed in.
      PYTHONNOUSERSITE: '1',
      PYTHONDONTWRITEBYTECODE: '1',
      // Results that were printed before a limit was reached must arrive.
      PYTHONUNBUFFERED: '1',
    },
  };
}
