package browsertest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/programtest"
)

// The page is given this long to come to a state.
const waitLimit = 20 * time.Second

// Keys, as WebDriver spells them.
const (
	enter  = "\ue007"
	escape = "\ue00c"
	end    = "\ue010"
)

// reader is someone with a tab of a browser.
type reader struct {
	*testing.T
	browser *browser
	tab     string
}

// inEachBrowser runs a test in a new tab of each browser, on a desktop's screen.
func inEachBrowser(t *testing.T, test func(r reader)) {
	t.Helper()
	for _, b := range browsers {
		t.Run(b.name, func(t *testing.T) {
			programtest.Need(t, b.program)
			must(t, b.start(t.Context()))
			var tab struct{ Context string }
			must(t, b.call("browsingContext.create", object{"type": "tab"}, &tab))
			r := reader{t, b, tab.Context}
			t.Cleanup(func() { r.do("browsingContext.close", object{}, nil) })
			r.resize(1280, 800)
			test(r)
		})
	}
}

// do sends a command to the reader's tab.
func (r reader) do(method string, params object, result any) {
	r.Helper()
	params["context"] = r.tab
	must(r.T, r.browser.call(method, params, result))
}

func (r reader) resize(width, height int) {
	r.Helper()
	r.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
}

// open shows a config's page from its folder, at an address that ends as given.
func (r reader) open(config, ending string) {
	r.Helper()
	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(results(r.T, config+"/index.html")), "/")}
	r.visit(page.String() + ending)
}

func (r reader) visit(address string) {
	r.Helper()
	r.do("browsingContext.navigate", object{"url": address, "wait": "complete"}, nil)
}

// valueOf returns the value of a script's expression.
func valueOf[T any](r reader, expression string) (value T, err error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	script := "(async () => JSON.stringify(" + expression + ") ?? 'null')()"
	err = r.browser.call("script.evaluate", object{"expression": script, "target": object{"context": r.tab}, "awaitPromise": true}, &answer)
	if err != nil {
		return value, err
	}
	if answer.ExceptionDetails.Text != "" {
		return value, errors.New(answer.ExceptionDetails.Text)
	}
	return value, json.Unmarshal([]byte(answer.Result.Value), &value)
}

// evaluate is valueOf for an expression that must not fail.
func evaluate[T any](r reader, expression string) T {
	r.Helper()
	value, err := valueOf[T](r, expression)
	must(r.T, err)
	return value
}

// await fails unless an expression comes to have the wanted value.
func await[T any](r reader, expression string, want T) {
	r.Helper()
	var diff string
	for start := time.Now(); time.Since(start) < waitLimit; time.Sleep(20 * time.Millisecond) {
		got, err := valueOf[T](r, expression)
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
	r.do("input.performActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(at[0]), "y": int(at[1])}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}}, nil)
}

func (r reader) press(keys string) {
	r.Helper()
	var strokes []object
	for _, key := range keys {
		strokes = append(strokes, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	r.do("input.performActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": strokes}}}, nil)
}

// write puts text in the box within an element. Only the last letter is typed, which is faster.
func (r reader) write(within, text string) {
	r.Helper()
	r.click(within+" input", "")
	_, size := utf8.DecodeLastRuneInString(text)
	last := len(text) - size
	evaluate[string](r, fmt.Sprintf("document.activeElement.value = %q", text[:last]))
	r.press(end + text[last:])
}

// choose picks from a menu by typing the choice, as a keyboard's user does.
func (r reader) choose(within, name, choice string) {
	r.Helper()
	await(r, every(fmt.Sprintf("%s select[name=%s]", within, name))+".map(menu => (menu.focus(), true))", []bool{true})
	r.press(choice)
}

func (r reader) back() {
	r.Helper()
	evaluate[bool](r, "setTimeout(() => history.back()) > 0")
}

// seesInView waits until an element is within the window, with nothing over it.
func (r reader) seesInView(selector string) {
	r.Helper()
	await(r, `(e => (box => e.contains(document.elementFromPoint(box.x + 8, box.y + 8)))(e.getBoundingClientRect()))(`+every(selector)+`[0])`, true)
}
