package harness

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/chromedp"
)

// Samples cross to and from a page as a Float32Array, bit for bit.
type Samples []float32

type packedSamples struct {
	Bytes []byte `json:"float32"`
}

// MarshalJSON implements [json.Marshaler].
func (s Samples) MarshalJSON() ([]byte, error) {
	return json.Marshal(packedSamples{s.bytes()})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Samples) UnmarshalJSON(text []byte) error {
	var packed packedSamples
	if err := json.Unmarshal(text, &packed); err != nil {
		return err
	}
	*s = samplesOf(packed.Bytes)
	return nil
}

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
	list, err := json.Marshal(append([]any{}, args...))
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
	err = json.Unmarshal([]byte(text), &result)
	return result, err
}
