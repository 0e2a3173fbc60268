# One image for every service and tool: docker build -f deploy/Dockerfile -t ddz .
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
COPY . /source
RUN python -m venv --without-pip /opt/ddz \
 && pip --python /opt/ddz/bin/python install --no-cache-dir \
      --constraint /source/requirements.lock /source

FROM ${BASE_IMAGE}
COPY --from=build /opt/ddz /opt/ddz
ENV PATH=/opt/ddz/bin:$PATH DDZ_HOST=:: DDZ_OPS_HOST=:: DDZ_OPS_PORT=9000
# A new volume that is mounted here takes this owner.
RUN install -d -o 10001 -g 10001 -m 700 /backups
USER 10001:10001
EXPOSE 8000 9000
ENTRYPOINT ["ddz"]
CMD ["--help"]
