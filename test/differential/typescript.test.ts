import { describeDialect, generate } from './harness';
import { dialect } from './typescript';

describeDialect(dialect, [
  ...dialect.subjects,
  ...[1, 2, 3].map((seed) => generate(dialect, seed)),
]);
