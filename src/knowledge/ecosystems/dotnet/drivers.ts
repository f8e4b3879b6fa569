import { words } from '../../../text/lists.ts';
import type { Driver } from '../../schema.ts';

export const DRIVERS: readonly Driver[] = Object.entries({
  postgres: '{aspire.,}npgsql{,.*} marten aspire.hosting.postgresql',
  mysql: '{aspire.,}mysqlconnector mysql.{data,entityframeworkcore} *.entityframeworkcore.mysql aspire.hosting.mysql',
  sqlite: 'microsoft.{data,entityframeworkcore}.sqlite{,.core} system.data.sqlite{,.core} sqlite-net-pcl',
  sqlserver:
    '{microsoft,system}.data.sqlclient {aspire.,}microsoft.entityframeworkcore.sqlserver aspire.hosting.sqlserver',
  oracle: 'oracle.{manageddataaccess*,entityframeworkcore}',
  mongodb: '{aspire.,}mongodb.driver aspire.hosting.mongodb',
  redis: '{aspire.,}stackexchange.redis{,.*} microsoft.*.stackexchangeredis aspire.hosting.{redis,valkey}',
  elasticsearch: 'elastic.clients.elasticsearch nest',
  cassandra: 'cassandracsharpdriver',
  kafka: '{aspire.,}confluent.kafka masstransit.kafka aspire.hosting.kafka',
  rabbitmq: '{aspire.,}rabbitmq.client masstransit.rabbitmq easynetq aspire.hosting.rabbitmq',
  nats: 'nats.{net,client} aspire.hosting.nats',
  mqtt: 'mqttnet',
}).map(([software, names]) => ({ software, dependencies: words(names) }));
