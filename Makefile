# A thin front to CMake. Each target first installs what it needs.
#   make              the libraries, the examples and the tool (build/lantern)
#   make demo         plays the example game
#   make test         runs the tests
#   make install      into PREFIX=DIR
#   make package      an archive of what `make install` installs
#   make web          the example for the browser, and the browser's tests
#   make windows      everything for Windows, and its tests under wine
#   make portability  checks for macOS, MSVC and ARM64, or those in CHECKS
#   make bench        the benchmarks, or those in ROWS
#   make fuzz         three minutes of each fuzzer, or of those in TARGETS
#   make corpus       tries the data of Debian games, or of those in GAMES
#   make soak         10,000 scene switches, watching for growth

BUILD ?= build
BUILD_TYPE ?= Release
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B $(BUILD) --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF -DCMAKE_BUILD_TYPE=$(BUILD_TYPE) \
                $(1) $(CMAKE_OPTIONS)
build = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: all demo test bench fuzz corpus soak web windows portability package install clean

all:
	@scripts/setup.sh build
	@$(call configure)
	@$(build)

test:
	@scripts/setup.sh build display test
	@$(call configure,-DLANTERN_BUILD_TESTS=ON)
	@$(build)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --timeout 300 --output-on-failure $(CTEST_OPTIONS)
	@scripts/report-skips.sh $(BUILD)

demo: all
	@scripts/demo.sh $(BUILD)

bench:
	@scripts/bench.sh $(ROWS)

fuzz:
	@scripts/fuzz.sh $(TARGETS)

corpus:
	@scripts/corpus.sh $(GAMES)

soak:
	@scripts/setup.sh build display test
	@$(call configure,-DLANTERN_BUILD_TESTS=ON)
	@$(build) --target soak
	scripts/with-display.sh $(BUILD)/tests/soak

web:
	@scripts/web.sh

windows:
	@scripts/windows.sh

portability:
	@scripts/portability.sh $(CHECKS)

package: all
	@scripts/package.sh $(BUILD)

install: all
	cmake --install $(BUILD) --prefix "$(abspath $(PREFIX))"

clean:
	rm -rf build build-*
