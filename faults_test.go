//go:build unix

package main

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/checksum"
)

// The two configs write files of the same names, and each has some that the other lacks.
const (
	oldConfig = "experiment: leaders\nnetworks: [{source: 'bundled:karate.gml.gz'}]\nmethods: [bgll]\nleaders: {min_size: 3}"
	newConfig = "experiment: leaders\nnetworks: [{source: 'bundled:karate.gml.gz'}]\nmethods: [infomap]\nleaders: {min_size: 3}"
)

// results returns the checksum of each file of the test config's results.
func results(t *testing.T, dir string) map[string]string {
	t.Helper()
	sums, root := map[string]string{}, filepath.Join(dir, "results", "test")
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if file, err := checksum.Describe(path); err == nil {
			sums[strings.TrimPrefix(path, root+"/")] = file.SHA256
		}
		return nil
	})
	return sums
}

// finished returns a folder in which a config has run undisturbed.
func finished(t *testing.T, config string, args ...string) string {
	t.Helper()
	dir := withConfig(t, t.TempDir(), config)
	succeed(t, command(dir, append([]string{"run"}, args...)...))
	return dir
}

// recovers checks that one more run, with no repair, gives the wanted results.
func recovers(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	succeed(t, command(dir, "run"))
	if diff := cmp.Diff(want, results(t, dir)); diff != "" || len(want) == 0 {
		t.Errorf("the results differ from an undisturbed run's:\n%s", diff)
	}
}

func TestKilledAtRandomMoments(t *testing.T) {
	kills := 100
	if testing.Short() {
		kills = 9
	}
	before, want := finished(t, oldConfig), results(t, finished(t, newConfig))
	old := results(t, before)
	// A run starts from nothing, from the old config's results, or from those with
	// its own tasks cached, so that many kills fall while it publishes.
	primed := withConfig(t, t.TempDir(), newConfig)
	succeed(t, command(primed, "run"))
	succeed(t, command(withConfig(t, primed, oldConfig), "run"))
	starts := []string{t.TempDir(), before, primed}
	r, killed := rand.New(rand.NewPCG(1, 1)), 0
	var lasts [3]time.Duration
	for trial := 0; killed < kills && !t.Failed(); trial++ {
		dir, kind := t.TempDir(), trial%3
		must(t, os.CopyFS(dir, os.DirFS(starts[kind])))
		run, start := command(withConfig(t, dir, newConfig), "run"), time.Now()
		must(t, run.Start())
		if lasts[kind] > 0 {
			time.AfterFunc(time.Duration(r.Int64N(int64(lasts[kind]))), func() { _ = run.Process.Kill() })
		}
		if run.Wait() == nil {
			lasts[kind] = time.Since(start)
			continue
		}
		killed++
		hasOld, hasNew := "", ""
		for name, sum := range results(t, dir) {
			if visible := !strings.HasPrefix(filepath.Base(name), "."); visible && sum != want[name] {
				hasOld = name
			} else if visible && sum != old[name] {
				hasNew = name
			}
		}
		if hasOld != "" && hasNew != "" {
			t.Errorf("trial %d left the old %s beside the new %s", trial, hasOld, hasNew)
		}
		recovers(t, dir, want)
		must(t, os.RemoveAll(dir))
	}
}

func TestRunsAtOnceShareOneCache(t *testing.T) {
	want := results(t, finished(t, newConfig))
	for range 3 {
		dir, errs := withConfig(t, t.TempDir(), newConfig), make(chan error)
		for range 3 {
			go func() {
				out, err := command(dir, "run").CombinedOutput()
				if err != nil {
					err = fmt.Errorf("%w: %s", err, out)
				}
				errs <- err
			}()
		}
		for range 3 {
			must(t, <-errs)
		}
		if diff := cmp.Diff(want, results(t, dir)); diff != "" {
			t.Error(diff)
		}
	}
}

