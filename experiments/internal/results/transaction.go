package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// journalName exists while a transaction is under way, or if it was killed.
	journalName  = ".publishing"
	hiddenPrefix = ".coterie-"
)

// rename is a variable so that a test can hold a file as Windows does an open one.
var rename = os.Rename

// transaction changes the files below a folder all together or not at all. Each
// step is written to a journal before it is taken, so the next process can undo
// those of one that was killed. Names are relative to the folder.
//
// A user may edit a visible file at any time, also between a kill and its undoing.
// So a file that has been visible is deleted only if it still has Coterie's content.
type transaction struct {
	dir     string
	journal *json.Encoder
}

// step is one line of the journal: a rename, the making of To, or the end.
type step struct {
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Shows is the content of a draft that the rename makes visible.
	Shows mark `json:"shows,omitzero"`
	Done  bool `json:"done,omitempty"`
}

// transact keeps what change does, unless it fails. Only one process at a time
// may use it on a folder.
func transact(dir string, change func(*transaction) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	journal, err := os.OpenFile(filepath.Join(dir, journalName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	t := &transaction{dir, json.NewEncoder(journal)}
	err = change(t)
	if err == nil {
		err = t.journal.Encode(step{Done: true})
	}
	return errors.Join(err, journal.Close(), conclude(dir))
}

// hiddenBeside returns a new name in the same folder, and so on the same disk.
func hiddenBeside(name string) string {
	return filepath.Join(filepath.Dir(name), fmt.Sprintf("%s%016x.tmp", hiddenPrefix, rand.Uint64()))
}

// draft writes a hidden file that is to become the named one, and returns its name.
// All drafts come before the first rename.
func (t *transaction) draft(name string, content func(io.Writer) error) (string, error) {
	draft := hiddenBeside(name)
	if err := t.journal.Encode(step{To: draft}); err != nil {
		return "", err
	}
	path := filepath.Join(t.dir, draft)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	return draft, errors.Join(content(file), file.Close())
}

// discard hides a file, to be deleted when the transaction has succeeded. A file
// that is no longer that version stays.
func (t *transaction) discard(m mark) error {
	hidden := hiddenBeside(m.Name)
	if err := t.move(m.Name, hidden); err != nil || m.describes(filepath.Join(t.dir, hidden)) {
		return err
	}
	return t.move(hidden, m.Name)
}

// show gives a draft its name.
func (t *transaction) show(draft string, m mark) error {
	return t.take(step{From: draft, To: m.Name, Shows: m})
}

func (t *transaction) move(from, to string) error { return t.take(step{From: from, To: to}) }

func (t *transaction) take(s step) error {
	if err := t.journal.Encode(s); err != nil {
		return err
	}
	path := filepath.Join(t.dir, s.From)
	err := rename(path, filepath.Join(t.dir, s.To))
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot replace %s: %w; if another program has it open, close it and run again", path, failed.Err)
	}
	return err
}

// conclude undoes the folder's transaction unless it reached its end, and deletes
// its hidden files. It can be killed and repeated, and does nothing if there is none.
func conclude(dir string) error {
	text, err := os.ReadFile(filepath.Join(dir, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var steps []step
	for line := range bytes.Lines(text) {
		var s step
		if json.Unmarshal(line, &s) != nil {
			break // a step whose line was cut short was not taken
		}
		steps = append(steps, s)
	}
	if !slices.Contains(steps, step{Done: true}) {
		if err := undo(dir, steps); err != nil {
			return err
		}
	}
	for _, s := range steps {
		if filepath.IsLocal(s.To) && isHidden(s.To) {
			removeWithEmptyFolders(dir, s.To)
		}
	}
	return os.Remove(filepath.Join(dir, journalName))
}

func isHidden(name string) bool { return strings.HasPrefix(filepath.Base(name), hiddenPrefix) }

// undo reverses the renames that were made, the last first. A new file that has
// been edited since is the user's, and stays where it is.
func undo(dir string, steps []step) error {
	for _, s := range slices.Backward(steps) {
		from, to := filepath.Join(dir, s.From), filepath.Join(dir, s.To)
		if !filepath.IsLocal(s.From) || !filepath.IsLocal(s.To) || exists(from) || !exists(to) {
			continue
		}
		if isHidden(s.From) && !s.Shows.describes(to) {
			continue
		}
		if err := rename(to, from); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// removeWithEmptyFolders deletes a hidden file, which does no harm if it stays,
// and the folders below dir that this leaves empty.
func removeWithEmptyFolders(dir, name string) {
	_ = os.Remove(filepath.Join(dir, name))
	for parent := filepath.Dir(name); parent != "."; parent = filepath.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(dir, parent)); err == nil && info.IsDir() {
			_ = os.Remove(filepath.Join(dir, parent)) // fails, as it should, unless the folder is empty
		}
	}
}
