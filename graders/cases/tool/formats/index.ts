import { checkstyle } from './checkstyle';
import type { FindingFormat, TestFormat } from './format';
import { gradescope } from './gradescope';
import { junit } from './junit';
import { sarif } from './sarif';
import { tap } from './tap';

export const TEST_FORMATS: Partial<Record<string, TestFormat>> = { junit, tap, gradescope };
export const FINDING_FORMATS: Partial<Record<string, FindingFormat>> = { sarif, checkstyle };

/** With `exit`, nothing is read but the status. */
export const REPORTS = [...Object.keys(TEST_FORMATS), ...Object.keys(FINDING_FORMATS), 'exit'];
