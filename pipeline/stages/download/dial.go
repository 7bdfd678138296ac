package download

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
)

const (
	// lookupLimit outlasts a resolver's own retries, which come after 5 and 10 s.
	lookupLimit = 12 * time.Second
	// connectLimit starts once the name is resolved.
	connectLimit = 4 * time.Second
	// nextAddressAfter is the head start of each of a host's addresses (RFC 8305).
	nextAddressAfter = 250 * time.Millisecond
	// hurriedLimit replaces both limits once the machine seems to have no network.
	hurriedLimit = 2 * time.Second
)

// dialer opens connections, and remembers which hosts are not worth waiting for.
// A host is the one actually dialled: a proxy, or the target of a redirect.
type dialer struct {
	lookup  func(ctx context.Context, host string) ([]string, error)
	connect func(ctx context.Context, network, address string) (net.Conn, error)

	mu sync.Mutex
	// abandoned hosts fail at once, so that each is waited for once and not for each file.
	abandoned map[string]*connectError
	// reached holds once any host has accepted a connection. Silent ones gave no
	// sign of being there, the first of them to a try that began at silentSince.
	reached     bool
	silent      map[string]bool
	silentSince time.Time
}

func newDialer() *dialer {
	return &dialer{
		lookup: net.DefaultResolver.LookupHost, connect: new(net.Dialer).DialContext,
		abandoned: map[string]*connectError{}, silent: map[string]bool{},
	}
}

// connectError is a failure to reach a host.
type connectError struct {
	host  string
	cause error
}

func (e *connectError) Error() string { return "cannot reach " + e.host + ": " + e.reason() }

// reason leaves out the addresses and ports of the try, which differ from run to run.
func (e *connectError) reason() string {
	lookup, isLookup := errors.AsType[*net.DNSError](e.cause)
	call, isCall := errors.AsType[*os.SyscallError](e.cause)
	switch {
	case isLookup && lookup.IsNotFound:
		return "no such host"
	case isLookup:
		return "its name could not be looked up"
	case isCall:
		return call.Err.Error()
	case errors.Is(e.cause, context.DeadlineExceeded) || errors.Is(e.cause, os.ErrDeadlineExceeded):
		return "no answer"
	}
	return e.cause.Error()
}

// dial connects to a host, which is a name and a port.
func (d *dialer) dial(ctx context.Context, network, host string) (net.Conn, error) {
	d.mu.Lock()
	earlier := d.abandoned[host]
	hurried := d.noNetwork()
	d.mu.Unlock()
	if earlier != nil {
		return nil, earlier
	}
	if hurried {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, hurriedLimit)
		defer cancel()
	}
	start := time.Now()
	conn, err := d.open(ctx, network, host)

	d.mu.Lock()
	defer d.mu.Unlock()
	if err == nil {
		d.reached = true
		return conn, nil
	}
	if !errors.Is(err, syscall.ECONNREFUSED) {
		d.silent[host] = true
		d.silentSince = cmp.Or(d.silentSince, start)
	}
	return nil, &connectError{host, err}
}

// noNetwork reports whether several hosts have been silent for longer than a
// hiccup, and none has been reached.
func (d *dialer) noNetwork() bool {
	return !d.reached && len(d.silent) > 1 && time.Since(d.silentSince) >= firstBackoff
}

func (d *dialer) worthRetrying(e *connectError) bool {
	if lookup, ok := errors.AsType[*net.DNSError](e.cause); ok && lookup.IsNotFound {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.abandoned[e.host] == nil && !d.noNetwork()
}

func (d *dialer) giveUp(e *connectError) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.abandoned[e.host] = e
}

// open resolves a name and then connects, each within a limit of its own.
func (d *dialer) open(ctx context.Context, network, host string) (net.Conn, error) {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		return nil, err
	}
	lookupCtx, cancel := context.WithTimeout(ctx, lookupLimit)
	defer cancel()
	addresses, err := d.lookup(lookupCtx, name)
	if err != nil {
		return nil, err
	}
	for i, address := range addresses {
		addresses[i] = net.JoinHostPort(address, port)
	}
	return d.connectToAny(ctx, network, addresses)
}

// connectToAny returns the first connection that is made, or else the first error.
func (d *dialer) connectToAny(ctx context.Context, network string, addresses []string) (first net.Conn, firstErr error) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	conns := make([]net.Conn, len(addresses))
	errs := make([]error, len(addresses))
	var attempts sync.WaitGroup
	for i, address := range addresses {
		attempts.Go(func() {
			select {
			case <-ctx.Done():
				errs[i] = ctx.Err()
			case <-time.After(time.Duration(i) * nextAddressAfter):
				conns[i], errs[i] = d.connect(ctx, network, address)
			}
			if errs[i] == nil {
				cancel()
			}
		})
	}
	attempts.Wait()
	for _, conn := range conns {
		if first == nil {
			first = conn
		} else if conn != nil {
			conn.Close()
		}
	}
	if first == nil {
		return nil, cmp.Or(errs...)
	}
	return first, nil
}
