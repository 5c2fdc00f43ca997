// What the commands for a class use. They load it when they run: see `Command`.

export { gradeClass } from '../classwork/grade-class';
export { resultOf, writeMark } from '../classwork/override';
export { renderClass } from '../reports/terminal/class';
