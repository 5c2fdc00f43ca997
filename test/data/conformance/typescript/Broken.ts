export class Broken {
  static answer() {
    return 6 * ; // breaks here
  }
}
