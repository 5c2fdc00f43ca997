export { type CoveredFile, measureCoverage, type Measurement } from './measure';
