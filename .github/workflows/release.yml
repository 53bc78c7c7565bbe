# Tests every platform, and then publishes the site and the packages. This workflow has never run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install -y bzip2 ca-certificates curl git zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/timestep
          key: cross-${{ hashFiles('scripts/cross.sh', 'scripts/web', 'scripts/windows', 'packaging/libraries/*') }}
      - run: scripts/test && scripts/package && scripts/test-platforms
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/site
      - run: mkdir packages && cp build/*.deb build-windows/*.zip build-windows/*-setup.exe packages
      - run: cd build-web && zip -r ../packages/Timestep-site.zip site
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packages

  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: write
      id-token: write
      pages: write
    steps:
      - uses: actions/deploy-pages@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
