export class Notes {}