// The config lies outside configs/ and has no results yet, so to gc its entries are garbage.
func TestGCBesideARun(t *testing.T) {
	want := results(t, finished(t, newConfig))
	for range 5 {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "test.yaml"), []byte(newConfig), 0o666))
		must(t, os.MkdirAll(filepath.Join(dir, "configs"), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, "configs", "other.yaml"), []byte("experiment: leaders\nnetworks: [football]"), 0o666))
		succeed(t, command(dir, "run", "test.yaml", "--until", "detect"))
		ctx, stop := context.WithCancel(t.Context())
		var collectors sync.WaitGroup
		collectors.Go(func() {
			for ctx.Err() == nil {
				if out, err := command(dir, "gc").CombinedOutput(); err != nil {
					t.Errorf("gc: %v: %s", err, out)
				}
			}
		})
		out, err := command(dir, "run", "test.yaml", "--jobs", "1").CombinedOutput()
		stop()
		collectors.Wait()
		if got := results(t, dir); err != nil || got["communities.csv"] != want["communities.csv"] || len(got) != len(want) {
			t.Fatalf("%v: %s", err, out)
		}
		if again := succeed(t, command(dir, "run", "test.yaml")); strings.Contains(again, " ran") {
			t.Errorf("gc took some of the run's entries:\n%s", again)
		}
	}
}

func TestADownloadThatFailsExpectIsNotKept(t *testing.T) {
	var edges atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, edges.Load()) }))
	defer server.Close()
	t.Setenv("COTERIE_OFFLINE", "0")
	dir := withConfig(t, t.TempDir(), "experiment: leaders\nnetworks: [{source: '"+server.URL+"/edges.txt', expect: {edges: 3}}]")
	edges.Store("1 2\n")
	out, err := command(dir, "run", "--until", "parse").CombinedOutput()
	if kept, _ := filepath.Glob(filepath.Join(dir, "data/raw/*/edges.txt")); err == nil || !strings.Contains(string(out), "expects 3") || kept != nil {
		t.Errorf("got %v, and kept %v:\n%s", err, kept, out)
	}
	edges.Store("1 2\n2 3\n1 3\n")
	succeed(t, command(dir, "run", "--until", "parse"))
	edges.Store("1 2\n2 3\n3 4\n")
	if out := succeed(t, command(dir, "run", "--until", "parse", "--force", "download")); !strings.Contains(out, "parse: 1 ran") {
		t.Errorf("a forced download printed:\n%s", out)
	}
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	const config = "experiment: [leaders, flows]\nnetworks: [football]\nmethods: [leiden, oslom, svi]\nleaders: {null_model: simulation, rewire: 1}"
	if diff := cmp.Diff(results(t, finished(t, config, "--jobs", "1")), results(t, finished(t, config, "--jobs", "5"))); diff != "" {
		t.Error(diff)
	}
}

// failsCleanly checks that a run fails with a message, and has published nothing wrong.
func failsCleanly(t *testing.T, run *exec.Cmd, message string, want map[string]string) {
	t.Helper()
	if out, err := run.CombinedOutput(); err == nil || !strings.Contains(string(out), message) || strings.Contains(string(out), "goroutine") {
		t.Errorf("got %v, want a word on %q:\n%s", err, message, out)
	}
	for name, sum := range results(t, run.Dir) {
		if ending := filepath.Ext(name); sum != want[name] && ending != ".html" && ending != ".json" { // those two report the failure
			t.Errorf("published a wrong %s", name)
		}
	}
}

// asNobody makes a command run as that user, from a copy of the program above its folder. It takes root.
func asNobody(t *testing.T, run *exec.Cmd) *exec.Cmd {
	t.Helper()
	program := filepath.Join(filepath.Dir(run.Dir), "coterie")
	must(t, os.WriteFile(program, []byte(contentOf(t, run.Path)), 0o755))
	succeed(t, exec.Command("chmod", "-R", "a+rwX", filepath.Dir(run.Dir)))
	run.Path = program
	run.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	return run
}

func TestWritesThatFail(t *testing.T) {
	want := results(t, finished(t, newConfig))
	t.Run("a limit on the size of files", func(t *testing.T) {
		for _, blocks := range []string{"1", "8", "40"} {
			run := exec.Command("sh", "-c", "ulimit -f "+blocks+" && exec coterie run")
			run.Dir = withConfig(t, t.TempDir(), newConfig)
			failsCleanly(t, run, "file too large", want)
			recovers(t, run.Dir, want)
		}
	})
	t.Run("a full disk", func(t *testing.T) {
		for _, size := range []string{"32k", "200k", "600k"} {
			dir := t.TempDir()
			if exec.Command("mount", "-t", "tmpfs", "-o", "size="+size, "tmpfs", dir).Run() != nil {
				t.Skip("a small file system cannot be mounted here")
			}
			t.Cleanup(func() { succeed(t, exec.Command("umount", dir)) })
			failsCleanly(t, command(withConfig(t, dir, newConfig), "run"), "no space left", want)
			succeed(t, exec.Command("mount", "-o", "remount,size=50m", dir))
			recovers(t, dir, want)
		}
	})
	t.Run("a read-only folder", func(t *testing.T) {
		for _, folder := range []string{"data/cache", "results"} {
			dir := withConfig(t, t.TempDir(), newConfig)
			must(t, os.MkdirAll(filepath.Join(dir, folder), 0o777))
			run := command(dir, "run")
			if os.Geteuid() == 0 { // root may write anywhere
				asNobody(t, run)
			}
			must(t, os.Chmod(filepath.Join(dir, folder), 0o555))
			failsCleanly(t, run, "permission denied", want)
			must(t, os.Chmod(filepath.Join(dir, folder), 0o777))
			recovers(t, dir, want)
		}
	})
}

