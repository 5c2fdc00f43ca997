export default class Date {
  static now() { return "the student's"; }
}
