import { expect, it } from 'vitest';
import { isPublicAddress } from '../src/address.js';

const special = {
  loopback: ['127.0.0.1', '127.255.255.254', '::1'],
  unspecified: ['0.0.0.0', '0.1.2.3', '::'],
  private: ['10.0.0.1', '172.16.0.0', '172.31.255.255', '192.168.1.1', 'fc00::1', 'fdff::1', 'fec0::1'],
  'link-local': ['169.254.0.1', 'fe80::1', 'fe80::1%eth0'],
  'carrier-grade NAT': ['100.64.0.0', '100.127.255.255'],
  documentation: ['192.0.2.1', '198.51.100.1', '203.0.113.1', '2001:db8::1', '3fff::1'],
  reserved: ['192.0.0.1', '198.18.0.1', '240.0.0.1', '255.255.255.255', '100::1'],
  multicast: ['224.0.0.1', 'ff02::1'],
  'IPv4 inside IPv6': [
    '::ffff:10.0.0.1',
    '::ffff:7f00:1',
    '::7f00:1',
    '64:ff9b::a00:1',
    '64:ff9b:1::1',
    '2002:7f00:1::',
    '2001::1',
  ],
  'no address': ['', 'a.test', '1.2.3.4.5'],
};

it.each(Object.entries(special))('%s is not public', (_kind, addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

it.each([
  '11.0.0.0',
  '172.15.255.255',
  '172.32.0.0',
  '100.63.255.255',
  '100.128.0.0',
  '2600::1',
  '::ffff:11.0.0.1',
  '64:ff9b::b00:1',
])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});
