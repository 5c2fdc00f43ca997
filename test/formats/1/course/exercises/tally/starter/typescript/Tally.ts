export class Tally {}
