# docs/hosting.md says how to use this file. Only PostgreSQL has a volume: it holds everything.
name: hitfire

x-hitfire: &hitfire
  image: hitfire
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  environment:
    DATABASE_URL: postgres://hitfire:${POSTGRES_PASSWORD:?Set it to letters and digits}@postgres/hitfire
    REDIS_URL: redis://redis/0
    SECRET_KEY: ${SECRET_KEY:?Set it to 50 or more random letters and digits}
    HITFIRE_URL: ${HITFIRE_URL:?Set it to the address at which people reach the service}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    HITFIRE_DATABASE_SECONDS: ${HITFIRE_DATABASE_SECONDS:-}
    SMTP_URL: ${SMTP_URL:-}
    HITFIRE_EMAIL_FROM: ${HITFIRE_EMAIL_FROM:-}
    HITFIRE_EMAILS_PER_HOUR: ${HITFIRE_EMAILS_PER_HOUR:-}
    HITFIRE_WEBHOOK_NETWORKS: ${HITFIRE_WEBHOOK_NETWORKS:-}
    HITFIRE_LADDER: ${HITFIRE_LADDER:-}
    HITFIRE_LEASE_SECONDS: ${HITFIRE_LEASE_SECONDS:-}
    HITFIRE_LOG_FORMAT: ${HITFIRE_LOG_FORMAT:-json}
    HITFIRE_LOG_LEVEL: ${HITFIRE_LOG_LEVEL:-}
    HITFIRE_REQUESTS_PER_MINUTE: ${HITFIRE_REQUESTS_PER_MINUTE:-}
  depends_on:
    upgrade: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-alive: &alive
  test: [CMD-SHELL, find alive -mmin -1 | grep -q .]
  interval: 15s
  start_period: 1m

services:
  upgrade:
    <<: *hitfire
    build: {context: .., dockerfile: docker/Dockerfile}
    pull_policy: build
    command: [upgrade]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *hitfire
    command: [web, --host, 0.0.0.0, --port, "8000"]
    ports: ["${HITFIRE_LISTEN:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 1m

  worker:
    <<: *hitfire
    command: [worker, --queue, matches, --alive, alive]
    healthcheck: *alive

  # Bots' moves at tables of people never wait behind the matches that `worker` plays.
  waker:
    <<: *hitfire
    command: [worker, --queue, wakeups, --alive, alive]
    healthcheck: *alive

  sweeper:
    <<: *hitfire
    command: [sweeper, --alive, alive]
    healthcheck: *alive

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: hitfire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hitfire]
      interval: 5s
      start_period: 30s

  # It only passes on "look now", so it keeps nothing.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
