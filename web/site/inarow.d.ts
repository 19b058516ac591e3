// What wasm-bindgen makes of `src/gui/web.rs`.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
export function open(link: string, snapshot: string): void;
export function work(work: string): string | undefined;
