import { describeDialect, generate } from './harness';
import { dialect } from './python';

describeDialect(dialect, [
  ...dialect.subjects,
  ...[1, 2, 3].map((seed) => generate(dialect, seed)),
]);
