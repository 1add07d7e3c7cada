# Two set-ups. COMPOSE_PROFILES in .env chooses one, for `up`, `logs` and `down` alike.
#   sqlite      one process on SQLite
#   postgres    two sharded processes on PostgreSQL; needs POSTGRES_PASSWORD

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  init: true
  volumes: [data:/data]
  logging:
    driver: local

x-on-postgres: &on-postgres
  RAILBIRD_DATABASE: postgresql://railbird@postgres/railbird
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  RAILBIRD_BACKUP_DIR: /data/backups
  RAILBIRD_SHARD_COUNT: 2

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

services:
  railbird:
    <<: *bot
    profiles: [sqlite]
    environment:
      RAILBIRD_DATABASE: /data/railbird.db
      RAILBIRD_BACKUP_DIR: /data/backups

  shard-0:
    <<: *shard
    environment:
      <<: *on-postgres
      RAILBIRD_SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *on-postgres
      RAILBIRD_SHARD_IDS: 1
      # shard-0 backs up the whole database.
      RAILBIRD_BACKUP_HOURS: 0

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: railbird
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, railbird]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
