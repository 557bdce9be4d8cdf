# `docker compose up` starts lexdb at http://localhost:8000, and prints the link that creates its admin.
# See docs/guide/deployment.md.

x-lexdb: &lexdb
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    LEXDB_DATABASE_URL: postgresql://lexdb@postgres:5432/lexdb
    LEXDB_BROKER_URL: redis://redis:6379/0
    LEXDB_BROKER_PASSWORD_FILE: /secrets/redis
    LEXDB_TRUSTED_HOSTS: ${LEXDB_TRUSTED_HOSTS:-}
    LEXDB_URL: http://localhost:${WEB_PORT:-8000}
    PGPASSFILE: /secrets/pgpass
  volumes:
    - home:/data
    - cache:/cache
    - secrets:/secrets:ro

x-after-setup: &after-setup
  setup:
    condition: service_completed_successfully
  redis:
    condition: service_healthy

services:
  # Makes the passwords on the first start. The database's is also written in the form for its clients.
  password:
    <<: *lexdb
    command:
      - sh
      - -ec
      - |
        umask 077
        [ -s /secrets/password ] || python -c 'import secrets; print(secrets.token_hex())' > /secrets/password
        [ -s /secrets/pgpass ] || sed 's/^/*:*:*:*:/' /secrets/password > /secrets/pgpass
        [ -s /secrets/redis ] || python -c 'import secrets; print(secrets.token_hex())' > /secrets/redis
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: lexdb
      POSTGRES_DB: lexdb
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      # Over TCP: while the image creates the database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, lexdb]
      interval: 5s
      start_period: 60s

  # Messages only wake workers, and the queue itself is in the database, so Redis stores nothing.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command:
      - sh
      - -ec
      - password=$$(cat /secrets/redis); exec docker-entrypoint.sh redis-server --port 6379 --save "" --requirepass "$$password"
    volumes:
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, sh, -c, 'REDISCLI_AUTH=$$(cat /secrets/redis) redis-cli -h 127.0.0.1 -p 6379 ping | grep -q PONG']
      interval: 5s

  setup:
    <<: *lexdb
    command: [lexdb, setup, --minimal]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *lexdb
    restart: unless-stopped
    command: [lexdb, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    ports:
      - 127.0.0.1:${WEB_PORT:-8000}:8000
    depends_on: *after-setup
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')
      interval: 10s
      timeout: 10s
      start_period: 600s  # the first start loads the thesaurus and the corpora

  worker:
    <<: *lexdb
    restart: unless-stopped
    command: [lexdb, worker, --concurrency, "1"]
    depends_on: *after-setup
    healthcheck:
      test: [CMD, lexdb, worker, --check]
      interval: 30s
      timeout: 20s
      start_period: 30s

volumes:
  cache:
  database:
  home:
  secrets:
