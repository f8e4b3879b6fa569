import { parseJson } from '../../../text/formats.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import type { PortSetting } from '../../schema.ts';

function launchPorts(text: string): string[] {
  const urls = entriesAt(parseJson(text), 'profiles').map(([, profile]) => textAt(profile, 'applicationUrl'));
  return captures(urls.join(';'), /:(\d+)(?=[/;]|$)/g);
}

function kestrelPorts(text: string): string[] {
  const data = parseJson(text);
  const endpoints = entriesAt(data, 'Kestrel', 'Endpoints').map(([, endpoint]) => textAt(endpoint, 'Url'));
  return captures([textAt(data, 'Urls'), textAt(data, 'urls'), ...endpoints].join(';'), /:(\d+)(?=[/;]|$)/g);
}

export const PORT_SETTINGS: readonly PortSetting[] = [
  { files: ['launchSettings.json'], ignoreCase: true, read: launchPorts },
  {
    files: ['appsettings{,.*}.json', '!appsettings.test*', '!appsettings.*[.-]*.json'],
    ignoreCase: true,
    opening: /"(Kestrel|urls)"/i,
    read: kestrelPorts,
  },
];
