// `record`: takes expected answers from the references. Planning writes nothing.

export { describeDiffs, describeRefusals, summarize } from './describe';
export { reportOf } from './report';
export { planRecording } from './plan';
export { saveChanges } from './save';
