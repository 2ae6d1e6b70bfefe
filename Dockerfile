FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY migrations migrations
COPY hungergames hungergames
RUN pip install --no-cache-dir .

# No settings are in the image, as they may hold passwords. Mount yours at /config.
RUN useradd --uid 10001 --no-create-home hungergames \
    && mkdir /config /data \
    && chown -R hungergames /config /data

USER 10001
# From here, every subcommand finds /config and /data by default.
WORKDIR /
VOLUME /data
EXPOSE 25565 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8080/healthz')"]
CMD ["hungergames", "serve"]
