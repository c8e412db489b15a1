# Pakka's roles as separate services, with all that they need and the sandbox as the bank.
# It is for trying Pakka: every secret here is public, so every port is on loopback. See docs/production.md.
name: pakka

x-pakka: &pakka
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # Longer than Pakka takes to drain.
  stop_grace_period: 30s

x-role: &role
  <<: *pakka
  depends_on:
    postgres: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }
    pubsub: { condition: service_healthy }
    sandbox: { condition: service_healthy }
  # Every role takes the same settings.
  environment:
    DATABASE_URL: postgres://pakka:pakka@postgres:5432/pakka
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_UI_URL: http://127.0.0.1:8233
    API_KEYS: compose-app-key-0000
    OPERATOR_KEYS: operator:compose-operator-key-0000
    RAZORPAY_API_URL: http://sandbox:8090
    RAZORPAY_KEY_ID: rzp_test_sandbox
    RAZORPAY_KEY_SECRET: sandbox
    RAZORPAY_WEBHOOK_SECRETS: sandbox
    STRIPE_API_URL: http://sandbox:8090
    STRIPE_SECRET_KEY: sk_test_sandbox
    STRIPE_WEBHOOK_SECRETS: whsec_sandbox
    PUBSUB_PROJECT_ID: pakka-dev
    PUBSUB_EMULATOR_HOST: pubsub:8085
    METADATA_SERVER_DETECTION: none

x-checks: &checks
  interval: 5s
  timeout: 5s
  start_period: 30s
  retries: 30

services:
  # The health check of these three is the Dockerfile's.
  api:
    <<: *role
    command: [serve, --roles, api]
    ports: ['127.0.0.1:8080:8080']

  worker:
    <<: *role
    command: [serve, --roles, worker]

  subscriber:
    <<: *role
    command: [serve, --roles, subscriber]

  sandbox:
    <<: *pakka
    command: sandbox --host 0.0.0.0 --port 8090 --webhook-url http://api:8080 --state-file /data/bank.jsonl
    ports: ['127.0.0.1:8090:8090']
    volumes: ['sandbox:/data']
    healthcheck:
      <<: *checks
      test:
        - CMD
        - node
        - -e
        - "fetch('http://127.0.0.1:8090/sandbox/health').then((reply) => process.exit(reply.ok ? 0 : 1))"

  postgres:
    image: postgres:16.11
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: pakka
      POSTGRES_PASSWORD: pakka
    ports: ['127.0.0.1:15432:5432']
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *checks
      # Over TCP: while it creates its data, a passing server answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pakka]

  temporal-schema:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: pakka
    volumes: ['./deploy:/deploy:ro']
    entrypoint: [/bin/sh, /deploy/temporal-schema.sh]

  temporal:
    image: temporalio/server:1.30.1
    restart: unless-stopped
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    environment:
      DB: postgres12
      DB_PORT: '5432'
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: pakka
      POSTGRES_PWD: pakka
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /deploy/temporal-config.yaml
    ports: ['127.0.0.1:7233:7233']
    volumes: ['./deploy:/deploy:ro']
    healthcheck:
      <<: *checks
      test: [CMD, nc, -z, localhost, '7233']

  temporal-namespace:
    image: temporalio/admin-tools:1.30.1
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    volumes: ['./deploy:/deploy:ro']
    entrypoint: [/bin/sh, /deploy/temporal-namespace.sh]

  temporal-ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ['127.0.0.1:8233:8080']

  pubsub:
    # No version, since Google deletes each one a year after publishing it.
    image: gcr.io/google.com/cloudsdktool/google-cloud-cli:emulators
    restart: unless-stopped
    command: gcloud beta emulators pubsub start --host-port=0.0.0.0:8085 --project=pakka-dev
    ports: ['127.0.0.1:8085:8085']
    healthcheck:
      <<: *checks
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/8085']

volumes:
  postgres:
  sandbox:
