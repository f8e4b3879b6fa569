import type { Assessment } from '../../inventory/assess.ts';
import { unique } from '../../text/lists.ts';
import { restrictionsOf } from '../../workspace/restrictions.ts';

/** A port is closed on every host, and the agent reaches its model on this one. */
const HTTPS = 443;

interface ClosedAddresses {
  ports: number[];
  hosts: string[];
  /** Those that the sandbox cannot close. */
  beyond: string[];
}

export function closedAddresses(assessment: Assessment, platform: NodeJS.Platform): ClosedAddresses {
  const urls = assessment.exclusions.filter(({ kind }) => kind === 'url').map(({ item }) => new URL(item));
  const addresses: { host?: string; port?: number }[] = [
    ...urls.map((url) => ({ host: url.hostname, port: Number(url.port) || (url.protocol === 'http:' ? 80 : HTTPS) })),
    ...restrictionsOf(assessment)
      .filter((each) => each.kind === 'port' || each.kind === 'host')
      .filter((each) => each.kind === 'port' || each.port || !urls.some(({ hostname }) => hostname === each.host)),
  ];
  const closed: ClosedAddresses = { ports: [], hosts: [], beyond: [] };
  for (const { host = 'localhost', port } of addresses) {
    const isName = /^[\w.-]+$/.test(host) && !/^[\d.]+$|(^|\.)localhost$/i.test(host);
    if (isName && platform === 'linux') closed.hosts.push(host.toLowerCase());
    else if (port !== undefined && port !== HTTPS) closed.ports.push(port);
    else closed.beyond.push(port === undefined ? host : `${host}:${port}`);
  }
  return { ports: unique(closed.ports), hosts: unique(closed.hosts), beyond: unique(closed.beyond) };
}
