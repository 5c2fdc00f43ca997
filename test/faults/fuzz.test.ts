import { fuzzCourse } from './fuzz-course';
import { fuzzReplies } from './fuzz-replies';

describe("A fuzz of an agent's replies", () => fuzzReplies(40));

describe("A fuzz of the course's files", () => fuzzCourse(20, Infinity));
