package task

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Source finds a file that comes from outside. It is consulted on every run and
// never cached. Like a Work, it is a struct whose fields tell it from others.
type Source interface {
	// Locate returns the file, or a *MissingError.
	Locate(ctx context.Context, search Search) (Located, error)
}

// Search says how far a Source may go, and takes its news.
type Search struct {
	// Fetch allows downloads. Without it a Source must change nothing, and returns
	// ErrWouldFetch where it would have to download.
	Fetch bool
	// Again asks for a new download of a file that no checksum vouches for.
	Again bool
	// Received takes the bytes downloaded so far; total is negative when unknown.
	Received func(done, total int64)
	// Delayed takes the reason for a long wait.
	Delayed func(why string)
}

// Located is the file that a Source found.
type Located struct {
	Path string
	// File describes its content. The name is the base of Path.
	File cachekey.File
	// Modified is when a file that its owner may edit was last written, as read
	// before it was hashed. It is zero for other files.
	Modified time.Time
}

// ErrWouldFetch is a Source's answer when it may not download and would have to.
var ErrWouldFetch = errors.New("to be downloaded")

// MissingError says that a Source found its file nowhere.
type MissingError struct {
	// File names what is missing, Why says what was tried, and Supply tells the
	// user how to provide it.
	File, Why, Supply string
	// URL is where to get the file, without its secrets, and may be empty. SaveAs
	// is where to put it, below the working folder and with forward slashes.
	URL, SaveAs string
	// Offline says that no URL was tried, since downloads are off.
	Offline bool
	// Optional lets the run skip what needs the file, rather than fail.
	Optional bool
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is missing: %s. %s", e.File, e.Why, e.Supply)
}

// Redacted returns a URL without its user, password and query, any of which may
// be a secret, for use in messages and reports.
func Redacted(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "a malformed URL"
	}
	u.User = nil
	if u.RawQuery != "" {
		u.RawQuery = "..."
	}
	return u.String()
}
