package browsertest_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// object is a part of a message of WebDriver BiDi, the W3C protocol that both browsers speak.
type object = map[string]any

// browser is started by the first test that needs it, and each test has a tab in it.
type browser struct {
	name, program string
	// prepare returns the program's arguments, and what to ask of the session.
	prepare func(profile string) (args []string, capabilities object, err error)

	process *exec.Cmd
	socket  *websocket.Conn
	sent    int
}

// The browsers load only the tests' files. They look up no host, and ask nobody for updates.
var browsers = []*browser{
	{name: "Chromium", program: "chromedriver", prepare: func(profile string) ([]string, object, error) {
		args := []string{
			"--headless", "--disable-gpu", "--user-data-dir=" + profile, "--no-proxy-server", "--disable-background-networking",
			"--disable-component-update", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		}
		if os.Geteuid() == 0 { // as which Chromium will not start with its sandbox
			args = append(args, "--no-sandbox")
		}
		return []string{"--port=0"}, object{"goog:chromeOptions": object{"args": args}}, nil
	}},
	{name: "Firefox", program: "firefox-esr", prepare: func(profile string) ([]string, object, error) {
		args := []string{"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank"}
		return args, object{}, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666)
	}},
}

const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("app.normandy.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
`

var listening = regexp.MustCompile(`(?:successfully on port |BiDi listening on ws://127\.0\.0\.1:)(\d+)`)

func (b *browser) start(ctx context.Context) error {
	if b.socket != nil {
		return nil
	}
	profile, err := os.MkdirTemp(workDir, b.name)
	if err != nil {
		return err
	}
	args, capabilities, err := b.prepare(profile)
	if err != nil {
		return err
	}
	port, err := b.launch(args)
	if err != nil {
		return err
	}
	b.socket, _, err = websocket.Dial(ctx, "ws://127.0.0.1:"+port+"/session", nil) //nolint:bodyclose // the socket owns the response
	if err != nil {
		return err
	}
	b.socket.SetReadLimit(-1)
	return b.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil)
}

// launch starts the program, and returns the port on which it says that it listens.
func (b *browser) launch(args []string) (port string, err error) {
	b.process = exec.Command(b.program, args...)
	output, err := b.process.StdoutPipe()
	if err != nil {
		return "", err
	}
	b.process.Stderr = b.process.Stdout
	if err := b.process.Start(); err != nil {
		return "", err
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return match[1], nil
		}
	}
	return "", fmt.Errorf("%s ended without opening a port", b.program)
}

// call sends a command, and fills result, unless that is nil, with the answer.
func (b *browser) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	b.sent++
	if err := wsjson.Write(ctx, b.socket, object{"id": b.sent, "method": method, "params": params}); err != nil {
		return err
	}
	var answer struct {
		Error, Message string
		Result         json.RawMessage
	}
	switch err := wsjson.Read(ctx, b.socket, &answer); {
	case err != nil:
		return err
	case answer.Error != "":
		return fmt.Errorf("%s: %s: %s", method, answer.Error, answer.Message)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Result, result)
}

// stop has nobody to tell of a failure, since the tests are over.
func (b *browser) stop() {
	if b.socket != nil {
		_ = b.call("browser.close", object{}, nil)
	}
	if b.process != nil && b.process.Process != nil {
		_ = b.process.Process.Kill()
		_ = b.process.Wait()
	}
}
