export class Json {
  static whose() { return "the student's"; }
}
