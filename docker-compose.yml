# Undertone on one machine. docs/deployment.md has the steps.
name: undertone

x-undertone: &undertone
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Any other setting in .env reaches both.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://undertone@postgres/undertone
    # Apart from the address, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a random value in .env}
    UNDERTONE_SECRET: ${UNDERTONE_SECRET:?put a random value in .env}
    PORT: "3000"
  volumes:
    - data:/data
  logging: &logging
    driver: local

services:
  web:
    <<: *undertone
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      # For a proxy on this machine, which adds TLS.
      - ${UNDERTONE_LISTEN:-127.0.0.1:3000}:3000
    healthcheck: &health
      test:
        - CMD
        - node
        - -e
        - 'fetch("http://127.0.0.1:3000/api/health").then((answer) => process.exit(answer.ok ? 0 : 1))'
      interval: 15s
      timeout: 10s
      start_period: 120s
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *undertone
    command: [worker, --health-port, "3000"]
    healthcheck: *health
    depends_on:
      web:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: undertone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random value in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, on which the image's set-up server does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, undertone]
      interval: 5s
      timeout: 5s
      retries: 12
    logging: *logging

volumes:
  data:
  postgres:
