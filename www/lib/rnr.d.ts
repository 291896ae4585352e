// The build makes rnr.js from the rnr engine's dictionary.
declare const dictionary: Uint8Array;
export default dictionary;
