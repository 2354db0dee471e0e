# From the repository's root: docker build -f docker/Dockerfile -t photofinish .

# Rust, a C compiler, and glibc 2.34 or later, which looks names up without plug-ins.
ARG BUILD_BASE=rust:1.95-slim-bookworm
ARG RUN_BASE=scratch

FROM ${BUILD_BASE} AS build
WORKDIR /src

# The dependencies are built first, under empty sources, so that only a changed manifest rebuilds them.
COPY Cargo.toml Cargo.lock ./
COPY client-cli/Cargo.toml client-cli/
COPY client-web/Cargo.toml client-web/
COPY games/Cargo.toml games/
COPY protocol/Cargo.toml protocol/
COPY server/Cargo.toml server/
COPY tests/Cargo.toml tests/
RUN for crate in client-cli games protocol server tests; do mkdir "$crate/src" && touch "$crate/src/lib.rs"; done \
 && touch client-web/lib.rs && echo 'fn main() {}' >server/src/main.rs \
 && cargo build --profile dist --locked \
 && cargo clean --profile dist --locked --workspace

COPY . .
RUN cargo build --profile dist --locked
# The libraries' paths depend on the processor, so ldd is asked for them.
RUN mkdir -p /image/usr/local/bin /image/usr/share/doc/photofinish /empty \
 && cp target/dist/photofinish-server target/dist/photofinish /image/usr/local/bin \
 && cp LICENSE-* /image/usr/share/doc/photofinish \
 && scripts/licences /image/usr/share/doc/photofinish/licences \
 && hardlink --quiet --content /image/usr/share/doc/photofinish \
 && cp --dereference --parents /etc/ssl/certs/ca-certificates.crt \
      /usr/share/doc/libc6/copyright /usr/share/doc/libgcc-s1/copyright /image \
 && ldd /image/usr/local/bin/* | grep -o '[[:space:]]/[^ ]*' | sort -u \
  | xargs cp --dereference --parents --target-directory /image

FROM ${RUN_BASE}
COPY --from=build /image /
# A new volume takes the owner of the directory that it covers.
COPY --from=build --chown=65532:65532 /empty /data
# With no /tmp, SQLite puts temporary files in the working directory.
WORKDIR /data
# There is no USER: the server gives a volume of root's to this owner, and then becomes that user.
ENV PATH=/usr/local/bin PHOTOFINISH_DATA_DIR=/data PHOTOFINISH_DATA_OWNER=65532
VOLUME /data
# Not 443, since some platforms send visitors to the lowest port that is named here.
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["photofinish-server", "health"]
ENTRYPOINT ["photofinish-server"]
