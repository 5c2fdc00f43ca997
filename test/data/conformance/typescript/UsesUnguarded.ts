import { triple } from './Unguarded';

console.log(triple(5));
