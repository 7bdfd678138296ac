// Package programtest runs the outside programs that tests check our files with.
package programtest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Need skips the test if a program is not installed, or fails it if CI is "true".
func Need(t *testing.T, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatalf("%s must be installed in CI", program)
	default:
		t.Skipf("%s is not installed", program)
	}
}

// Poppler returns what one of Poppler's programs prints for a PDF, which the
// arguments call "-". The test fails if it has any complaint.
func Poppler(t *testing.T, pdf []byte, program string, args ...string) []byte {
	t.Helper()
	Need(t, program)
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin = bytes.NewReader(pdf)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

var latexFault = regexp.MustCompile(`(?m)^(!|Overfull|Missing character|.*Float too large|.*multiply defined).*\n.*`)

// LaTeXFaults compiles the body of an article that loads booktabs, at a size
// such as "10pt". It returns the errors, and all that runs off the page.
func LaTeXFaults(t *testing.T, size, body string) []string {
	t.Helper()
	Need(t, "pdflatex")
	dir := t.TempDir()
	article := `\documentclass[` + size + `]{article}\usepackage{booktabs}\begin{document}` + "\n" + body + `\end{document}`
	if err := os.WriteFile(filepath.Join(dir, "article.tex"), []byte(article), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "article.tex")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	faults := latexFault.FindAllString(string(out), -1)
	if err != nil && faults == nil {
		t.Fatalf("pdflatex: %v: %s", err, strings.TrimSpace(string(out)))
	}
	return faults
}
