import { claudeCode } from '../../../agents/agents.ts';
import type { StackEvidence } from './usage-gap.ts';

const { addLocalServer: local, addRemoteServer: remote } = claudeCode.commands;

interface ServerAdvice extends Partial<Record<StackEvidence['kind'], RegExp>> {
  /** What the project is built on. */
  subject: string;
  /** The subject is a kind of thing, so the one that was found is named too. */
  namesFind?: true;
  /** Matches the name, command or URL of a server that already serves it. */
  servedBy: RegExp;
  /** What an agent could then do. */
  benefit: string;
  command: string;
}

const QUERY = 'read the schema and run queries';
const INSPECT = 'inspect what is deployed';
// PostgreSQL's reference server is archived. This is the one that Claude Code's documentation shows.
const DBHUB = local('db', 'npx -y @bytebase/dbhub --dsn "$DATABASE_URL"');
const ANY_SQL = 'dbhub|database|toolbox|prisma|\\bdb\\b|\\bsql\\b';

/** Databases first, then clouds, then frameworks: the order in which a server helps. */
export const SERVER_ADVICE: ServerAdvice[] = [
  {
    subject: 'PostgreSQL',
    dependency:
      /^(pg|pg-promise|postgres|postgrex|psycopg\d?(-binary)?|asyncpg|npgsql.*|tokio-postgres)$|:postgresql$|jackc\/pgx|lib\/pq$/,
    image: /postgres|postgis|pgvector/,
    servedBy: new RegExp(`postgres|\\bpg\\b|supabase|neon|${ANY_SQL}`, 'i'),
    benefit: QUERY,
    command: DBHUB,
  },
  {
    subject: 'MySQL',
    dependency: /^(mysql2?|mariadb|pymysql|mysqlclient|myxql)$|mysql-?connector|go-sql-driver\/mysql/,
    image: /mysql|mariadb/,
    servedBy: new RegExp(`mysql|mariadb|${ANY_SQL}`, 'i'),
    benefit: QUERY,
    command: DBHUB,
  },
  {
    subject: 'MongoDB',
    dependency: /^(mongodb(\.driver)?|mongoose|pymongo|motor|mongoid)$|mongo-driver|data-mongodb|mongodb-driver/,
    image: /mongo/,
    servedBy: /mongo/i,
    benefit: QUERY,
    command: local('mongodb', 'npx -y mongodb-mcp-server@latest --readOnly'),
  },
  {
    subject: 'Redis',
    dependency: /^(redis|ioredis|redix|stackexchange\.redis)$|go-redis|data-redis|:jedis$|^predis\//,
    image: /redis|valkey/,
    servedBy: /redis|valkey/i,
    benefit: 'inspect keys and streams',
    command: local('redis', 'uvx --from redis-mcp-server@latest redis-mcp-server'),
  },
  {
    subject: 'Supabase',
    dependency: /^(@supabase\/|supabase)/,
    servedBy: /supabase/i,
    benefit: QUERY,
    command: remote('supabase', 'https://mcp.supabase.com/mcp'),
  },
  {
    subject: 'Neon',
    dependency: /^@neondatabase\//,
    servedBy: /neon/i,
    benefit: QUERY,
    command: remote('neon', 'https://mcp.neon.tech/mcp'),
  },
  {
    subject: 'AWS',
    dependency: /^(@aws-sdk\/|aws-sdk|aws-cdk|boto3$|awssdk\.|software\.amazon\.awssdk)|aws\/aws-sdk/,
    file: /^(cdk\.json|samconfig\.toml)$/,
    ci: /^(aws-actions|aws)$/,
    servedBy: /aws/i,
    benefit: INSPECT,
    command: local('aws', 'uvx awslabs.aws-api-mcp-server@latest'),
  },
  {
    subject: 'Google Cloud',
    dependency: /^(@google-cloud\/|google-cloud-|cloud\.google\.com\/go|com\.google\.cloud|google\.cloud\.)/,
    file: /^cloudbuild\.ya?ml$/,
    ci: /^(google-github-actions|gcloud)$/,
    servedBy: /gcloud|google-cloud|\bgcp\b/i,
    benefit: INSPECT,
    command: local('gcloud', 'npx -y @google-cloud/gcloud-mcp'),
  },
  {
    subject: 'Azure',
    dependency: /^(@azure\/|azure[-.]|com\.azure)|azure-sdk-for-go/,
    ci: /^(azure\/(login|webapps-deploy|functions-action)|az)$/,
    servedBy: /azure/i,
    benefit: INSPECT,
    command: local('azure', 'npx -y @azure/mcp@latest server start'),
  },
  {
    subject: 'Cloudflare',
    dependency: /^(wrangler$|@cloudflare\/)/,
    file: /^wrangler\./,
    ci: /^(cloudflare|wrangler)$/,
    servedBy: /cloudflare/i,
    benefit: INSPECT,
    command: remote('cloudflare', 'https://bindings.mcp.cloudflare.com/mcp'),
  },
  {
    subject: 'Vercel',
    file: /^vercel\.json$/,
    ci: /^vercel$/,
    servedBy: /vercel/i,
    benefit: 'read deployments and their logs',
    command: remote('vercel', 'https://mcp.vercel.com'),
  },
  {
    subject: 'Kubernetes',
    file: /^(Chart|kustomization|skaffold)\.yaml$/,
    ci: /^(kubectl|helm)$/,
    servedBy: /kube|k8s/i,
    benefit: INSPECT,
    command: local('kubernetes', 'npx kubernetes-mcp-server@latest'),
  },
  {
    subject: 'API framework',
    namesFind: true,
    dependency:
      /^(express|fastify|koa|hono|@nestjs\/core|@hapi\/hapi|fastapi|flask|django|djangorestframework|rails|sinatra|phoenix|axum|actix-web|rocket|laravel\/framework|symfony\/framework-bundle)$|spring-boot-starter-web|gin-gonic\/gin$|labstack\/echo|gofiber\/fiber|^microsoft\.aspnetcore/,
    servedBy: /context7|docs|openapi|swagger/i,
    benefit: 'read its current documentation',
    command: remote('context7', 'https://mcp.context7.com/mcp'),
  },
];
