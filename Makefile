# make tapes        build the games; needs no ROM
# make test         run every test; fetches the ROMs if they are missing
# make play         play Hyperchess in a window, or another: make play GAME=isolation
# make originals    build the published games: HYPERCHESS=page.txt ISOLATION=page.txt
# make conformance  check against reference material and other tools: ZXFORGE_SHARED=folder
# make bench        measure speed beside the peers on the PATH: ONLY=emulator picks one
# make lint         formatting, cargo check and clippy
# make dist         an archive of the program, its completions, its manual and the tapes

CARGO ?= cargo
# The tests' own build, so that one compilation serves `make tapes` and `make test`.
ZXFORGE = $(CARGO) run --quiet --locked --package zxforge --
GAME ?= hyperchess

.PHONY: tapes test play originals conformance bench lint dist

tapes:
	$(ZXFORGE) build

test: tapes
	$(ZXFORGE) roms fetch
	$(CARGO) test --locked --workspace

conformance: tapes
	ZXFORGE_SHARED="$(abspath $(ZXFORGE_SHARED))" $(CARGO) test --locked --package zxforge --test conformance

bench:
	ZXFORGE_SHARED="$(abspath $(ZXFORGE_SHARED))" $(CARGO) bench --locked --package zxforge --bench peers -- $(ONLY)

lint:
	$(CARGO) fmt --all --check
	$(CARGO) check --locked --workspace
	$(CARGO) clippy --locked --workspace --all-targets -- --deny warnings
