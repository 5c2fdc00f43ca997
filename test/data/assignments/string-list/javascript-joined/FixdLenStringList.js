function FixdLenStringList(len) {
  this.len = len;
  this.text = '';
}
FixdLenStringList.prototype.getStringLength = function () { return this.len; };
FixdLenStringList.prototype.getString = function (x) { return this.text.substr(x * this.len, this.len); };
FixdLenStringList.prototype.found = function (key) {
  for (let x = 0; x * this.len < this.text.length; x++) if (this.getString(x) === key) return true;
  return false;
};
FixdLenStringList.prototype.addString = function (entry) {
  if (entry.length === this.len && !this.found(entry)) this.text += entry;
};
FixdLenStringList.prototype.removeRandomString = function () {
  const x = ~~(Math.random() * (this.text.length / this.len));
  const entry = this.getString(x);
  this.text = this.text.slice(0, x * this.len) + this.text.slice((x + 1) * this.len);
  return entry;
};
module.exports = FixdLenStringList;
