import { parseYamlDocuments } from '../../../text/formats.ts';
import { textAt } from '../../../text/loose-data.ts';
import type { PortSetting } from '../../schema.ts';

const SERVER_PORT_KEYS = ['server.port', 'management.server.port', 'quarkus.http.port', 'micronaut.server.port'];

function propertyPorts(text: string): string[] {
  const settings = [...text.matchAll(/^[ \t]*(?:%(?:dev|prod)\.)?([\w.]+)[ \t]*[=:][ \t]*(\S+)/gm)];
  return settings.flatMap(([, key = '', value = '']) => (SERVER_PORT_KEYS.includes(key) ? value : []));
}

function applicationYamlPorts(text: string): string[] {
  // Maven fills in `@name@` before the file is ever parsed.
  return parseYamlDocuments(text.replace(/@[\w.-]+@/g, 'filled')).flatMap((data) =>
    SERVER_PORT_KEYS.flatMap((key) => textAt(data, key) ?? textAt(data, ...key.split('.')) ?? []),
  );
}

const NO_ODD_PROFILE = ['!application-test*', '!application-*.*.*'];

export const PORT_SETTINGS: readonly PortSetting[] = [
  { files: ['application{,-*}.properties', ...NO_ODD_PROFILE], read: propertyPorts },
  { files: ['application{,-*}.{yml,yaml}', ...NO_ODD_PROFILE], read: applicationYamlPorts },
];
