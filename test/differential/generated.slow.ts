import { describeDialect, generate } from './harness';
import { dialect as java } from './java';
import { dialect as python } from './python';
import { dialect as typescript } from './typescript';

const SEEDS = Array.from({ length: 40 }, (_, index) => 100 + index);

for (const dialect of [java, typescript, python]) {
  describeDialect(
    dialect,
    SEEDS.map((seed) => generate(dialect, seed)),
  );
}
