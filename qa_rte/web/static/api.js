// Calls to the server. The key is kept in memory only.

let key = "";

export function useKey(value) {
  key = value;
}

/** GET a route, or POST `body` to it. A refusal throws an error with the `status` and the `field`. */
export async function call(route, body, signal) {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  const request = { headers, signal, ...(body && { method: "POST", body: JSON.stringify(body) }) };
  const response = await fetch(route, request);
  if (response.ok) return response.json();
  const { error, field } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status, field });
}
