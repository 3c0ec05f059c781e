# Motorpool on PostgreSQL and Redis, for a proxy that serves HTTPS. See docs/hosting.md.

x-motorpool: &motorpool
  build: .
  restart: unless-stopped
  environment:
    MOTORPOOL_URL: ${MOTORPOOL_URL:?the address that people will use}
    DATABASE_URL: postgres://motorpool:${POSTGRES_PASSWORD:?letters and digits}@postgres/motorpool
    REDIS_URL: redis://redis:6379/0
    MOTORPOOL_OPEN_SIGNUP: ${MOTORPOOL_OPEN_SIGNUP:-}
    EMAIL_URL: ${EMAIL_URL:-}
    MOTORPOOL_MAIL_FROM: ${MOTORPOOL_MAIL_FROM:-}
    MOTORPOOL_TIME_ZONE: ${MOTORPOOL_TIME_ZONE:-}
  volumes:
    - data:/data # the secret key
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  migrate:
    <<: *motorpool
    command: motorpool migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *motorpool
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health/")

  worker:
    <<: *motorpool
    command: celery -A motorpool worker --concurrency 2

  beat:
    <<: *motorpool
    command: celery -A motorpool beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: motorpool
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username motorpool
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # It only carries nudges, so nothing in it needs keeping.
    command: redis-server --save ""

volumes:
  data:
  postgres:
