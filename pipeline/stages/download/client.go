package download

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/coterie/coterie/internal/engine/task"
)

const (
	// tries is how often a failure that may pass is met before it is final.
	tries = 4
	// busyLimit is how long in all to wait for a server that says it is busy.
	// Archives are known to answer 429 for two minutes.
	busyLimit = 3 * time.Minute
	// connectLimit includes the lookup, and outlasts a resolver's retries after 5 and 10 s.
	connectLimit = 12 * time.Second
	// stallLimit is how long a server may stay silent.
	stallLimit = 30 * time.Second
	// noticeableWait is the least that the user is told of.
	noticeableWait = 5 * time.Second
)

// transport is a variable so that tests can put a network in memory in its place.
var transport http.RoundTripper = &http.Transport{
	Proxy:                 http.ProxyFromEnvironment,
	DialContext:           (&net.Dialer{Timeout: connectLimit}).DialContext,
	TLSHandshakeTimeout:   connectLimit,
	ResponseHeaderTimeout: stallLimit,
	ForceAttemptHTTP2:     true,
}

// fetch downloads a URL to a file, and tries again after failures that may pass.
func fetch(ctx context.Context, address, path string, search task.Search) error {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return plainly(err)
	}
	request.Header.Set("User-Agent", "coterie")
	request.Header.Set("Accept-Encoding", "identity") // the checksum is of the bytes as published
	request.SetResponseHandler(func(response *http.Response) error { return save(response, path, search) })

	cookies, _ := cookiejar.New(nil) // it never fails
	policy := &patience{delayed: search.Delayed}
	client := retryablehttp.Client{
		HTTPClient: &http.Client{Transport: transport, Jar: cookies},
		RetryMax:   int(busyLimit / time.Second), RetryWaitMin: time.Second, RetryWaitMax: 30 * time.Second,
		CheckRetry: policy.again, Backoff: policy.wait,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	response, err := client.Do(request)
	if response != nil {
		response.Body.Close()
	}
	return err
}

// plainly drops from an error the URL, which may hold a secret, and a resolver's
// ports, which differ from run to run.
func plainly(err error) error {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("the name %s could not be looked up", lookup.Name)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// patience decides how long one download goes on trying.
type patience struct {
	delayed  func(why string)
	failures int
	waited   time.Duration
	last     error
}

// again says whether to repeat a try, and if not, how the download ends.
func (p *patience) again(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err == nil || ctx.Err() != nil {
		return false, ctx.Err()
	}
	p.last = plainly(err)
	asked := retryablehttp.DefaultBackoff(0, 0, 0, response) // its Retry-After, if any
	switch {
	case asked > busyLimit:
		return false, fmt.Errorf("%w, and asks to wait %v", p.last, asked.Round(time.Second))
	case p.waited >= busyLimit:
		return false, fmt.Errorf("%w, still after %v", p.last, p.waited.Round(time.Second))
	case asked > 0 || errors.Is(err, statusError(http.StatusTooManyRequests)):
		return true, p.last
	}
	p.failures++
	return p.failures < tries && mayPass(err), p.last
}

// wait returns the pause before the next try, and tells the user of a long one.
func (p *patience) wait(least, most time.Duration, try int, response *http.Response) time.Duration {
	pause := max(least, retryablehttp.DefaultBackoff(least, most, try, response))
	if pause >= noticeableWait {
		p.delayed(fmt.Sprintf("%v; trying again in %v", p.last, pause.Round(time.Second)))
	}
	p.waited += pause
	return pause
}

// mayPass reports whether another try may not meet an error. The system has
// already repeated a lookup that failed and a connection that got no answer, so
// a machine with no network gives up after one try.
func mayPass(err error) bool {
	if status, answered := errors.AsType[statusError](err); answered {
		return status == http.StatusRequestTimeout || status >= http.StatusInternalServerError
	}
	_, unknown := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, ownDisk := errors.AsType[*fs.PathError](err)
	failed, isNetwork := errors.AsType[*net.OpError](err)
	silent := isNetwork && failed.Timeout()
	return !unknown && !untrusted && !ownDisk && !silent
}

// statusError is an answer other than the file.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(s), http.StatusText(int(s)))
}

// save writes the body of a response to a file.
func save(response *http.Response, path string, search task.Search) error {
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNonAuthoritativeInfo {
		return statusError(response.StatusCode)
	}
	watchdog := time.AfterFunc(stallLimit, func() { response.Body.Close() })
	defer watchdog.Stop()
	body, err := decoded(response, path, &watchedBody{body: response.Body, received: func(done int64) {
		watchdog.Reset(stallLimit)
		search.Received(done, response.ContentLength)
	}})
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, body)
	return errors.Join(err, file.Close())
}

// decoded undoes a gzip encoding, which some servers apply unasked. Others give
// that label to a .gz file as it is, and that file is what was published.
func decoded(response *http.Response, name string, body io.Reader) (io.Reader, error) {
	if !strings.HasSuffix(strings.ToLower(response.Header.Get("Content-Encoding")), "gzip") {
		return body, nil
	}
	buffered := bufio.NewReader(body)
	start, _ := buffered.Peek(buffered.Size()) // a short body is all there, and a broken one fails later
	inner, err := gzip.NewReader(bytes.NewReader(start))
	if err == nil && strings.HasSuffix(strings.ToLower(name), "gz") {
		_, err = gzip.NewReader(inner)
	}
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.ErrUnexpectedEOF) {
		return buffered, nil
	}
	return gzip.NewReader(buffered)
}

// watchedBody reports the bytes read so far. Once a read has failed, all do.
type watchedBody struct {
	body     io.Reader
	received func(done int64)
	done     int64
	broken   error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.broken != nil {
		return 0, b.broken
	}
	n, err := b.body.Read(p)
	b.done += int64(n)
	b.received(b.done)
	if err != nil && !errors.Is(err, io.EOF) {
		b.broken = fmt.Errorf("the download was cut off after %d bytes", b.done)
		return n, b.broken
	}
	return n, err
}
