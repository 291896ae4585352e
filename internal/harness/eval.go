package harness

import (
	"encoding/json/v2"
	"fmt"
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

// Firefox runs this beside the page, with classes of its own, so instanceof would fail.
const call = `(async (run, args) => {
	const unpack = (_, value) =>
		typeof value?.float32 === 'string' ? new Float32Array(Uint8Array.fromBase64(value.float32).buffer) : value;
	const pack = (_, value) =>
		value?.[Symbol.toStringTag] === 'Float32Array' ? { float32: new Uint8Array(value.slice().buffer).toBase64() }
		: value?.[Symbol.toStringTag] === 'Uint8Array' ? value.toBase64() : value;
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
	text, err := page.evaluate(fmt.Sprintf(call, function, quoted))
	if err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(text), &result, encoding)
	return result, err
}
