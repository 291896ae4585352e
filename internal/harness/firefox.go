package harness

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"net"
)

const firefoxPreferences = `
user_pref("media.autoplay.default", 0);
user_pref("media.autoplay.block-webaudio", false);
user_pref("media.cubeb.force_mock_context", true);
user_pref("media.navigator.streams.fake", true);
user_pref("media.navigator.permission.disabled", true);
user_pref("marionette.port", %s);
`

// OpenFirefox is [OpenWebKit] for Firefox, whose fake microphone plays a tone.
func OpenFirefox(url string) (page *Page, err error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	ctx, stop, err := launch(map[string]string{"user.js": fmt.Sprintf(firefoxPreferences, port)},
		"firefox-esr", "--headless", "--no-remote", "--marionette", "--profile", ".")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			stop()
			err = fmt.Errorf("opening %s in Firefox: %w", url, err)
		}
	}()
	if err := AwaitPort(ctx, port); err != nil {
		return nil, err
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		return nil, err
	}
	driver := marionette{connection, bufio.NewReader(connection)}
	if err := driver.read(new(any)); err != nil { // its greeting
		return nil, err
	}
	if _, err := driver.call("NewSession", object{"timeouts": object{"script": foreignTimeout.Milliseconds()}}); err != nil {
		return nil, err
	}
	if _, err := driver.call("Navigate", object{"url": url}); err != nil {
		return nil, err
	}
	return &Page{Close: func() { connection.Close(); stop() }, evaluate: func(promise string) (string, error) {
		return driver.call("ExecuteScript", object{"script": "return " + promise})
	}}, nil
}

// marionette speaks Firefox's own form of WebDriver, in which a message is its length, a colon and JSON.
type marionette struct {
	net.Conn
	replies *bufio.Reader
}

func (m marionette) read(message any) error {
	var size int64
	if _, err := fmt.Fscanf(m.replies, "%d:", &size); err != nil {
		return err
	}
	return json.UnmarshalRead(io.LimitReader(m.replies, size), message, encoding)
}

func (m marionette) call(command string, parameters object) (string, error) {
	request, err := json.Marshal([]any{0, 1, "WebDriver:" + command, parameters})
	if err != nil {
		return "", err
	}
	if _, err := fmt.Fprintf(m, "%d:%s", len(request), request); err != nil {
		return "", err
	}
	var reply [4]jsontext.Value // its type, its number, an error and a result
	if err := m.read(&reply); err != nil {
		return "", err
	}
	if string(reply[2]) != "null" {
		return "", fmt.Errorf("%s", reply[2])
	}
	var result struct{ Value string }
	err = json.Unmarshal(reply[3], &result, encoding)
	return result.Value, err
}
