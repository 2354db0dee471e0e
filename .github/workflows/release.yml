name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

env:
  # The one place that gives the repository's address. The image's name follows from it.
  REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The web client is embedded byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" --no-self-update && rustup default 1.95
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq -y musl-tools
      - run: scripts/release build "$TARGET"
      - run: scripts/release try "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          # The wildcard keeps TARGET/dist in each file's path.
          path: |
            target/*/dist/photofinish
            target/*/dist/photofinish.exe
            target/*/dist/photofinish-server
            target/*/dist/photofinish-server.exe
          if-no-files-found: error

  image:
    needs: test
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
        env:
          TOKEN: ${{ github.token }}
      - run: scripts/release image ${{ matrix.arch }}

  publish:
    needs: [test, build, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - uses: actions/download-artifact@v4
        with:
          pattern: "*-*-*"
          path: target
          merge-multiple: true
      - run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
      - run: scripts/release publish
