# The default target runs on SQLite. `--target postgres` adds the driver and pg_dump.

# The newest Python for which every dependency has a wheel. .ci/run reads this line, and tests on it.
ARG PYTHON_VERSION=3.14

FROM python:${PYTHON_VERSION}-slim-trixie AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY . .
# The wheel's build hook builds the web UI, with a Node.js that stays in this stage.
RUN pip wheel --no-deps --wheel-dir /wheel . \
    && python -m venv --without-pip /opt/podmill \
    && pip --python /opt/podmill install /wheel/*.whl

FROM build AS build-postgres
RUN pip --python /opt/podmill install "$(echo /wheel/*.whl)[postgres]"

FROM python:${PYTHON_VERSION}-slim-trixie AS base
# A new named volume takes its owner from these folders.
RUN groupadd --gid 1000 podmill \
    && useradd --uid 1000 --gid 1000 --home-dir /cache --no-create-home podmill \
    && install -d -o podmill -g podmill -m 700 /data /cache
ENV PATH=/opt/podmill/bin:$PATH \
    PODMILL_DATA_DIR=/data \
    PODMILL_HOST=0.0.0.0 \
    XDG_CACHE_HOME=/cache
WORKDIR /data
VOLUME /data /cache
EXPOSE 8000
HEALTHCHECK --start-period=1m --timeout=10s CMD python -c "import urllib.request as it; \
it.build_opener(it.ProxyHandler({})).open('http://127.0.0.1:${PODMILL_PORT:-8000}/api/v1/health')"
ENTRYPOINT ["podmill"]
CMD ["serve"]

FROM base AS postgres
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build-postgres /opt/podmill /opt/podmill
USER 1000:1000

FROM base AS sqlite
COPY --from=build /opt/podmill /opt/podmill
USER 1000:1000
