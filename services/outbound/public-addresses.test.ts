// The classifier is pure: nothing here opens a socket.
import fc from 'fast-check';
import { isPublicAddress } from './public-addresses';

test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.8 192.0.2.1 192.168.1.1
   198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1
   2001:db8::1 2001::1 2002:a00:1:: 64:ff9b::a00:1 0x7f.1 2130706433 localhost`.split(/\s+/),
)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111'])('%s is public', (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test('no IPv4 address passes in an IPv6 wrapping', () => {
  fc.assert(
    fc.property(
      fc.ipV4(),
      fc.constantFrom('::', '::ffff:', '::ffff:0:', '64:ff9b::'),
      (address, prefix) => !isPublicAddress(prefix + address),
    ),
    { seed: 1 },
  );
});
