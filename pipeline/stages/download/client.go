package download

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
)

const (
	connectTimeout = 4 * time.Second
	attempts       = 4
	// longestWait is the most Retry-After that is worth waiting for.
	longestWait = 2 * time.Minute
)

// Client downloads over HTTP, through the proxies that the environment names.
// The zero Client is ready to use.
type Client struct {
	// Stall is how long a server may stay silent; 0 means 30 s.
	Stall time.Duration
	// Backoff is the wait before the first retry, doubled each time; 0 means 1 s.
	Backoff time.Duration

	// unreachable maps a host to the error that connecting gave, so that a machine
	// with no network waits once for each host and not for each file.
	unreachable sync.Map
}

var web = &http.Client{Transport: &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
	TLSHandshakeTimeout: 2 * connectTimeout,
	ForceAttemptHTTP2:   true,
	DisableCompression:  true, // the checksum is of the bytes as published
}}

// passing is a failure that another attempt may not meet.
type passing struct {
	error
	wait time.Duration // as the server asked
}

// fetch downloads a copy to path, which it leaves alone unless all is well.
func (c *Client) fetch(ctx context.Context, from Copy, path string, progress func(done, total int64)) error {
	backoff := cmp.Or(c.Backoff, time.Second)
	for attempt := 1; ; attempt, backoff = attempt+1, 2*backoff {
		err := c.try(ctx, from, path, progress)
		again, ok := errors.AsType[passing](err)
		if !ok || attempt == attempts {
			return err
		}
		if again.wait > longestWait {
			return fmt.Errorf("%w, and asks to wait %v", err, again.wait.Round(time.Second))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(max(backoff, again.wait)):
		}
	}
}

func (c *Client) try(ctx context.Context, from Copy, path string, progress func(done, total int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := cmp.Or(c.Stall, 30*time.Second)
	watchdog := time.AfterFunc(stall, func() { cancel(fmt.Errorf("no answer for %v", stall)) })
	defer watchdog.Stop()

	response, err := c.get(ctx, from.URL) //nolint:bodyclose // it is, just below
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		err := fmt.Errorf("the server answered %s", response.Status)
		if status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
			return passing{err, retryAfter(response.Header.Get("Retry-After"))}
		}
		return err
	}
	body := &watchedBody{Reader: response.Body, received: func(done int64) {
		watchdog.Reset(stall)
		progress(done, response.ContentLength)
	}}
	return atomicfile.Write(path, func(w io.Writer) error { return copyChecked(w, body, from.SHA256) })
}

func (c *Client) get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if earlier, ok := c.unreachable.Load(request.URL.Host); ok {
		return nil, earlier.(error)
	}
	request.Header.Set("User-Agent", "coterie")
	response, err := web.Do(request)
	if err == nil {
		return response, nil
	}
	err = errors.Unwrap(err) // drops the URL, which may hold a secret
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		c.unreachable.Store(request.URL.Host, err)
		return nil, err
	}
	return nil, passing{error: err}
}

// copyChecked copies a body, and fails unless it has the wanted checksum. Where
// none is known, it fails on an empty body or a web page.
func copyChecked(w io.Writer, body io.Reader, want string) error {
	buffered, sum := bufio.NewReader(body), sha256.New()
	head, _ := buffered.Peek(512) // the body repeats its error to Copy
	isPage := strings.HasPrefix(http.DetectContentType(head), "text/html")
	size, err := io.Copy(io.MultiWriter(w, sum), buffered)
	switch got := hex.EncodeToString(sum.Sum(nil)); {
	case err != nil:
		return err
	case got == want:
		return nil
	case isPage:
		return errors.New("the server sent an HTML page, not the data")
	case size == 0:
		return errors.New("the server sent an empty file")
	case want != "":
		return fmt.Errorf("its sha256 is %s, not %s", got, want)
	}
	return nil
}

// watchedBody reports the bytes read so far, and marks a broken read as passing.
type watchedBody struct {
	io.Reader
	received func(done int64)
	done     int64
	broken   error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.broken != nil {
		return 0, b.broken
	}
	n, err := b.Reader.Read(p)
	b.done += int64(n)
	b.received(b.done)
	if err != nil && !errors.Is(err, io.EOF) {
		b.broken = passing{error: fmt.Errorf("the download was cut off after %d bytes: %w", b.done, err)}
		return n, b.broken
	}
	return n, err
}

// retryAfter reads a Retry-After header, which is in seconds or is a date
// (RFC 9110, section 10.2.3).
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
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
