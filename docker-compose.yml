# Openfour in production. docs/operations.md says what to put in .env.
name: openfour

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # This driver rotates its log files, and the default one does not.

x-openfour: &openfour
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s
  env_file: [{path: .env, required: false}]  # Passes on any Openfour setting that is not listed below.
  environment:
    OPENFOUR_URL: ${OPENFOUR_URL:?Set it in .env to the public address, such as https://gomoku.example}
    OPENFOUR_SECRET_KEY: ${OPENFOUR_SECRET_KEY:?Set it in .env, from `openssl rand -hex 32`}
    DATABASE_URL: postgres://openfour:${POSTGRES_PASSWORD:?Set it in .env, from `openssl rand -hex 32`}@postgres/openfour
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env, from `openssl rand -hex 32`}@redis:6379
    # Trusting every peer is safe, because only the proxy is published and it overwrites X-Forwarded-For.
    OPENFOUR_TRUSTED_PROXIES: "*"
    OPENFOUR_HSTS: ${OPENFOUR_HSTS:-on}
    OPENFOUR_LOG_FORMAT: ${OPENFOUR_LOG_FORMAT:-json}
    OPENFOUR_PULSE_FILE: /tmp/pulse
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-healthcheck: &healthcheck
  interval: 5s
  timeout: 5s
  start_period: 3m  # Allows for loading a large Redis, or recompiling the engine on another processor.

x-background: &background
  <<: *openfour
  healthcheck:
    <<: *healthcheck
    test: [CMD-SHELL, 'find "$$OPENFOUR_PULSE_FILE" -newermt "15 seconds ago" | grep -q .']

# The services that carry moves go first when the cores are busy. `nice` has no effect between containers.
x-moves: &moves 5120

services:
  proxy:
    <<: *service
    image: caddy:2.11-alpine
    # Caddy would take a slash at the end of the address to mean that it serves no other path.
    command:
      - sh
      - -c
      - OPENFOUR_URL=$$(echo $$OPENFOUR_URL | sed 's,/*$$,,') exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443"]
    networks: [default, public]
    environment:
      OPENFOUR_URL: ${OPENFOUR_URL}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    cpu_shares: *moves
    ulimits: {nofile: 262144}  # Each proxied WebSocket takes two file descriptors.
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080"]

  web:
    <<: *openfour
    command: [openfour, web, --host, 0.0.0.0, --port, "8000"]
    scale: ${WEB_SCALE:-2}
    cpu_shares: *moves
    ulimits: {nofile: 65536}
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *background
    command: [openfour, worker, --queues, "computer,archive", --concurrency, "${WORKER_CONCURRENCY:-2}"]

  master:
    <<: *background
    command: [openfour, worker, --queues, master, --concurrency, "${WORKER_CONCURRENCY:-2}"]
    cpu_shares: 512

  coach:
    <<: *background
    command: [openfour, worker, --queues, "hints,analysis", --concurrency, "${WORKER_CONCURRENCY:-2}"]
    cpu_shares: 256

  clock:
    <<: *background
    command: [openfour, clock]
    volumes: ["backups:/backups"]

  migrate:
    <<: *openfour
    command: [openfour, migrate, --no-input, --skip-checks]
    restart: "no"
    volumes: ["backups:/backups"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}  # Commands such as `restore` run in this service, and need Redis.

  postgres:
    <<: *service
    image: postgres:18
    command: [postgres, -c, max_connections=300]  # Each Openfour process may open 16 connections.
    environment:
      POSTGRES_USER: openfour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    shm_size: 256m
    healthcheck:
      <<: *healthcheck
      # Checks over TCP, because the image's temporary set-up server listens only on a unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, openfour]

  redis:
    <<: *service
    image: valkey/valkey:9
    command:
      [valkey-server, --requirepass, "${REDIS_PASSWORD}", --appendonly, "yes", --appendfsync, always,
       --save, "", --maxmemory-policy, noeviction]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    cpu_shares: *moves
    ulimits: {nofile: 65536}
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, "valkey-cli -p 6379 ping | grep -q PONG"]

networks:
  # If the proxy has no IPv6 address, Docker relays IPv6 connections itself, and all seem to come from one address.
  public:
    enable_ipv6: ${PROXY_IPV6:-true}

volumes:
  backups:
  certificates:
  postgres:
  redis:
