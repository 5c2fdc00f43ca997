import { Counter } from './Counter';

console.log(new Counter(2).absent());
