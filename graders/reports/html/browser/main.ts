// The class page's script. It runs in the browser, and has its own tsconfig.json for that.

import { StudentTable } from './table';
import { openPair, openStudent } from './viewer';

const table = document.getElementById('roster') && new StudentTable();

document.addEventListener('click', ({ target }) => {
  const button = (target as Element).closest('button');
  const { student, pair, pick, label = '' } = button?.dataset ?? {};
  if (student) openStudent(Number(student), button!.closest('#roster') ? table!.shown : []);
  if (pair) openPair(Number(pair));
  if (pick) table?.pick(pick.split(' ').map(Number), label);
});
