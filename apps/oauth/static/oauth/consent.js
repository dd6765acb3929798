// Finds out who is at the consent page. The sign-in is kept where the reference client keeps its own, so
// signing in or out of either does both. This stands alone, since that client can be turned off.

const SESSION = "openfour.session";
const DETOUR = "openfour.detour"; // Where this tab was when it left for Google, and what came of that.

const find = (id) => document.getElementById(id);
const readToken = () => JSON.parse(localStorage.getItem(SESSION))?.token;

function keep(token, {id, kind, name}) {
  localStorage.setItem(SESSION, JSON.stringify({token, player: {id, kind, name}}));
}

async function call(method, path, token, body) {
  const headers = {"Content-Type": "application/json", ...(token && {Authorization: `Bearer ${token}`})};
  const response = await fetch(`/api/v1${path}`, {method, headers, body: body && JSON.stringify(body)});
  const reply = response.status === 204 ? null : await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.detail.replace(/^\w+: /, "")), {code: reply.code});
  return reply;
}

/** A guest's token goes with the code, and so their games come along. */
async function signIn(code) {
  const {token, player} = await call("POST", "/auth/code", readToken(), {code});
  keep(token, player);
}

async function signOut() {
  const token = readToken();
  localStorage.removeItem(SESSION);
  await showPlayer();
  await call("DELETE", "/me/tokens/current", token);
}

/** The form holds the token of the player whom the page names, whatever another tab does meanwhile. */
async function showPlayer() {
  const token = readToken();
  let me;
  try {
    me = token && (await call("GET", "/me", token));
  } catch (error) {
    if (error.code !== "unauthenticated") throw error;
  } finally {
    const hasAccount = Boolean(me) && me.kind !== "guest";
    find("signed-out").hidden = hasAccount;
    find("signed-in").hidden = !hasAccount;
    find("player").textContent = hasAccount ? (me.needs_name ? "a new player" : me.name) : "";
    find("naming").hidden = find("naming").disabled = !me?.needs_name;
    find("consent").elements.token.value = hasAccount ? token : "";
  }
}

async function useLink(form) {
  const code = form.elements.link.value.match(/(?:code=|\/sign-in\/)([\w-]+)/)?.[1];
  if (!code) throw new Error("That is not a sign-in link. One ends in ?code= and some letters.");
  await signIn(code);
  form.reset();
  await showPlayer();
}

function leaveForGoogle(form) {
  const state = crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(DETOUR, JSON.stringify({state, url: location.href}));
  const action = new URL(form.action);
  action.searchParams.set("state", state);
  form.action = action;
  form.submit();
}

/** Without the state, a link could sign the player in to someone else's account. */
async function returnFromGoogle() {
  const answer = new URLSearchParams(location.search);
  const detour = JSON.parse(sessionStorage.getItem(DETOUR));
  if (!detour?.state || detour.state !== answer.get("state"))
    throw new Error("This sign-in did not begin in this tab. Go back to the app, and start again.");
  const failure =
    answer.get("detail") ?? (await signIn(answer.get("code")).catch((error) => error.message));
  sessionStorage.setItem(DETOUR, JSON.stringify({failure}));
  location.replace(detour.url);
}

async function allow(form) {
  const token = form.elements.token.value;
  if (!find("naming").disabled) keep(token, await call("PATCH", "/me", token, {name: find("name").value}));
  form.submit();
}

async function attempt(act) {
  find("error").textContent = "";
  try {
    await act();
  } catch (error) {
    find("error").textContent = error.message;
  }
}

function listen(id, type, act) {
  find(id).addEventListener(type, (event) => {
    event.preventDefault();
    attempt(() => act(find(id)));
  });
}

async function start() {
  listen("link", "submit", useLink);
  listen("consent", "submit", allow);
  listen("sign-out", "click", signOut);
  if (find("google")) listen("google", "submit", leaveForGoogle);
  addEventListener("storage", ({key}) => key === SESSION && attempt(showPlayer));
  find("error").textContent = JSON.parse(sessionStorage.getItem(DETOUR))?.failure ?? "";
  sessionStorage.removeItem(DETOUR);
  await showPlayer();
}

attempt(find("consent") ? start : returnFromGoogle);
