// A real password hash takes a quarter of a second, and the tests make hundreds of accounts. A hash carries its
// cost, so the real check reads these cheap ones, in any process. passwords.test.ts covers the real cost.
const { randomBytes, scrypt } = require('node:crypto');
const { resolve } = require('node:path');
const { promisify } = require('node:util');

const PASSWORDS = resolve(__dirname, '../../services/accounts/passwords.ts');
const COST = { N: 2 ** 10, r: 8, p: 1 };

async function hashPassword(password) {
  const salt = randomBytes(16);
  const key = await promisify(scrypt)(password.normalize('NFKC'), salt, 32, COST);
  return ['scrypt', Object.values(COST).join(), salt.toString('base64'), key.toString('base64')].join('$');
}

/** Takes each module of the server as it is loaded. The original stays at hand as `real`. */
exports.cheapenPasswords = (module) => {
  if (module.filename !== PASSWORDS) return;
  module.exports = { __esModule: true, ...module.exports, hashPassword, real: module.exports };
};
