import type { Findings } from '../files/findings.ts';
import type { Listener } from './services.ts';

/** Reported whoever listens on them, because development servers and their databases favour them. */
export const COMMON_PORTS = [80, 443, 3000, 3001, 4000, 5000, 5173, 5432, 6379, 8000, 8080, 8443, 8888, 9090, 27017];

export const NOT_CONTACTED = 'not contacted';
export const UNIDENTIFIED = 'Unidentified';

interface Protocol {
  name: string;
  ports: number[];
  /** Matches the name of its program or of its container image. */
  software?: RegExp;
}

/** Services that do not speak HTTP. A request would be logged as an attack or misread, so they are sent no bytes. */
const PROTOCOLS: Protocol[] = [
  {
    name: 'PostgreSQL',
    ports: [5432, 6432],
    software: /^(postgres(ql)?|postmaster|postgis|pgvector|pgbouncer|timescaledb(-ha)?)$/,
  },
  { name: 'MySQL', ports: [3306, 33060], software: /^(mysqld?|mysql-server|mariadbd?|percona)$/ },
  { name: 'SQL Server', ports: [1433], software: /^(sqlservr|mssql)$/ },
  { name: 'Oracle Database', ports: [1521], software: /^tnslsnr$/ },
  { name: 'CockroachDB', ports: [26257], software: /^cockroach$/ },
  { name: 'MongoDB', ports: [27017], software: /^mongo(d|s|db)?$/ },
  { name: 'Redis', ports: [6379], software: /^(redis|valkey|keydb)(-stack)?(-server)?$/ },
  { name: 'Memcached', ports: [11211], software: /^memcached$/ },
  { name: 'Cassandra', ports: [9042], software: /^(cassandra|scylla)$/ },
  { name: 'Neo4j', ports: [7687], software: /^neo4j$/ },
  { name: 'RabbitMQ', ports: [5671, 5672], software: /^rabbitmq$/ },
  { name: 'Kafka', ports: [9092], software: /^((cp-)?kafka|redpanda)$/ },
  { name: 'ZooKeeper', ports: [2181], software: /^(cp-)?zookeeper$/ },
  { name: 'NATS', ports: [4222], software: /^nats(-server)?$/ },
  { name: 'MQTT broker', ports: [1883, 8883], software: /^(eclipse-)?mosquitto$/ },
  { name: 'Mail server', ports: [25, 465, 587, 1025] },
  { name: 'SSH', ports: [22], software: /^sshd$/ },
  { name: 'Debugger', ports: [5005, 5678, 9229], software: /^dlv$/ },
];

export function protocolOnPort(port: number): string | undefined {
  return PROTOCOLS.find(({ ports }) => ports.includes(port))?.name;
}

/** Takes a program's name, or an image such as `docker.io/library/postgres:17`. */
export function protocolOfSoftware(name: string | undefined): string | undefined {
  const parts = (name ?? '').toLowerCase().split(/[/:@]/);
  return PROTOCOLS.find(({ software }) => parts.some((part) => software?.test(part)))?.name;
}

/** A Compose file may publish a database on any port. */
export function declaredProtocol(port: number, { composeFiles }: Findings): string | undefined {
  const publishers = composeFiles.flatMap(({ services }) => services).filter((it) => it.hostPorts.includes(port));
  return publishers.map(({ image }) => protocolOfSoftware(image)).find(Boolean);
}

export function isProtocol(service: string): boolean {
  return PROTOCOLS.some(({ name }) => name === service);
}

/** A port that the socket table does not show. */
export function unseenListener(port: number, service = UNIDENTIFIED): Listener {
  return { port, address: 'localhost', owner: 'unknown', health: null, service, state: NOT_CONTACTED };
}
