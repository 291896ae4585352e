package harness

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"
)

// Isolate runs this program again in a network namespace that has only loopback, and exits with
// its status, so that no browser can reach another machine. It returns when already inside,
// or where no namespace can be made.
func Isolate() {
	const inside = "STILLROOM_ISOLATED"
	unshare := []string{"--net", "--map-root-user", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	if os.Getenv(inside) != "" || exec.Command("unshare", append(unshare, "true")...).Run() != nil {
		return
	}
	cmd := exec.Command("unshare", append(unshare, os.Args...)...)
	cmd.Env = append(os.Environ(), inside+"=1")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(cmd.ProcessState.ExitCode())
}

// Serve serves handler on loopback until the test ends, and returns its URL.
func Serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// Visit is [Open] for a test. The browser ends with the test, which fails if the page
// left an exception or a rejection uncaught.
func Visit(t testing.TB, url string, options Options) *Page {
	t.Helper()
	page, err := Open(url, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		page.Close()
		for _, message := range page.Console() {
			if message.IsException() {
				t.Errorf("uncaught in the page: %s", message)
			} else if t.Failed() {
				t.Logf("console: %s", message)
			}
		}
	})
	return page
}

// VisitWith is [OpenWebKit] or [OpenFirefox] for a test. The browser ends with the test.
func VisitWith(t testing.TB, open func(url string) (*Page, error), url string) *Page {
	t.Helper()
	page, err := open(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	return page
}

// Must is [Eval] for a test, which an error ends.
func Must[T any](t testing.TB, page *Page, function string, args ...any) T {
	t.Helper()
	result, err := Eval[T](page, function, args...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Do runs chromedp actions for a test, which an error ends.
func Do(t testing.TB, page *Page, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(page.Ctx, steps...); err != nil {
		t.Fatal(err)
	}
}
