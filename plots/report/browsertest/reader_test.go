package browsertest_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

// The page is given this long to come to a state, and a whole test ten times as long.
const waitLimit = 20 * time.Second

var stopBrowser = func() {}

// startBrowser returns the one browser, in which each test has a tab.
var startBrowser = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, closeTab := chromedp.NewContext(allocator)
	stopBrowser = func() {
		closeTab()
		stop()
	}
	return browser, chromedp.Do(browser)
})

// needProgram skips a test without the program, except in CI, where it fails.
func needProgram(t *testing.T, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%s is not on PATH", name)
	}
	must(t, err)
}

// reader is someone with a page open.
type reader struct {
	*testing.T
	tab context.Context
}

// open shows a config's page, at an address that ends as given, on a desktop or as the options say.
func open(t *testing.T, config, ending string, screen ...chromedp.Action[chromedp.Void]) reader {
	t.Helper()
	needProgram(t, "chromium")
	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(results(t, config+"/index.html")), "/")}
	browser, err := startBrowser()
	must(t, err)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	tab, cancel := context.WithTimeout(tab, 10*waitLimit)
	t.Cleanup(cancel)

	r := reader{t, tab}
	r.do(chromedp.EmulateViewport(1280, 800))
	r.do(screen...)
	r.do(chromedp.Navigate(page.String() + ending))
	return r
}

func (r reader) do(steps ...chromedp.Action[chromedp.Void]) {
	r.Helper()
	must(r.T, chromedp.Do(r.tab, steps...))
}

// evaluate returns the value of a script's expression.
func evaluate[T any](r reader, expression string) T {
	r.Helper()
	value, err := chromedp.Run(r.tab, chromedp.Evaluate[T](expression))
	must(r.T, err)
	return value
}

// await fails unless an expression comes to have the wanted value.
func await[T any](r reader, expression string, want T) {
	r.Helper()
	var diff string
	for start := time.Now(); time.Since(start) < waitLimit; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(r.tab, chromedp.Evaluate[T](expression))
		diff = cmp.Diff(want, got)
		if err != nil { // as while a page loads
			diff = err.Error()
		}
		if diff == "" {
			return
		}
	}
	r.Fatalf("%s (-want +got)\n%s", expression, diff)
}

func every(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)]", selector)
}

// sees waits until the elements of a selector have just these texts.
func (r reader) sees(selector string, want ...string) {
	r.Helper()
	await(r, every(selector)+`.map(e => e.innerText.replace(/\s+/g, " ").trim())`, append([]string{}, want...))
}

// seesCell waits for a cell of a table's first row, under the given heading.
func (r reader) seesCell(table, heading, want string) {
	r.Helper()
	column := fmt.Sprintf("%s.findIndex(th => th.firstChild.textContent === %q)", every(table+" th"), heading)
	await(r, fmt.Sprintf("%s[%s].textContent", every(table+" tbody tr:first-child td"), column), want)
}

// click moves the mouse to the first element of a selector whose text starts as given, and clicks.
func (r reader) click(selector, text string) {
	r.Helper()
	element := fmt.Sprintf("%s.find(e => e.textContent.startsWith(%q))", every(selector), text)
	await(r, every("[aria-busy=true]")+".length", 0) // so that nothing moves under the pointer
	await(r, "Boolean("+element+"?.checkVisibility())", true)
	at := evaluate[[]float64](r, `(e => {
		const middle = () => (box => [box.x + box.width / 2, box.y + box.height / 2])(e.getClientRects()[0]);
		if (!e.contains(document.elementFromPoint(...middle()))) e.scrollIntoView({block: "center", inline: "center"});
		return middle();
	})(`+element+`)`)
	r.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (r reader) press(keys string) {
	r.Helper()
	r.do(chromedp.KeyEvent(keys))
}

// write puts text in the box within an element. Only the last letter is typed, which is faster.
func (r reader) write(within, text string) {
	r.Helper()
	r.click(within+" input", "")
	_, size := utf8.DecodeLastRuneInString(text)
	last := len(text) - size
	evaluate[string](r, fmt.Sprintf("document.activeElement.value = %q", text[:last]))
	r.press(kb.End + text[last:])
}

// choose picks from a menu by typing the choice, as a keyboard's user does.
func (r reader) choose(within, name, choice string) {
	r.Helper()
	r.do(chromedp.Focus(chromedp.CSS(fmt.Sprintf("%s select[name=%s]", within, name))))
	r.press(choice)
}

func (r reader) back() {
	r.Helper()
	evaluate[bool](r, "setTimeout(() => history.back()), true")
}

// seesInView waits until an element is within the window, with nothing over it.
func (r reader) seesInView(selector string) {
	r.Helper()
	await(r, `(e => (box => e.contains(document.elementFromPoint(box.x + 8, box.y + 8)))(e.getBoundingClientRect()))(`+every(selector)+`[0])`, true)
}
