export class Agent {
  static whose() { return "the student's"; }
}
