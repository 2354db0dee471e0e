# From the repository's root: docker build -f docker/Dockerfile -t photofinish .

# Rust, a C compiler, and glibc 2.34 or later, which looks names up without plug-ins.
ARG BUILD_BASE=rust:1.95-slim-bookworm
ARG RUN_BASE=scratch

FROM ${BUILD_BASE} AS build
WORKDIR /src
COPY . .
RUN cargo build --profile dist --locked
# The libraries' paths depend on the processor, so ldd is asked for them.
RUN mkdir -p /image/usr/local/bin /image/usr/share/doc/photofinish /empty \
 && cp target/dist/photofinish-server target/dist/photofinish /image/usr/local/bin \
 && cp LICENSE-* /image/usr/share/doc/photofinish \
 && cp --dereference --parents /etc/ssl/certs/ca-certificates.crt /image \
 && ldd /image/usr/local/bin/* | grep -o '[[:space:]]/[^ ]*' | sort -u \
  | xargs cp --dereference --parents --target-directory /image

FROM ${RUN_BASE}
COPY --from=build /image /
# A new volume takes the owner of the directory that it covers.
COPY --from=build --chown=65532:65532 /empty /data
USER 65532:65532
# With no /tmp, SQLite puts temporary files in the working directory.
WORKDIR /data
ENV PATH=/usr/local/bin PHOTOFINISH_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["photofinish-server", "health"]
ENTRYPOINT ["photofinish-server"]
