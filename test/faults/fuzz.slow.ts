import { fuzzCourse } from './fuzz-course';
import { fuzzReplies } from './fuzz-replies';

describe('A long fuzz', function () {
  this.timeout(1_200_000);
  describe("of an agent's replies", () => fuzzReplies(2000));
  describe("of the course's files", () => fuzzCourse(600, 10));
});
