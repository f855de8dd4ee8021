FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm pack --silent
WORKDIR /app
# The package's own files, with the very versions that the lock file names. Prisma's command line, TypeScript and
# Playwright would come along as optional peers.
RUN tar -xzf /source/undertone-*.tgz --strip-components=1 \
  && cp /source/package-lock.json . \
  && npm pkg delete devDependencies \
  && npm install --legacy-peer-deps --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates ffmpeg \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/bin/undertone.mjs /usr/local/bin/undertone \
  && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
ENV UNDERTONE_DATA=/data UNDERTONE_LOG=info PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["undertone"]
CMD ["serve", "--host", "0.0.0.0"]
