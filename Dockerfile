FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/lexdb && /opt/lexdb/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 10001 lexdb \
    && install --directory --owner lexdb --group lexdb --mode 700 /data /cache /secrets
COPY --from=build /opt/lexdb /opt/lexdb
ENV PATH=/opt/lexdb/bin:$PATH
ENV LEXDB_HOME=/data
ENV LEXDB_CACHE=/cache
ENV PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["lexdb", "serve", "--host", "0.0.0.0", "--port", "8000"]
