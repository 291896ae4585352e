package harness

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"net/http"
)

// OpenWebKit starts Safari's engine on a display of its own, and loads url. [Eval] works on the page,
// and chromedp's actions do not. Pages get a fake microphone, and may play sound without a gesture.
func OpenWebKit(url string) (*Page, error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	ctx, stop, err := launch(nil, "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1000x24 -nolisten tcp",
		"WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	if err != nil {
		return nil, err
	}
	driver := webDriver{ctx, "http://127.0.0.1:" + port + "/session"}
	var session struct{ SessionID string }
	err = AwaitPort(ctx, port)
	if err == nil {
		err = driver.post("", &session, object{"capabilities": object{"alwaysMatch": object{
			"timeouts": object{"script": foreignTimeout.Milliseconds()},
			"webkitgtk:browserOptions": object{"args": []string{
				"--automation", "--autoplay-policy=allow", "--enable-mock-capture-devices=true",
			}},
		}}})
	}
	if driver.url += "/" + session.SessionID; err == nil {
		err = driver.post("/url", new(any), object{"url": url})
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("opening %s in WebKit: %w", url, err)
	}
	return &Page{Close: stop, evaluate: func(expression string) (text string, err error) {
		err = driver.post("/execute/sync", &text, object{"script": "return " + expression, "args": []any{}})
		return text, err
	}}, nil
}

type object = map[string]any

type webDriver struct {
	ctx context.Context
	url string
}

func (d webDriver) post(path string, result any, command object) error {
	body, err := json.Marshal(command)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(d.ctx, http.MethodPost, d.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value jsontext.Value }
	if err := json.UnmarshalRead(response.Body, &reply, encoding); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s", reply.Value)
	}
	return json.Unmarshal(reply.Value, result, encoding)
}
