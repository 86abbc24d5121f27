# Builds and tests on the real systems. The hosted Windows and macOS machines have no OpenGL 3.3, so the tests that open
# a window run on Ubuntu alone.
name: build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ubuntu:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make test CMAKE_OPTIONS=-DLANTERN_WERROR=ON
        env:
          CI: "false" # so that a test whose programs this machine lacks is skipped

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        shared: ["OFF", "ON"]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4

      - name: Build the library, the tool and the examples, as the README says
        run: |
          cmake -B build -DBUILD_SHARED_LIBS=${{ matrix.shared }}
          cmake --build build --config Release --parallel
          cmake --install build --config Release --prefix "$RUNNER_TEMP/lantern"

      - name: Make a game, release it, and check its pack
        working-directory: ${{ runner.temp }}
        run: |
          lantern/bin/lantern new moth
          cmake -S moth -B moth/build
          cmake --build moth/build --config Release --target release
          lantern/bin/lantern check moth/build/release/moth/assets.pack

      - name: Test the core
        if: matrix.shared == 'OFF'
        run: |
          cmake -B build-core -DLANTERN_WITH_RAYLIB=OFF -DLANTERN_BUILD_TESTS=ON
          cmake --build build-core --config Release --parallel
          ctest --test-dir build-core --build-config Release --label-exclude builds --output-on-failure
