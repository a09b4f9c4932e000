ARG NATS_BASE=nats:2.15-alpine
ARG PROXY_BASE=caddy:2.11-alpine
# The full image has a compiler, for a package with no wheel for this processor.
ARG BUILD_BASE=python:3.11-bookworm
ARG RUN_BASE=python:3.11-slim-bookworm

# A new volume takes its owner from the image, which is all that these two are for.
FROM ${NATS_BASE} AS nats
RUN mkdir -p /data && chown 10001:10001 /data
USER 10001:10001

FROM ${PROXY_BASE} AS proxy
RUN chown -R 10001:10001 /data
USER 10001:10001

FROM ${BUILD_BASE} AS build
WORKDIR /source
COPY locks/run.txt locks/
RUN python -m venv /opt/fairtable \
    && /opt/fairtable/bin/pip install --no-cache-dir --require-hashes -r locks/run.txt
COPY . .
RUN /opt/fairtable/bin/pip install --no-cache-dir --no-deps .
# `pip check` fails the build if a game has replaced a library with a release that fairtable cannot use.
WORKDIR /source/deploy/games
RUN /opt/fairtable/bin/pip install --no-cache-dir -r requirements.txt && /opt/fairtable/bin/pip check

FROM ${RUN_BASE} AS fairtable
COPY --from=build /opt/fairtable /opt/fairtable
# For `fairtable up`, which starts a bus of its own.
COPY --from=nats /usr/local/bin/nats-server /usr/local/bin/
# /site becomes the small site's volume. Its proxy is user 10002, and so cannot read the keys.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp fairtable \
    && install -d -o 10001 -g 10001 /data /site \
    && install -d -o 10001 -g 10001 -m 700 /site/data /site/backups \
    && install -d -o 10002 -g 10002 -m 700 /site/proxy
# Beside a volume, only /tmp is written to: bundles being packed, and the bots' compiled code.
ENV PATH=/opt/fairtable/bin:$PATH \
    HOME=/tmp \
    NUMBA_CACHE_DIR=/tmp/numba \
    PYTHONDONTWRITEBYTECODE=1 \
    PYTHONUNBUFFERED=1 \
    GRPC_VERBOSITY=ERROR
USER 10001:10001
EXPOSE 7000 8000 9100
CMD ["fairtable", "--help"]
