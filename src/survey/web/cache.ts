import { createHash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { cacheFolder } from '../../system/cache-folder.ts';
import { attempt } from '../../system/files.ts';
import type { HttpAnswer } from '../../system/http.ts';
import type { System } from '../../system/system.ts';
import { entriesAt, numberAt, textAt } from '../../text/loose-data.ts';

const DAY = 24 * 60 * 60 * 1000;
const LARGEST_ENTRY = 64 * 2 ** 20;
const KEPT_HEADERS = /^(content-type|x-total(-count)?)$/;

/** Answers of the last day. A cache that cannot be read or written is only a slower one. */
export class AnswerCache {
  private readonly folder: string;
  private isSwept = false;

  constructor(private readonly system: System) {
    this.folder = cacheFolder(system);
  }

  get(key: string): HttpAnswer | undefined {
    const saved: unknown = attempt(() =>
      JSON.parse(this.system.files.readWhole(this.pathOf(key), LARGEST_ENTRY)?.toString() ?? ''),
    );
    const [status, age] = [numberAt(saved, 'status'), this.system.now().getTime() - (numberAt(saved, 'savedAt') ?? 0)];
    if (status === undefined || age < 0 || age > DAY) return undefined;
    const headers = Object.fromEntries(entriesAt(saved, 'headers').map(([name, value]) => [name, String(value)]));
    const [body = '', url = ''] = [textAt(saved, 'body'), textAt(saved, 'url')];
    return { outcome: 'answered', status, headers, body, url, isCut: textAt(saved, 'extent') === 'cut' };
  }

  set(key: string, { status, headers, body, url, isCut }: HttpAnswer): void {
    const { files } = this.system;
    const kept = Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.test(name)));
    const entry = {
      savedAt: this.system.now().getTime(),
      url,
      status,
      headers: kept,
      extent: isCut ? 'cut' : 'whole',
      body,
    };
    const draft = join(this.folder, `${randomUUID()}.json`);
    attempt(() => {
      files.makeFolder(this.folder);
      this.sweep();
      // What a token was shown may be private.
      files.create(draft, JSON.stringify(entry), 0o600);
      files.rename(draft, this.pathOf(key));
    });
  }

  private pathOf(key: string): string {
    return join(this.folder, `${createHash('sha256').update(key).digest('hex')}.json`);
  }

  private sweep(): void {
    if (this.isSwept) return;
    this.isSwept = true;
    const { files } = this.system;
    for (const { name } of files.list(this.folder)) {
      const age = this.system.now().getTime() - (files.stat(join(this.folder, name))?.mtimeMs ?? 0);
      if (/^[\da-f-]{36,64}\.json$/.test(name) && age > 2 * DAY) files.remove(join(this.folder, name));
    }
  }
}
