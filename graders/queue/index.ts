// Only `worker` and `grade --queue` load this folder, and BullMQ with it.

import './no-native-code';

export { QueueGrader } from './queue-grader';
export { settingsOf } from './settings';
export { work } from './worker';
