import { words } from '../../../text/lists.ts';
import type { Driver } from '../../schema.ts';

export const DRIVERS: readonly Driver[] = Object.entries({
  postgres:
    'postgresql r2dbc-postgresql quarkus-{jdbc-postgresql,reactive-pg-client} vertx-pg-client doobie-postgres skunk-core',
  mysql: 'mysql-connector-{j,java} mariadb-java-client r2dbc-{mysql,mariadb} quarkus-jdbc-{mysql,mariadb}',
  sqlite: 'sqlite-jdbc room-runtime',
  sqlserver: 'mssql-jdbc r2dbc-mssql quarkus-jdbc-mssql',
  oracle: 'ojdbc* quarkus-jdbc-oracle',
  mongodb:
    'mongodb-driver-* mongo-{java,scala}-driver spring-{boot-starter-,}data-mongodb{,-reactive} quarkus-mongodb-*',
  redis:
    'jedis lettuce-core redisson{,-spring-boot-starter} spring-{boot-starter-,}data-redis{,-reactive} quarkus-redis-*',
  memcached: 'spymemcached xmemcached',
  cassandra: 'cassandra-driver-core spring-boot-starter-data-cassandra{,-reactive}',
  neo4j: 'neo4j-java-driver spring-boot-starter-data-neo4j',
  elasticsearch: 'elasticsearch-{java,rest-client,rest-high-level-client} spring-boot-starter-data-elasticsearch',
  opensearch: 'opensearch-{java,rest-client}',
  clickhouse: 'clickhouse-jdbc',
  kafka:
    'kafka-{clients,streams} spring-{boot-starter-,}kafka spring-cloud-{starter-stream,stream-binder}-kafka quarkus-*-kafka fs2-kafka',
  rabbitmq: 'amqp-client spring-rabbit spring-boot-starter-amqp spring-cloud-starter-stream-rabbit quarkus-*-rabbitmq',
  activemq: 'activemq-client spring-boot-starter-{activemq,artemis}',
  pulsar: 'pulsar-client spring-boot-starter-pulsar',
  nats: 'jnats',
  mqtt: 'org.eclipse.paho.* hivemq-mqtt-client',
  etcd: 'jetcd-core',
}).map(([software, names]) => ({ software, dependencies: words(names) }));
