# A thin front to CMake. Each target first installs what it needs.
#   make           the libraries, the examples and the tool (build/lantern)
#   make demo      plays the example game
#   make test      runs the tests
#   make install   PREFIX=DIR

BUILD ?= build
BUILD_TYPE ?= Release
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
LANTERN_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/lantern
export LANTERN_CACHE
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS)
build = cmake -S . -B $(1) --log-level=WARNING -DCMAKE_BUILD_TYPE=$(BUILD_TYPE) \
            "-DCMAKE_PREFIX_PATH=$(LANTERN_CACHE)/native" $(2) $(CMAKE_OPTIONS) && cmake --build $(1) --parallel $(JOBS)

.PHONY: all demo test bench web windows package install clean

all:
	@scripts/setup.sh build
	@$(call build,$(BUILD))

test:
	@scripts/setup.sh build display test
	@$(call build,$(BUILD),-DLANTERN_BUILD_TESTS=ON)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --timeout 300 --output-on-failure

demo: all
	@scripts/demo.sh $(BUILD)

bench:
	@scripts/bench.sh $(ROWS)

web:
	@scripts/web.sh

windows:
	@scripts/windows.sh

package: all
	@scripts/package.sh $(BUILD)

install: all
	cmake --install $(BUILD) --prefix "$(abspath $(PREFIX))"

clean:
	rm -rf build build-*
