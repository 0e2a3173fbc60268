# The whole system on one machine. `make compose-up` writes the passwords to .env once, and starts it.
name: ddz

x-service: &service
  image: ${IMAGE:-ddz:local}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 15s
  env_file:
    - path: settings.env
      required: false
  environment: &urls
    DDZ_REDIS_URL: redis://:${REDIS_PASSWORD:?run make compose-up}@redis:6379/0
    DDZ_AMQP_URL: amqp://ddz:${RABBITMQ_PASSWORD:?run make compose-up}@rabbitmq:5672/
    DDZ_DATABASE_URL: postgresql://ddz:${POSTGRES_PASSWORD:?run make compose-up}@postgres:5432/ddz
  depends_on:
    redis: {condition: service_healthy}
    rabbitmq: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - __import__('urllib.request').request.urlopen('http://127.0.0.1:9000/readyz')
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  gateway:
    <<: *service
    command: [serve, gateway]
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
  matchmaking: {<<: *service, command: [serve, matchmaking]}
  table: {<<: *service, command: [serve, table]}
  timer: {<<: *service, command: [serve, timer]}
  bot: {<<: *service, command: [serve, bot]}
  archive:
    <<: *service
    command: [serve, archive]
    depends_on:
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}
  # docs/console.md says how to make its first admin.
  console:
    <<: *service
    command: [serve, console]
    environment: {<<: *urls, DDZ_CONSOLE_HOST: "::"}
    ports: ["${PUBLISH_CONSOLE:-127.0.0.1:8001}:8001"]
    depends_on:
      redis: {condition: service_healthy}
  # `make compose-up` also migrates in this one. docs/backups.md says how to restore with it.
  backup:
    <<: *service
    command: [backup, --daily, /backups]
    volumes: [backups:/backups]
    depends_on:
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, test, -w, /backups]
      interval: 10s

  redis:
    image: ${REDIS_IMAGE:-redis:8.12}
    restart: unless-stopped
    command: >-
      redis-server --requirepass ${REDIS_PASSWORD} --appendonly yes --appendfsync always
      --maxmemory-policy noeviction --auto-aof-rewrite-min-size 256mb --save ""
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: [redis:/data]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 60s

  rabbitmq:
    image: ${RABBITMQ_IMAGE:-rabbitmq:4.4}
    restart: unless-stopped
    # Its data is tied to its host's name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: ddz
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD}
      ERL_MAX_PORTS: 65536
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - ../k8s/chart/files/rabbitmq/ddz.conf:/etc/rabbitmq/conf.d/20-ddz.conf:ro
      - ../k8s/chart/files/rabbitmq/advanced.config:/etc/rabbitmq/advanced.config:ro
    healthcheck:
      # Not rabbitmq-diagnostics, which as root could create the cookie before the server does.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/5672"]
      interval: 5s
      start_period: 90s

  postgres:
    image: ${POSTGRES_IMAGE:-postgres:18.6}
    restart: unless-stopped
    environment:
      PGDATA: /data/postgres
      POSTGRES_USER: ddz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/data]
    healthcheck:
      # Over TCP, since a new server first runs without it, to be set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ddz]
      interval: 5s
      start_period: 60s

volumes:
  backups:
  postgres:
  redis:
  rabbitmq:
