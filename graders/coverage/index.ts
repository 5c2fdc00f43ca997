export { type CoveredFile, measureCode, measureCoverage, type Measurement } from './measure';
