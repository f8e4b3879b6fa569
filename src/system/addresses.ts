import { BlockList, isIP } from 'node:net';
import { words } from '../text/lists.ts';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);
}

const NOT_PUBLIC = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 2002::/16 fc00::/7 fe80::/9 ff00::/8`;

/** Whether an address, or a name by its looks, belongs to this machine or a private network. */
export function isPrivateHost(host: string): boolean {
  const bare = host.replace(/^\[|\]$|\.$/g, '');
  if (!/:|^[\d.]+$/.test(bare) || !isIP(bare))
    return !bare.includes('.') || /\.(localhost|local|localdomain|internal|lan|home\.arpa)$/i.test(bare);
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
  const ranges = new BlockList();
  for (const [start = '', bits] of words(NOT_PUBLIC).map((range) => range.split('/')))
    ranges.addSubnet(start, Number(bits), familyOf(start));
  return ranges.check(bare, familyOf(bare));
}

export { isIP, isIPv6 } from 'node:net';
