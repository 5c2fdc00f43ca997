export class Main {
  static whose() { return "the student's"; }
}
