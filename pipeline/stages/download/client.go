package download

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"

	"github.com/coterie/coterie/internal/engine/task"
)

const (
	// tries is how often a failure that may pass is met before it is final.
	tries = 4
	// The wait between tries doubles from the first to the longest.
	firstBackoff   = time.Second
	longestBackoff = 30 * time.Second
	// busyLimit is how long in all to wait for a server that says it is busy.
	// Archives are known to answer 429 for two minutes.
	busyLimit = 3 * time.Minute
	// stallLimit is how long a server may stay silent.
	stallLimit = 30 * time.Second
	// noticeableWait is the least that the user is told of.
	noticeableWait = 5 * time.Second
)

// client downloads over HTTP.
type client struct {
	web    *http.Client
	dialer *dialer
}

func newClient(d *dialer, proxy func(*http.Request) (*url.URL, error)) *client {
	return &client{dialer: d, web: &http.Client{Transport: &http.Transport{
		Proxy:               proxy,
		DialContext:         d.dial,
		TLSHandshakeTimeout: 2 * connectLimit,
		ForceAttemptHTTP2:   true,
		DisableCompression:  true,
	}}}
}

// temporaryError is a failure that another try may not meet.
type temporaryError struct {
	error
	// busy holds if the server asked for a later try, and after is how much later.
	busy  bool
	after time.Duration
}

// fetch downloads a URL to a file, and tries again after failures that may pass.
func (c *client) fetch(ctx context.Context, address, path string, search task.Search) error {
	var waited time.Duration
	backoff := firstBackoff
	for failures := 0; ; {
		err := c.try(ctx, address, path, search)
		temporary, isTemporary := errors.AsType[temporaryError](err)
		unreached, isUnreached := errors.AsType[*connectError](err)
		if !temporary.busy {
			failures++
		}
		wait := max(backoff, temporary.after)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case isUnreached && (failures == tries || !c.dialer.worthRetrying(unreached)):
			c.dialer.giveUp(unreached)
			return unreached
		case !isUnreached && !isTemporary, failures == tries:
			return err
		case temporary.after > busyLimit:
			return fmt.Errorf("%w, and asks to wait %v", err, temporary.after.Round(time.Second))
		case waited >= busyLimit:
			return fmt.Errorf("%w, still after %v", err, waited.Round(time.Second))
		}
		if wait >= noticeableWait {
			search.Delayed(fmt.Sprintf("%v; trying again in %v", err, wait.Round(time.Second)))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		waited += wait
		backoff = min(2*backoff, longestBackoff)
	}
}

func (c *client) try(ctx context.Context, address, path string, search task.Search) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("no answer for %v", stallLimit)) })
	defer watchdog.Stop()

	response, err := c.get(ctx, address) //nolint:bodyclose // it is, just below
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return statusError(response)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, &watchedBody{body: response.Body, received: func(done int64) {
		watchdog.Reset(stallLimit)
		search.Received(done, response.ContentLength)
	}})
	return errors.Join(err, file.Close())
}

func (c *client) get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.Unwrap(err) // drops the URL, which may hold a secret
	}
	request.Header.Set("User-Agent", "coterie")
	// Without this a server may choose any encoding, and the checksum is of the bytes as published.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := c.web.Do(request)
	if err == nil {
		return response, nil
	}
	err = errors.Unwrap(err) // as above
	_, unreached := errors.AsType[*connectError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if unreached || untrusted {
		return nil, err
	}
	return nil, temporaryError{error: err}
}

func statusError(response *http.Response) error {
	err := fmt.Errorf("the server answered %s", response.Status)
	after := retryAfter(response.Header.Get("Retry-After"))
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests:
		return temporaryError{error: err, busy: true, after: after}
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return temporaryError{error: err, busy: after > 0, after: after}
	}
	return err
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

// watchedBody reports the bytes read so far, and marks a broken read as temporary.
type watchedBody struct {
	body     io.Reader
	received func(done int64)
	done     int64
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	b.done += int64(n)
	b.received(b.done)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, temporaryError{error: fmt.Errorf("the download was cut off after %d bytes: %w", b.done, err)}
	}
	return n, err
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
