// Loaded into the product under test. Nearly every test signs up, and a hash at its real cost takes a quarter of a second.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- `--require` loads only CommonJS
const crypto = require('node:crypto');

const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, _cost, done) => scrypt(password, salt, length, { N: 16 }, done);
