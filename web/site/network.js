// Requests and WebSockets to a server of rooms.

const TIMEOUT = 10_000;
/** A page can't see the server's pings, so it asks for the state after this long in silence. */
const SILENCE = 15_000;
const ANSWER = 5000;

/** 128 random bits, in hexadecimal. */
export function secret() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} url
 * @param {string} [token]
 * @param {string} [body] With one, it is a POST.
 * @returns {Promise<string>} The status, a space and the text.
 */
export async function request(url, token, body) {
  const response = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body,
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT),
  });
  return `${response.status} ${await response.text()}`;
}

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #report;
  #timer = 0;
  #closing = new AbortController();

  /**
   * @param {string} url
   * @param {string | undefined} hello The first message.
   * @param {(message?: string) => void} report Hears each message, and then nothing when the socket has closed.
   */
  constructor(url, hello, report) {
    this.#report = report;
    const options = { signal: this.#closing.signal };
    try {
      this.#socket = new WebSocket(url);
    } catch {
      this.close();
      return;
    }
    this.#socket.addEventListener("open", () => hello && this.#socket?.send(hello), options);
    this.#socket.addEventListener("close", () => this.close(), options);
    this.#socket.addEventListener("message", ({ data }) => this.#receive(String(data)), options);
    // A phone that has slept may still think that it is connected.
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), options);
    this.#after(TIMEOUT, () => this.close());
  }

  /** @param {string} message */
  #receive(message) {
    this.#after(SILENCE, () => this.#probe());
    this.#report(message);
  }

  #probe() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send("{}");
    this.#after(ANSWER, () => this.close());
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action It takes the place of any that is waiting.
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, milliseconds);
  }

  close() {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#report();
  }
}
