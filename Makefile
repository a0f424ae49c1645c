# make tapes        build the games; needs no ROM
# make test         run every test; fetches the ROMs if they are missing
# make play         play Hyperchess in a window, and patch it on each save; or GAME=isolation
# make originals    build the published games: HYPERCHESS=page.txt ISOLATION=page.txt
# make conformance  check against reference material and other tools: ZXFORGE_SHARED=folder
# make soak         compare the compiler with the ROMs at length: PROGRAMS=10000 for each machine
# make dap          test the debug adapter with Microsoft's client; needs Node.js
# make editors      use the language server from Neovim, and on every prefix of our sources; needs nvim
# make web          build the web page into tools/web/dist; needs Node.js, and Rust for wasm32-unknown-unknown
# make serve        build it, and serve it on loopback with your ROMs: PORT=2068
# make web-test     lint it, and drive it in Chromium; WEB_PROFILE=dev builds it sooner
# make web-bench    measure its size and speed
# make vscode       package the Visual Studio Code extension as dist/zxforge.vsix; needs Node.js
# make vscode-test  lint it, and drive it in code-server; needs that and Chromium
# make bench        measure speed beside the peers on the PATH: ONLY=emulator picks one
# make lint         formatting, cargo check and clippy
# make compat       check that the libraries still offer all that was released; needs cargo-semver-checks
# make portable     check the libraries for the web, and the program for Windows and macOS
# make fuzz         fuzz each parser for SECONDS=300, or ONLY=tape; needs cargo-fuzz and a C++ compiler
# make dist         an archive of the program, its completions, its manual, the tapes and the web page

CARGO ?= cargo
# The tests' own build, with the whole workspace's features, so that one compilation serves them all.
ZXFORGE = $(CARGO) run --quiet --locked --bin zxforge --
RELEASED = 51dd0af
NOT_YET_RELEASED = zxforge-compile zxforge-dap zxforge-debug zxforge-ide zxforge-lsp zxforge-media zxforge-project zxforge-web
GAME ?= hyperchess
# Tests run in another folder, so they need the whole path.
WITH_SHARED = ZXFORGE_SHARED="$(if $(ZXFORGE_SHARED),$(shell cd "$(ZXFORGE_SHARED)" && pwd))"

.PHONY: tapes test play originals conformance soak dap vscode vscode-test editors bench lint compat portable fuzz dist
.PHONY: web serve web-test web-bench

tapes:
	$(ZXFORGE) build

test: tapes
	$(ZXFORGE) roms fetch
	$(CARGO) test --locked --workspace

play:
	$(ZXFORGE) roms fetch
	$(ZXFORGE) play --watch tapes/$(GAME).toml $(PLAY_FLAGS)

originals:
ifeq ($(HYPERCHESS)$(ISOLATION),)
	$(error name your copy of either page: make originals HYPERCHESS=page.txt ISOLATION=page.txt)
endif
ifneq ($(HYPERCHESS),)
	$(ZXFORGE) import "$(HYPERCHESS)" --print-udgs -o tapes/originals/hyperchess-1984.bas
	$(ZXFORGE) build tapes/originals/hyperchess-1984.toml
endif
ifneq ($(ISOLATION),)
	$(ZXFORGE) import "$(ISOLATION)" --hash-spaces -o tapes/originals/isolation-sync.bas
	$(ZXFORGE) build tapes/originals/isolation-sync.toml
endif

conformance: tapes
	@test -d "$(ZXFORGE_SHARED)" || { echo "set ZXFORGE_SHARED to the folder of reference material"; exit 2; }
	$(WITH_SHARED) $(CARGO) test --locked --workspace --test conformance

PROGRAMS = 10000
soak:
	$(ZXFORGE) roms fetch
	ZXFORGE_PROGRAMS=$(PROGRAMS) ZXFORGE_OPERANDS=1000000 \
		$(CARGO) test --locked --workspace --lib --test agreement -- --include-ignored --nocapture runtime:: generated::

dap:
	$(ZXFORGE) roms fetch
	cd tests/dap && npm ci --no-audit --no-fund && npm run lint && npm test

editors:
	$(CARGO) build --locked --bin zxforge
	PATH="$(abspath $(or $(CARGO_TARGET_DIR),target))/debug:$$PATH" nvim --clean --headless -n -l tests/editors/neovim.lua
	ZXFORGE_PREFIX_STRIDE=1 $(CARGO) test --locked --workspace --test ide half_typed::every_source -- --show-output

