// What checks files import. While grading, the engine hands each part its own copy of these,
// bound to the submission; this module gives their types, and an error to anything else that runs them.

import { checksApi } from './cases/checks/api';
import { withoutSubmission } from './cases/checks/no-submission';

export type { CompareOptions } from './model/comparison';
export type { Program } from './session/program';
export type { StandIn } from './session/stand-ins';

const api = checksApi({ ...withoutSubmission(), dataFiles: [] });

export const { student, as, fresh, property, capture, expectText, fixture, hasProgram, start } =
  api;
export const expect: Chai.ExpectStatic = api.expect;
export import fc = require('fast-check');
