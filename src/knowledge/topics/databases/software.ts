export interface Software {
  name: string;
  /** Where it listens unless told otherwise. */
  port?: number;
  /** Its images, charts, add-ons and resources. Whole names, so that `redis-commander` and `kafka-ui` are not among them. */
  spellings: string;
}

/** Databases, caches, brokers, search engines and object stores. */
export const SOFTWARE: readonly Software[] = [
  {
    name: 'postgres',
    port: 5432,
    spellings: `postgres postgresql postgresql-ha postgresql-repmgr postgis pgvector pgvecto-rs timescaledb timescaledb-ha
      pgautoupgrade paradedb citus azurepostgresflexibleserver`,
  },
  {
    name: 'mysql',
    port: 3306,
    spellings: 'mysql mysql-server mariadb mariadb-galera percona percona-server cleardb jawsdb jawsdb-maria',
  },
  { name: 'sqlite', spellings: '' },
  { name: 'h2', spellings: '' },
  {
    name: 'sqlserver',
    port: 1433,
    spellings: 'mssql mssql-server mssql-server-linux sqlserver azure-sql-edge azuresqlserver',
  },
  { name: 'oracle', port: 1521, spellings: 'oracle oracle-xe oracle-free' },
  { name: 'cockroachdb', port: 26_257, spellings: 'cockroach cockroachdb' },
  { name: 'mongodb', port: 27_017, spellings: 'mongo mongodb mongodb-community-server mongodb-atlas-local mongolab' },
  {
    name: 'redis',
    port: 6379,
    spellings: `redis redis-stack redis-stack-server redis-cluster redis-ha valkey keydb dragonfly garnet rediscloud
      redistogo azureredis keyvalue`,
  },
  { name: 'memcached', port: 11_211, spellings: 'memcached memcachier memcachedcloud' },
  { name: 'rabbitmq', port: 5672, spellings: 'rabbitmq cloudamqp' },
  { name: 'kafka', port: 9092, spellings: 'kafka kafka-native cp-kafka cp-server confluent-local redpanda' },
  { name: 'zookeeper', port: 2181, spellings: 'zookeeper cp-zookeeper' },
  { name: 'nats', port: 4222, spellings: 'nats nats-streaming' },
  { name: 'mqtt', port: 1883, spellings: 'mqtt mosquitto eclipse-mosquitto emqx vernemq hivemq-ce hivemq4' },
  { name: 'activemq', port: 61_616, spellings: 'activemq activemq-classic activemq-artemis' },
  { name: 'pulsar', port: 6650, spellings: 'pulsar' },
  { name: 'elasticsearch', port: 9200, spellings: 'elasticsearch elasticsearch-oss bonsai searchbox' },
  { name: 'opensearch', port: 9200, spellings: 'opensearch' },
  { name: 'solr', port: 8983, spellings: 'solr' },
  { name: 'meilisearch', port: 7700, spellings: 'meilisearch' },
  { name: 'typesense', port: 8108, spellings: 'typesense' },
  { name: 'clickhouse', port: 8123, spellings: 'clickhouse clickhouse-server' },
  { name: 'cassandra', port: 9042, spellings: 'cassandra scylla' },
  { name: 'couchdb', port: 5984, spellings: 'couchdb' },
  { name: 'neo4j', port: 7687, spellings: 'neo4j' },
  { name: 'influxdb', port: 8086, spellings: 'influxdb' },
  { name: 'etcd', port: 2379, spellings: 'etcd' },
  { name: 'dynamodb', spellings: 'dynamodb-local' },
  { name: 'minio', port: 9000, spellings: 'minio' },
  { name: 'qdrant', port: 6333, spellings: 'qdrant' },
  { name: 'milvus', port: 19_530, spellings: 'milvus' },
  { name: 'weaviate', spellings: 'weaviate' },
];

const BY_SPELLING = new Map(
  SOFTWARE.flatMap(({ name, spellings }) => (spellings.match(/\S+/g) ?? []).map((spelling) => [spelling, name])),
);

/** `postgres` for `docker.io/library/postgres:17`. A name as vague as `mssql/server` keeps its owner. */
export function imageName(image: string): string {
  const path = image.toLowerCase().replace(/@.*|:[^/]*$/, '');
  return path.replace(/(mssql)\/(server)$/, '$1-$2').replace(/.*\//, '');
}

export function softwareOf(image: string | undefined): string | undefined {
  return BY_SPELLING.get(imageName(image ?? ''));
}
