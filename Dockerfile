# The image holds GeoGebra, which is free for non-commercial use only: build it, do not publish it.
# BASE is any Debian 12 or later.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates npm python3-venv
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY geogebra_assets geogebra_assets
COPY prompts prompts
COPY pager_live pager_live
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -c constraints.txt '.[ray]' \
    && PAGER_LIVE_CACHE=/opt/cache /opt/venv/bin/python -c \
        'from pager_live.geogebra import bundle; bundle.ensure()' \
    && chmod -R a+rX /opt/cache

FROM ${BASE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates chromium fonts-dejavu-core fonts-liberation libatomic1 python3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home pager \
    && install -d -m 1777 /home/pager /results
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/cache/geogebra /opt/geogebra
# HOME is open to every user, so that the container can run as whoever owns the mounted folder.
ENV PATH=/opt/venv/bin:/usr/local/bin:/usr/bin:/bin HOME=/home/pager PAGER_LIVE_GEOGEBRA=/opt/geogebra
USER 1000:1000
WORKDIR /results
RUN HOME=$(mktemp -d) pager-live doctor
ENTRYPOINT ["pager-live"]
CMD ["--help"]
