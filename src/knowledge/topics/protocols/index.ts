import type { Pack } from '../../schema.ts';

export const protocols: Pack = {
  protocols: [
    {
      name: 'PostgreSQL',
      ports: [5432, 6432],
      programs: ['postgres{,ql}', 'postmaster', 'postgis', 'pgvector', 'pgbouncer', 'timescaledb{,-ha}'],
    },
    { name: 'MySQL', ports: [3306, 33060], programs: ['mysql{,d}', 'mysql-server', 'mariadb{,d}', 'percona'] },
    { name: 'SQL Server', ports: [1433], programs: ['sqlservr', 'mssql'] },
    { name: 'Oracle Database', ports: [1521], programs: ['tnslsnr'] },
    { name: 'CockroachDB', ports: [26257], programs: ['cockroach'] },
    { name: 'MongoDB', ports: [27017], programs: ['mongo{,d,s,db}'] },
    { name: 'Redis', ports: [6379], programs: ['{redis,valkey,keydb}{,-stack}{,-server}'] },
    { name: 'Memcached', ports: [11211], programs: ['memcached'] },
    { name: 'Cassandra', ports: [9042], programs: ['cassandra', 'scylla'] },
    { name: 'Neo4j', ports: [7687], programs: ['neo4j'] },
    { name: 'RabbitMQ', ports: [5671, 5672], programs: ['rabbitmq'] },
    { name: 'Kafka', ports: [9092], programs: ['{,cp-}kafka', 'redpanda'] },
    { name: 'ZooKeeper', ports: [2181], programs: ['{,cp-}zookeeper'] },
    { name: 'NATS', ports: [4222], programs: ['nats{,-server}'] },
    { name: 'MQTT broker', ports: [1883, 8883], programs: ['{,eclipse-}mosquitto'] },
    { name: 'Mail server', ports: [25, 465, 587, 1025] },
    { name: 'SSH', ports: [22], programs: ['sshd'] },
    { name: 'Debugger', ports: [5005, 5678, 9229], programs: ['dlv'] },
  ],
};