func TestGCFreesAFullDisk(t *testing.T) {
	dir := t.TempDir()
	if exec.Command("mount", "-t", "tmpfs", "-o", "size=20m", "tmpfs", dir).Run() != nil {
		t.Skip("a small file system cannot be mounted here")
	}
	t.Cleanup(func() { succeed(t, exec.Command("umount", dir)) })
	succeed(t, command(withConfig(t, dir, oldConfig), "run"))
	succeed(t, command(withConfig(t, dir, newConfig), "run"))
	if os.WriteFile(filepath.Join(dir, "filler"), make([]byte, 20<<20), 0o666) == nil {
		t.Fatal("the disk is not full")
	}
	succeed(t, command(dir, "gc"))
	must(t, os.WriteFile(filepath.Join(dir, "more"), make([]byte, 10_000), 0o666))
}

func TestDamagedEntriesAreFoundAndRecomputed(t *testing.T) {
	dir := finished(t, newConfig)
	want := results(t, dir)
	files, _ := filepath.Glob(filepath.Join(dir, "data/cache/*/*/*/*/*"))
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 15 {
		file := files[r.IntN(len(files))]
		switch content := []byte(contentOf(t, file)); {
		case trial%3 == 0 || filepath.Base(file) == "manifest.json":
			must(t, os.Truncate(file, int64(len(content)/2)))
		case trial%3 == 1:
			content[r.IntN(len(content))] ^= 1
			must(t, os.WriteFile(file, content, 0o666))
		default:
			must(t, os.Remove(file))
		}
		if out, err := command(dir, "verify").CombinedOutput(); err == nil || !strings.Contains(string(out), filepath.Base(filepath.Dir(file))) {
			t.Errorf("verify passes over %s: %s", file, out)
		}
		must(t, os.RemoveAll(filepath.Join(dir, "results")))
		recovers(t, dir, want)
	}
}

func TestAnInterruptStopsTheRunPromptly(t *testing.T) {
	run := command(withConfig(t, t.TempDir(), "experiment: leaders\nnetworks: [power]\nmethods: [{name: oslom, runs: 1000}]"), "run")
	progress, err := run.StderrPipe()
	must(t, err)
	must(t, run.Start())
	_, err = progress.Read(make([]byte, 1)) // the network has been read
	must(t, err)
	must(t, run.Process.Signal(os.Interrupt))
	defer time.AfterFunc(20*time.Second, func() { _ = run.Process.Kill() }).Stop()
	_ = run.Wait()
	if run.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended as %v", run.ProcessState)
	}
}

func TestAnEditedFileInTheCacheIsKeptIfItIsAnInput(t *testing.T) {
	dir := withConfig(t, t.TempDir(), "experiment: leaders\nnetworks: [karate]")
	succeed(t, command(dir, "run", "--until", "detect"))
	cached, err := filepath.Glob(filepath.Join(dir, "data/cache/karate/detect/leiden-seed-1/*/communities.csv"))
	if err != nil || len(cached) != 1 {
		t.Fatal(cached, err)
	}
	edited := strings.ReplaceAll(contentOf(t, cached[0]), ",4\n", ",3\n")
	must(t, os.WriteFile(cached[0], []byte(edited), 0o666))
	withConfig(t, dir, "experiment: leaders\nnetworks: [{dataset: karate, partitions: ['"+cached[0]+"']}]")
	out, err := command(dir, "run", "--until", "detect").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "move that file out of the cache") || contentOf(t, cached[0]) != edited {
		t.Errorf("the run ended with %v, and printed:\n%s", err, out)
	}
}
