ARG PYTHON_IMAGE=python:3.13.15-slim

FROM ${PYTHON_IMAGE} AS server
ENV PATH=/opt/parlor/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements/server.txt requirements/
# http-ece is plain Python, and is published without a wheel.
RUN python -m venv /opt/parlor \
    && pip install --no-deps --only-binary :all: --no-binary http-ece \
    --requirement requirements/server.txt
COPY . .
RUN pip install --no-deps . && pip uninstall --yes pip

FROM ${PYTHON_IMAGE}
COPY --from=server /opt/parlor /opt/parlor
ENV PATH=/opt/parlor/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PARLOR_HOST=0.0.0.0 \
    PARLOR_PORT=8000 \
    PARLOR_METRICS_PORT=9464 \
    PARLOR_DATA_DIR=/data
# The base has no bytecode and a read-only container can keep none. This leaves what a start needs.
RUN parlor relay --help >/dev/null
# Without Redis the mailboxes are kept here. As a volume, it is writable in a read-only container.
RUN install -d -o 10001 -g 10001 -m 700 /data
VOLUME /data
USER 10001:10001
EXPOSE 8000 9464
ENTRYPOINT ["parlor"]
CMD ["relay"]
