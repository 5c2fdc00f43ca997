import { describeIsolation } from './isolation';
import { BUBBLEWRAP, LANDLOCK, landlockAt } from './support';

// Ubuntu 22.04's kernel has ABI 1, the oldest. landlock.slow.ts has the versions in between.
[BUBBLEWRAP, LANDLOCK, landlockAt(1)].forEach(describeIsolation);
