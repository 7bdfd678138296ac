# make figures   draws both papers' figures and writes results/index.html
# make test      runs the tests
# README.md lists the rest.

GO ?= go
export CGO_ENABLED = 0

# Folders count too, so that deleting a file rebuilds.
SOURCES := main.go go.mod go.sum data/data.go data/datasets.yaml \
	$(shell find data/bundled experiments pipeline plots -name testdata -prune -o ! -name '*_test.go' -print)

.PHONY: figures studies test clean

figures: coterie
	./coterie run $(ARGS)

studies: coterie
	./coterie run configs/studies $(ARGS)

coterie: $(SOURCES)
	$(GO) build -trimpath -o $@ .
	@touch $@

test:
	COTERIE_OFFLINE=1 $(GO) test ./...

clean:
	rm -rf coterie dist data/cache
