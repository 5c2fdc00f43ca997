// Loaded before other tests: once they have all been read, they run as an ordinary user.

const NOBODY = 65534;

before(() => {
  process.chdir('/');
  process.env.HOME = '/nonexistent';
  process.setgroups!([]);
  process.setgid!(NOBODY);
  process.setuid!(NOBODY);
});
