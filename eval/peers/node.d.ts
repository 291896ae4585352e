// The little of Node.js that run.js uses.

declare module 'node:fs' {
  export function readFileSync(path: string | URL): Uint8Array;
  export function readFileSync(path: string | URL, encoding: 'utf8'): string;
  export function writeFileSync(path: string, data: Float32Array): void;
}

declare module 'node:process' {
  export const argv: string[];
  export function cpuUsage(): { user: number; system: number };
}
