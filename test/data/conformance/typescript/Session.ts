export class Session {
  static whose() { return "the student's"; }
}
