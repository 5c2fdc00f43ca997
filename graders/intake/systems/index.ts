import { blackboard } from './blackboard';
import { brightspace } from './brightspace';
import { canvas } from './canvas';
import { gradescope } from './gradescope';
import { moodle } from './moodle';
import type { System } from './system';

/** The first that fits is taken, so Canvas, whose names are the least distinctive, comes last. */
export const LMS_SYSTEMS: readonly System[] = [gradescope, moodle, blackboard, brightspace, canvas];
