FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change of code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-default-groups --extra postgres --no-install-project
COPY README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY core core
COPY migrations migrations
RUN uv sync --locked --no-default-groups --extra postgres --no-editable

FROM python:3.11-slim
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH HOME=/data
ENV RAILBIRD_DATABASE=/data/railbird.db RAILBIRD_BACKUP_DIR=/data/backups RAILBIRD_HEALTH_PORT=8642
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=3m CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['RAILBIRD_HEALTH_PORT']), timeout=8); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["railbird"]
CMD ["run"]
