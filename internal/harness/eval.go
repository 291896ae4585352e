package harness

import (
	"encoding/json/v2"
	"fmt"

	"github.com/chromedp/chromedp"
)

type packedSamples struct {
	Bytes []byte `json:"float32"`
}

var encoding = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true),
	json.WithMarshalers(json.MarshalFunc(func(s Samples) ([]byte, error) {
		return json.Marshal(packedSamples{pack(s)})
	})),
	json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, s *Samples) error {
		var packed packedSamples
		err := json.Unmarshal(text, &packed)
		*s = unpack(packed.Bytes)
		return err
	})),
)

const call = `(async (run, args) => {
	const unpack = (_, value) =>
		typeof value?.float32 === 'string' ? new Float32Array(Uint8Array.fromBase64(value.float32).buffer) : value;
	const pack = (_, value) =>
		value instanceof Float32Array ? { float32: new Uint8Array(value.slice().buffer).toBase64() }
		: value instanceof Uint8Array ? value.toBase64() : value;
	return JSON.stringify((await run(...JSON.parse(args, unpack))) ?? null, pack);
})(%s, %s)`

// Eval calls a JavaScript function in the page, awaits it, and decodes its result as JSON.
// Arguments and results may hold [Samples]. A Uint8Array comes back as a []byte, and a
// []byte arrives as base64 text.
func Eval[T any](page *Page, function string, args ...any) (T, error) {
	var result T
	list, err := json.Marshal(args, encoding)
	if err != nil {
		return result, err
	}
	quoted, err := json.Marshal(string(list))
	if err != nil {
		return result, err
	}
	text, err := chromedp.Run(page.Ctx, chromedp.Evaluate[string](fmt.Sprintf(call, function, quoted), chromedp.EvalAwaitPromise))
	if err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(text), &result, encoding)
	return result, err
}
