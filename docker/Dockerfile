# The compiler stays in this stage: it turns the engine into machine code.
FROM python:3.11-slim-bookworm AS build
# Debian replaces old versions in its archive, so a pin would break the build within months.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/* \
    && python -m venv /opt/hitfire
ENV PATH=/opt/hitfire/bin:$PATH
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 1000 --create-home hitfire && install --directory --owner hitfire /data
COPY --from=build /opt/hitfire /opt/hitfire
ENV PATH=/opt/hitfire/bin:$PATH HITFIRE_DATA=/data HITFIRE_LOG_FORMAT=json PYTHONUNBUFFERED=1
USER 1000
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["hitfire"]
CMD ["serve"]
