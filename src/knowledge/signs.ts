// Expressions that several packs share.
import type { Migrations } from './schema.ts';

// `PORT = 80`, `port := "80"`, `env.PORT || 80`, `getenv("PORT", "80")`; but not `DB_PORT`.
export const PORT_VARIABLE =
  /(?:\b(?:default|listen|http|server)_?|\b)port["')\]]*\s*(?::?=|\|\||\?\?|,)\s*["']?:?(\d{2,5})\b/gi;

export const DDL =
  /\b(create\s+(or\s+replace\s+)?((virtual|unlogged|materialized|unique)\s+)?(table|view|index|type)|alter\s+table)\s/i;

/** Migrations that no framework runs: numbered programs with SQL in their strings. `endings` is an expression. */
export function numberedWithSql(endings: string): Migrations {
  return { path: new RegExp(`/[^/]*\\d[^/]*\\.(${endings})$`), content: DDL };
}
