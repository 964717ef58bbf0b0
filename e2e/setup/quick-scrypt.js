// Loaded into the product under test. Nearly every test signs up, and a hash at its real cost takes a quarter of a second.
const crypto = require('node:crypto');

const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, _cost, done) => scrypt(password, salt, length, { N: 16 }, done);