WEB_PROFILE = web
WASM = wasm32-unknown-unknown
web: tools/web/node_modules/.package-lock.json
	@test -d "$$(rustc --print target-libdir --target $(WASM))" || \
		{ echo "this Rust cannot compile for the web: try \`rustup target add $(WASM)\`"; exit 2; }
	$(CARGO) build --locked --package zxforge-web --target $(WASM) --profile $(WEB_PROFILE) --target-dir target/web
	CARGO_PROFILE_DEV_OPT_LEVEL=0 $(CARGO) run --quiet --locked --package zxforge-web-bindgen --features tool \
		--config profile.dev.package.lzma-rust2.opt-level=3 --config profile.dev.package.zxforge-web-bindgen.opt-level=2 \
		--target-dir target/bindgen -- target/web/$(WASM)/$(WEB_PROFILE:dev=debug)/zxforge_web.wasm tools/web/generated
	cd tools/web && npm run --silent build

tools/web/node_modules/.package-lock.json: tools/web/package-lock.json
	cd tools/web && npm ci --no-audit --no-fund --ignore-scripts

# Without the ROMs the page still builds, and asks for them.
serve: web
	-$(ZXFORGE) roms fetch
	cd tools/web && npm run --silent serve

web-test: web
	$(ZXFORGE) roms fetch
	cd tools/web && npm run lint && npm test

web-bench: web
	$(ZXFORGE) roms fetch
	cd tools/web && npm run --silent bench

vscode:
	mkdir -p dist
	cd tools/vscode && npm ci --no-audit --no-fund --ignore-scripts && npm run package

vscode-test: vscode
	$(ZXFORGE) roms fetch
	cd tools/vscode && npm run lint && npm test && npm run test:editor

bench:
	$(WITH_SHARED) $(CARGO) bench --locked --package zxforge --bench peers -- $(ONLY)

lint:
	$(CARGO) fmt --all --check
	$(CARGO) check --locked --workspace
	$(CARGO) clippy --locked --workspace --all-targets --all-features -- --deny warnings

compat:
	$(CARGO) semver-checks --baseline-rev $(RELEASED) --release-type minor \
		--workspace $(addprefix --exclude ,$(NOT_YET_RELEASED))

# Nothing is linked, so no C is compiled: ring's build is left out, and `true` stands in for the tools.
WITHOUT_C = $(foreach tool,CC AR,$(tool)_$(subst -,_,$(1))=true) $(CARGO) check --locked --target $(1) \
	--config 'target.$(1).ring_core_0_17_14_.rustc-cfg=[]'
portable: export RUSTFLAGS += --deny warnings
portable:
	$(CARGO) check --locked --target wasm32-unknown-unknown \
		--workspace $(addprefix --exclude ,zxforge zxforge-fuzz zxforge-testkit)
	$(call WITHOUT_C,x86_64-pc-windows-msvc) --package zxforge
	$(call WITHOUT_C,aarch64-apple-darwin) --package zxforge --no-default-features

SECONDS = 300
FUZZ_TARGETS = $(or $(ONLY),$(basename $(notdir $(wildcard tests/fuzz/targets/*.rs))))
# The project's own files are the seeds. What is found from them stays in tests/fuzz/corpus.
SEEDS = basic z80src tools/asm/tests/fixtures tests/games tests/recordings tests/released tests/states
fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS))

# With no `unsafe` there is nothing for a sanitizer to find, and without one any Rust will do.
fuzz-%:
	mkdir -p tests/fuzz/corpus/$*
	CARGO_PROFILE_RELEASE_LTO=off $(CARGO) fuzz run --fuzz-dir tests/fuzz --features libfuzzer \
		--sanitizer none --codegen-units 16 $* tests/fuzz/corpus/$* $(SEEDS) -- \
		-max_total_time=$(SECONDS) -max_len=4096 -timeout=60

LINKED_FROM_DOCS = art/hyperchess-title.png tools/asm/include tools/build/z80 tools/compile/z80
dist: NAME = zxforge-$(lastword $(shell $(ZXFORGE) --version))-$(shell rustc --print host-tuple)
dist: tapes web
	rm -rf "dist/$(NAME)"
	$(CARGO) install --locked --path tools/cli --root "dist/$(NAME)" --no-track
	"dist/$(NAME)/bin/zxforge" manuals "dist/$(NAME)"
	mkdir "dist/$(NAME)/tapes"
	"dist/$(NAME)/bin/zxforge" build | sed 's/ (.*//' | xargs -I {} cp {} "dist/$(NAME)/tapes"
	tar -cf - README.md LICENSE-MIT LICENSE-APACHE docs $(LINKED_FROM_DOCS) | tar -C "dist/$(NAME)" -xf -
	cp -R tools/web/dist "dist/$(NAME)/web"
	tar -C dist -czf "dist/$(NAME).tar.gz" "$(NAME)"
