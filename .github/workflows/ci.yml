name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Everything, on Debian 12
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:12
      # The thread sanitizer needs setarch, which the default profile forbids.
      options: --init --security-opt seccomp=unconfined
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Get micromamba, for what Debian lacks
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: motes-linux-and-windows
          path: build/package/motes-*
          if-no-files-found: error

  libraries:
    name: The libraries, on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build, with the dependencies that CMake fetches
        run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DMOTES_BUILD_TOOLS=OFF
          cmake --build build --config Release --parallel 3
      - name: Check the golden hashes
        run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error
      - name: Build and run a game on the installed package
        run: |
          cmake --install build --config Release --prefix "$PWD/installed"
          mkdir game
          cp examples/canvas.cpp game/main.cpp
          cat > game/CMakeLists.txt <<'END'
          cmake_minimum_required(VERSION 3.25)
          project(game CXX)
          find_package(motes REQUIRED)
          add_executable(game main.cpp)
          target_link_libraries(game PRIVATE motes::motes)
          enable_testing()
          add_test(NAME game COMMAND game)
          END
          cmake -S game -B game/build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PWD/installed"
          cmake --build game/build --config Release
          ctest --test-dir game/build --build-config Release --output-on-failure --no-tests=error

  macos-package:
    name: The package, on ${{ matrix.system }}
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        system: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - run: make package
      - name: Run the command and the example, outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          tar -xzf "$GITHUB_WORKSPACE"/build/package/motes-*.tar.gz --strip-components=1
          if otool -L bin/motes lib/libmotes_c.dylib | grep -E '/opt/|/usr/local/'; then exit 1; fi
          bin/motes render fire -o fire.gif
          cc share/doc/motes/examples/c99.c -Iinclude -Llib -lmotes_c -Wl,-rpath,"$PWD/lib"
          ./a.out | grep @
      - uses: actions/upload-artifact@v4
        with:
          name: motes-${{ matrix.system }}
          path: build/package/motes-*
          if-no-files-found: error
