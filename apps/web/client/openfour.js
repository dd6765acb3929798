// Openfour's API and sockets. This file imports nothing and touches no page, so any frontend can copy it.
//
//   const api = new Openfour({server: "https://gomoku.example"});
//   api.token = (await api.post("/guests")).token;
//   const {id} = await api.post("/games", {level: "hard"});
//   const link = api.followGame(id, {onChange: (game) => console.log(game.moves)});
//   await link.send("move", {point: "h8", ply: 0});

const PATIENCE_MS = 60_000; // How long a request is retried.
const ATTEMPT_MS = 30_000;
const LONGEST_PAUSE_MS = 8_000;
const SILENCE_MS = 25_000; // Two heartbeats, with time to spare.
const FINAL_CLOSE_CODES = [4400, 4401, 4404];
const BAD_TOKEN_CODES = ["unauthenticated", "banned"];

/** A refusal. Act on `code`, and show `message`. The code `offline` means that no answer came. */
export class Problem extends Error {
  constructor(document) {
    super(document.detail);
    this.code = document.code;
    this.document = document;
  }
}

const noAnswer = () => new Problem({code: "offline", detail: "The server cannot be reached."});

// crypto.randomUUID is missing on plain HTTP, which is how a phone reaches a server at home.
const makeKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "x");

// The jitter keeps every client from returning at once after a restart.
const backOff = (failures) => Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);

/** Ends early when the device regains its network, or the signal aborts. */
function pause(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.("online", wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    globalThis.addEventListener?.("online", wake);
    signal?.addEventListener("abort", wake);
  });
}

/** The game after a frame. */
export function applyFrame(game, frame) {
  if (frame.type === "state") return frame.game;
  if (!frame.changes) return game;
  const moves = frame.type === "move" ? [...game.moves, frame.point] : game.moves;
  return {...game, moves, ...frame.changes, version: frame.version};
}

export class Openfour {
  /** `onReachable` hears whether each attempt was answered; `onBadToken`, of a revoked token or a ban. */
  constructor({server = location.origin, token = null, onReachable = () => {}, onBadToken = () => {}} = {}) {
    Object.assign(this, {server, token, onReachable, onBadToken});
  }

  get(path, options) {
    return this.request("GET", path, options);
  }

  post(path, body, options) {
    return this.request("POST", path, {...options, body});
  }

  /**
   * `path` is under /api/v1, or is a `next` or `url` from a reply. `body` is an object, or a Blob of bytes.
   * Every attempt carries the same idempotency key, so a retry never acts twice.
   */
  async request(method, path, {body, signal} = {}) {
    const {token} = this;
    const url = `${this.server}/api/v1${path.replace(/^https?:\/\/[^/]+\/api\/v1/, "")}`;
    const headers = token ? {Authorization: `Bearer ${token}`} : {};
    if (method !== "GET") headers["Idempotency-Key"] = makeKey();
    if (body && !(body instanceof Blob)) {
      headers["Content-Type"] = "application/json";
      body = JSON.stringify(body);
    }
    const deadline = Date.now() + PATIENCE_MS;
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      const answer = await this.#attempt(url, {method, headers, body});
      signal?.throwIfAborted();
      this.onReachable(Boolean(answer));
      if (answer?.ok) return answer.data;

      const problem = answer ? new Problem(answer.data) : noAnswer();
      // On /auth, it is the code or the ID token that is refused.
      const isBadToken = BAD_TOKEN_CODES.includes(problem.code) && !path.startsWith("/auth/");
      if (token && isBadToken) this.onBadToken(problem, token);
      const waitMs = answer?.retryAfterMs || backOff(failures);
      const mayPass = ["offline", "unavailable", "rate_limited"].includes(problem.code);
      if (!mayPass || waitMs > LONGEST_PAUSE_MS || Date.now() + waitMs > deadline) throw problem;
      await pause(waitMs, signal);
    }
  }

  /** Null if no answer came from Openfour itself: a proxy's error page is none. */
  async #attempt(url, options) {
    try {
      const response = await fetch(url, {...options, signal: AbortSignal.timeout(ATTEMPT_MS)});
      const data = response.status === 204 ? null : await response.json();
      if (!response.ok && !data.code) return null;
      return {ok: response.ok, data, retryAfterMs: 1000 * response.headers.get("Retry-After")};
    } catch {
      return null;
    }
  }

  /** Follows an analysis, a hint or a review to its end. */
  async finish(job, {signal, onProgress} = {}) {
    for (
      let waitMs = 150;
      ["pending", "running"].includes(job.status);
      waitMs = Math.min(1.3 * waitMs, 1000)
    ) {
      onProgress?.(job.progress);
      await pause(waitMs, signal);
      job = await this.get(job.url, {signal});
    }
    if (job.status !== "done") throw new Problem({code: "failed", detail: "The search failed. Try again."});
    return job;
  }

  /** Calls `onChange(game, frame)` for the first state, each event, and each change of presence. */
  followGame(id, handlers) {
    return new GameLink(this, id, handlers);
  }

  /** Calls `onFrame` with each `seek`, `challenge` and `game_started`; `onOpen` before they are told afresh. */
  followNotices(handlers) {
    return new Line(this, () => "/me", handlers);
  }
}

