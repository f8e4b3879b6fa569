import type { Pack } from '../../schema.ts';

export const databases: Pack = {
  migrations: [{ framework: 'dbmate', path: /\.sql$/, content: /^-- migrate:up/m }, { path: /\.(sql|cql)$/ }],
  sqlExtensions: ['sql', 'ddl'],
  shell: [
    {
      commands: { serve: 'supabase start', database: 'psql, mysql, sqlite3, mongosh, redis-cli, supabase db' },
    },
  ],
};
