// The socket to the host. Phones sleep, so connecting again is the normal case.

const VERSION = 1;
const PING_MS = 2000;
const SILENT_MS = 6000;
const FIRST_TRY_MS = 1000;
const LONGEST_TRY_MS = 4000;

/** @typedef {"connecting" | "live" | "reconnecting" | "closed"} Status */
/** @typedef {{ act: Act, respond?: (answer: Answer) => void }} Unsettled */

/** Keeps the view, and each request until the host says that it is saved. */
export class Connection {
  /**
   * @param {string} token
   * @param {() => void} changed Called when the view or the status has changed.
   * @param {(shown: Shown) => void} shown
   */
  constructor(token, changed, shown) {
    this.token = token;
    this.changed = changed;
    this.shown = shown;
    /** @type {View} */
    this.view = {};
    /** @type {Status} */
    this.status = "connecting";
    /** Why the host last closed the connection. */
    this.reason = "";
    this.failures = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.serial = 0;
    this.deadline = 0;
    this.device = newDevice();
    this.lastNumber = 0;
    /** @type {Map<number, Unsettled>} */
    this.unsettled = new Map();
    this.restore();
    setInterval(() => this.status === "live" && this.send("Ping"), PING_MS);
  }

  /** Give up any socket, which may only look open after a sleep, and make a new one. */
  connect() {
    this.drop();
    const socket = (this.socket = new WebSocket(`ws://${location.host}/play`));
    socket.onopen = () => {
      this.retryAfter(SILENT_MS);
      this.send("Hello", { token: this.token, device: this.device, app: "page" });
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lose();
    this.retryAfter(Math.min(LONGEST_TRY_MS, FIRST_TRY_MS * (1 + this.failures)));
    this.changed();
  }

  wake() {
    this.failures = 0;
    if (this.status !== "closed") this.connect();
  }

  /**
   * @param {Act} act
   * @param {(answer: Answer) => void} respond
   */
  request(act, respond) {
    this.unsettled.set(++this.lastNumber, { act, respond });
    this.store();
    this.sendRequest(this.lastNumber);
  }

  /**
   * @param {string} kind
   * @param {object} fields
   */
  send(kind, fields = {}) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    this.socket.send(JSON.stringify({ is: kind, version: VERSION, ...fields }, whole));
  }

  /** @param {number} n */
  sendRequest(n) {
    const oldest = Math.min(...this.unsettled.keys());
    this.send("Act", { ...this.unsettled.get(n)?.act, n, oldest });
  }

  /** @param {FromHost} message */
  receive(message) {
    this.retryAfter(SILENT_MS);
    if (message.is === "Update") this.update(message.serial, message.parts);
    else if (message.is === "Shown") this.shown(message);
    else if (message.is === "Goodbye") this.hearGoodbye(message.reason, message.is_final);
    else if (message.is === "Pong" && message.serial > this.serial) this.connect();
    else if (message.is === "Settled") this.settle(message.n);
    else if (message.is === "Answer") {
      const waiting = this.unsettled.get(message.n);
      const respond = waiting?.respond;
      if (waiting) waiting.respond = undefined;
      if (message.settled) this.settle(message.n);
      respond?.(message);
    }
  }

  /**
   * @param {number} serial
   * @param {View} parts
   */
  update(serial, parts) {
    if (serial > this.serial + 1) return this.connect();
    if (serial <= this.serial) return;
    this.serial = serial;
    this.view = serial === 1 ? parts : { ...this.view, ...parts };
    if (serial === 1) {
      [this.status, this.reason, this.failures] = ["live", "", 0];
      for (const n of this.unsettled.keys()) this.sendRequest(n);
    }
    this.changed();
  }

  /**
   * @param {string} reason
   * @param {boolean} isFinal
   */
  hearGoodbye(reason, isFinal) {
    this.reason = reason;
    if (!isFinal) {
      this.failures += 2;
      return this.lose();
    }
    this.drop();
    [this.status, this.view] = ["closed", {}];
    this.unsettled.clear();
    this.store();
    this.changed();
  }

  lose() {
    this.drop();
    this.retryAfter(Math.min(1500, 150 * 2 ** this.failures));
    this.changed();
  }

  drop() {
    clearTimeout(this.deadline);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    [this.socket, this.serial] = [null, 0];
    this.status = this.view.table ? "reconnecting" : "connecting";
  }

  /** @param {number} milliseconds */
  retryAfter(milliseconds) {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => {
      this.failures += 1;
      this.connect();
    }, milliseconds);
  }

  /** @param {number} n */
  settle(n) {
    this.unsettled.delete(n);
    this.store();
  }

  /** A phone may throw a sleeping page away, and load it again. */
  store() {
    const acts = [...this.unsettled].map(([n, { act }]) => [n, act]);
    const kept = { token: this.token, device: this.device, lastNumber: this.lastNumber, acts };
    try {
      sessionStorage.setItem("unsettled", JSON.stringify(kept));
    } catch {
      // Storage is switched off. Only a reload would lose anything.
    }
  }

  restore() {
    try {
      const kept = JSON.parse(sessionStorage.getItem("unsettled") ?? "{}");
      if (kept.token !== this.token || !kept.acts.length) return;
      [this.device, this.lastNumber] = [kept.device, kept.lastNumber];
      for (const [n, act] of kept.acts) this.unsettled.set(n, { act });
    } catch {
      // As in `store`.
    }
  }
}

function newDevice() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