/** A socket that reconnects, and sends each command again under the same key until it is answered. */
class Line {
  #api;
  #findPath;
  #handlers;
  #socket = null;
  #unanswered = new Map();
  #closing = new AbortController();
  #failures = 0;

  constructor(api, findPath, handlers) {
    this.#api = api;
    this.#findPath = findPath;
    this.#handlers = handlers;
    this.#run(api.token);
  }

  /** Resolves once the change is on disk and its events have been heard, or rejects with a Problem. */
  send(type, fields = {}) {
    return new Promise((resolve, reject) => {
      const {signal} = this.#closing;
      signal.throwIfAborted();
      const key = makeKey();
      const text = JSON.stringify({...fields, type, id: key, key});
      this.#unanswered.set(key, {text, resolve, reject});
      this.#transmit(text);
    });
  }

  close(reason) {
    this.#closing.abort(reason);
    for (const {reject} of this.#unanswered.values()) reject(this.#closing.signal.reason);
    this.#unanswered.clear();
  }

  #transmit(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  async #run(token) {
    const {signal} = this.#closing;
    while (!signal.aborted) {
      const {code, problem} = await this.#converse(token);
      if (signal.aborted) return;
      if (FINAL_CLOSE_CODES.includes(code)) {
        const reason = problem ?? noAnswer();
        this.close(reason);
        return code === 4401 ? this.#api.onBadToken(reason, token) : this.#handlers.onRefused?.(reason);
      }
      this.#api.onReachable(false);
      // A device without a network may still reach a server of its own, so it goes on trying, but slowly.
      const waitMs = globalThis.navigator?.onLine === false ? LONGEST_PAUSE_MS : backOff(this.#failures++);
      await pause(Math.max(waitMs, 1000 * (problem?.document.retry_after ?? 0)), signal);
    }
  }

  /** One connection, from its opening to its end. */
  #converse(token) {
    const socket = new WebSocket(`${this.#api.server.replace(/^http/, "ws")}/ws/v1${this.#findPath()}`);
    this.#socket = socket;
    return new Promise((resolve) => {
      let problem, watchdog;
      // A dead connection can take minutes to report its close, so this never waits for that.
      const end = ({code} = {}) => {
        clearTimeout(watchdog);
        globalThis.removeEventListener?.("offline", end);
        this.#closing.signal.removeEventListener("abort", end);
        socket.onmessage = socket.onclose = null;
        socket.onopen = () => socket.close();
        if (socket.readyState === WebSocket.OPEN) socket.close();
        resolve({code, problem});
      };
      const expectFrame = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE_MS);
      };
      expectFrame();
      globalThis.addEventListener?.("offline", end);
      this.#closing.signal.addEventListener("abort", end);
      socket.onclose = end;
      socket.onopen = () => {
        this.#handlers.onOpen?.();
        if (token) socket.send(JSON.stringify({type: "auth", id: "auth", token}));
        for (const {text} of this.#unanswered.values()) socket.send(text);
      };
      socket.onmessage = ({data}) => {
        expectFrame();
        const frame = JSON.parse(data);
        if (frame.type !== "error") {
          this.#failures = 0;
          this.#api.onReachable(true);
        }
        if (this.#unanswered.has(frame.id)) this.#settle(frame);
        else if (frame.type !== "error") this.#handlers.onFrame(frame);
        else {
          problem = new Problem(frame);
          if (frame.id === "auth" && !BAD_TOKEN_CODES.includes(frame.code)) end();
        }
      };
    });
  }

  async #settle(frame) {
    const {text, resolve, reject} = this.#unanswered.get(frame.id);
    if (frame.code === "unavailable") {
      await pause(1000 * (frame.retry_after ?? 1), this.#closing.signal);
      if (this.#unanswered.has(frame.id)) this.#transmit(text);
      return;
    }
    this.#unanswered.delete(frame.id);
    if (frame.type === "ack") resolve(frame);
    else reject(new Problem(frame));
  }
}

/** One game, kept fresh. After a gap it asks only for what it missed. */
class GameLink {
  game = null;
  presence = null;
  #skewMs = 0;
  #line;

  constructor(api, id, {onChange, onRefused}) {
    const findPath = () => `/games/${id}${this.game ? `?since=${this.game.version}` : ""}`;
    const onFrame = (frame) => {
      if (frame.now) this.#skewMs = Date.parse(frame.now) - Date.now();
      this.presence = frame.presence ?? this.presence;
      this.game = applyFrame(this.game, frame);
      if (this.game && (frame.changes || frame.presence)) onChange(this.game, frame);
    };
    this.#line = new Line(api, findPath, {onFrame, onRefused});
  }

  /** The server's time, in milliseconds since 1970. */
  get now() {
    return Date.now() + this.#skewMs;
  }

  timeLeftMs(color, clock = this.game.clock) {
    const spentMs = clock.running === color ? Math.max(0, this.now - Date.parse(clock.at)) : 0;
    return Math.max(0, clock[`${color}_ms`] - spentMs);
  }

  /** A move names its ply, so one that arrives late is never played in another position. */
  send(type, fields) {
    return this.#line.send(type, type === "move" ? {ply: this.game?.moves.length, ...fields} : fields);
  }

  close() {
    this.#line.close();
  }
}
