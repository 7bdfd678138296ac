# make figures   draws both papers' figures and writes results/index.html
# make test      runs the tests
# README.md lists the rest.

GO ?= go
export CGO_ENABLED = 0

# Folders count too, so that deleting a file rebuilds.
SOURCES := main.go go.mod go.sum data/data.go data/datasets.yaml $(wildcard configs/leaders-*.yaml configs/flows-*.yaml) \
	$(shell find data/bundled experiments internal pipeline plots -name testdata -prune -o ! -name '*_test.go' -print)

# Where make bench keeps the graphs that it generates.
BENCH ?= data/bench
# The environment that holds the peers. make bench creates it if it is missing.
PEERS ?= $(BENCH)/peers
# The most times that make bench runs a row. ONLY=REGEXP chooses the rows.
REPEATS ?= 9
# The commit that make bench builds and times beside this one.
RELEASE ?= a261901
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

.PHONY: figures studies reproduction test bench dist clean

figures: coterie
	./coterie run $(ARGS)

studies: coterie
	./coterie run configs/studies $(ARGS)

reproduction: figures studies
	$(GO) run ./experiments/reproduction

coterie: $(SOURCES)
	$(GO) build -trimpath -o $@ .
	@touch $@

test:
	COTERIE_OFFLINE=1 $(GO) test ./...

bench: coterie $(PEERS)/bin/python $(BENCH)/$(RELEASE)/coterie
	$(GO) run ./experiments/bench -dir $(BENCH) -python $(PEERS)/bin/python -release $(BENCH)/$(RELEASE)/coterie \
		-repeats $(REPEATS) -only '$(ONLY)'

$(BENCH)/$(RELEASE)/coterie:
	mkdir -p $(@D)/source
	git archive $(RELEASE) | tar -x -C $(@D)/source
	$(GO) build -C $(@D)/source -trimpath -o ../coterie .
	rm -r $(@D)/source

$(PEERS)/bin/python:
	micromamba create -y -q -p $(abspath $(PEERS)) -c conda-forge python=3.13 python-igraph networkit infomap scipy

# Archives are built from the last commit, so that a user's own files stay out of them.
dist:
	rm -rf dist
	git clone --quiet . dist/.source
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%-*}; name=coterie-$$platform; mkdir dist/$$name; \
		GOOS=$$os GOARCH=$${platform#*-} $(GO) build -C dist/.source -trimpath -ldflags=-s -o ../$$name/ .; \
		(cd dist/.source && cp -R README.md CHANGELOG.md CITATION.cff LICENSE docs ../$$name/); \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	rm -rf dist/.source

clean:
	rm -rf coterie dist data/cache
