import * as passwords from './passwords';

// Other tests make cheap hashes: see test/setup/cheap-passwords.js.
const { hashPassword, verifyPassword } = (passwords as any).real;

test('a hash is salted and costly, and fits its password however the accents are composed', async () => {
  const [hash, other] = await Promise.all([
    hashPassword('caf\u00e9 cr\u00e8me'),
    hashPassword('caf\u00e9 cr\u00e8me'),
  ]);
  expect(hash).toMatch(/^scrypt\$32768,8,3\$/);
  expect(other).not.toBe(hash);
  expect(await verifyPassword('cafe\u0301 cre\u0300me', hash)).toBe(true);
  expect(await verifyPassword('cafe creme', hash)).toBe(false);
});
