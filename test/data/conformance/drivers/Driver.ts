import { Counter } from './Counter';
import { Date } from './Date';

console.log(String(new Counter(2)));
Date.now();
