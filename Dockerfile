# Debian, since Temporal's SDK has no build for Alpine's libc.
ARG NODE_IMAGE=node:24.11.1-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm dist/.tsbuildinfo && chmod +x dist/cli/main.js

FROM ${NODE_IMAGE}
# Temporal's native client trusts the system's certificates, and the slim image has none.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json ./
COPY migrations migrations
RUN ln -s /app/dist/cli/main.js /usr/local/bin/pakka && install -d -o node -g node /data

ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 PROBE_PORT=8080
# The image's `node` account, by number so that an orchestrator can see that it is not root.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s --retries=6 \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["pakka"]
CMD ["serve"]
