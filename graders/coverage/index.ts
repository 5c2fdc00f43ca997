export {
  type CoveredFile,
  measureCode,
  measureCoverage,
  type CoverageMeasurement,
} from './measure';
