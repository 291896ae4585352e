// Starts wasm/view, the Go half of the page.

import 'go-runtime';
import { load } from './assets.js';

const go = new Go();
const { instance } = await WebAssembly.instantiate(await load('view.wasm'), go.importObject);
go.run(instance);

export const view = stillroomView;
