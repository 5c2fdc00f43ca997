// What the commands use of the engine. They load it when they run: see `Command`.

export { startExercise } from '../authoring/start';
export { verifyExercise } from '../authoring/verify';
export { listExercises } from '../course/course';
export { readExercise, readExercises } from '../course/exercise';
export { readReference } from '../course/solutions';
export { diagnose } from '../grading/diagnose';
export { play } from '../grading/play';
export { readSubmission } from '../intake/folder';
export { strayGoldens } from '../notebook/format';
export { openKernel } from '../notebook/kernel';
export { defaultWork } from '../notebook/default-work';
export { readNotebook } from '../notebook/files';
export { placeOfNotebook } from '../notebook/place';
export { runAll } from '../notebook/run-all';
export { renderJUnit } from '../reports/junit';
export { renderTap } from '../reports/tap';
export { renderResult, renderTable } from '../reports/terminal';
export { renderCell, renderOutcome, summarizeCells } from '../reports/terminal/notebook';
export { renderVerification, summarizeVerifications } from '../reports/terminal/verification';
