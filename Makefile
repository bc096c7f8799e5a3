# A thin front for the CMake presets. On Debian and its relatives, each target first installs the packages it lacks.

MOTES := build/release/bin/motes
# The system's own, which is the one that has its packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
CLASSICS := force_field gem_shards slime fireball rain snow
GODOT_HEADER := build/godot/api/gdextension_interface.h
WITH_GODOT := --log-level=WARNING -DMOTES_GODOT_HEADERS="$(CURDIR)/build/godot/api" \
	-DMOTES_GODOT_ADDON="$(CURDIR)/build/godot/addons/motes"

.PHONY: build package npm-package test test-web test-godot bench demo game editor godot godot-windows godot-example \
	pixi-example phaser-example docs golden lint format clean configure
.NOTPARALLEL:

build: configure
	cmake --build --preset release --target motes_installable examples

package:
	scripts/package

npm-package:
	@mkdir -p build/package
	scripts/web npm pack --silent --workspace engine --pack-destination ../build/package

test:
	@scripts/install-packages build test
	cmake --preset release --log-level=WARNING
	cmake --build --preset release
	ctest --preset release

test-web: configure
	@scripts/install-packages browser
	cmake --build --preset release --target motes_cli
	scripts/web sh -c 'npm run --silent lint && npm test'

test-godot: godot
	@scripts/install-packages test
	cmake --build --preset release --target motes_cli godot_reference
	PYTHONPATH=tests/support $(PYTHON) -B tests/adapters/addon_test.py
	PYTHONPATH=tests/support $(PYTHON) -B tests/import/godot/godot4_test.py

bench: godot
	@scripts/install-packages test bench
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --target motes_cli motes_love bench_frames bench_raylib
	$(PYTHON) -B bench/run.py build/release/bin build/speed.png
	$(PYTHON) -B bench/in_love.py build/release/love/motes
	xvfb-run -a -s "-screen 0 1280x720x24" build/release/bin/bench_raylib 15 undrawn
	$(PYTHON) -B bench/in_godot.py build/godot/addons
	$(PYTHON) -B bench/baking.py $(MOTES)
	scripts/web npm run --silent bench

demo: configure
	cmake --build --preset release --target motes_cli
	@mkdir -p build/demo
	@for effect in $(CLASSICS); do $(MOTES) render $$effect -o build/demo/$$effect.gif || exit; done
	@echo "The classic effects are in $(CURDIR)/build/demo:" $(CLASSICS:=.gif)
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		echo "Opening the player. N shows the next effect, and Esc quits. Save a file in effects/ to see it change."; \
		$(MOTES) play $(CLASSICS:%=effects/%.toml) || echo "The player could not run, but the GIFs are ready."; \
	else \
		echo "There is no display, so the player stays closed. With one, run: $(MOTES) play $(CLASSICS)"; \
	fi

game: build
	build/release/bin/example_game

editor:
	scripts/web npm run --silent serve

pixi-example phaser-example:
	scripts/web npm run --silent vite -- examples/$(@:-example=)

$(GODOT_HEADER):
	@mkdir -p $(@D)
	cd $(@D) && ../../../scripts/godot --headless --quiet --dump-gdextension-interface

godot: $(GODOT_HEADER)
	@scripts/install-packages build
	cmake --preset release $(WITH_GODOT)
	cmake --build --preset release --target motes_godot_addon
	@echo "Copy $(CURDIR)/build/godot/addons/motes into your project's addons folder."

godot-windows: $(GODOT_HEADER)
	@scripts/install-packages build mingw
	cmake --preset windows $(WITH_GODOT)
	cmake --build build/windows --target motes_godot_addon

godot-example: godot
	@mkdir -p build/godot/example
	cp -R examples/godot/. build/godot/addons build/godot/example
	scripts/godot --path build/godot/example --editor

docs:
	@scripts/install-packages build test
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --target docs
	scripts/web npm run --silent screenshot

golden: configure
	cmake --build --preset release --target golden
	build/release/bin/golden --print > build/golden_hashes.txt
	mv build/golden_hashes.txt tests/determinism/golden_hashes.txt

lint: $(GODOT_HEADER)
	@scripts/install-packages build lint
	cmake --preset release $(WITH_GODOT)
	scripts/lint

format:
	@scripts/install-packages lint
	git ls-files -z --cached --others --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h' ':!tests/v1' | xargs -0 clang-format -i

clean:
	rm -rf build

configure:
	@scripts/install-packages build
	cmake --preset release --log-level=WARNING
