// Sends one picture. It resolves to {id, url, small, width, height}, or throws an Error to show.
const LARGEST = 20 * 2 ** 20;

export async function uploadPicture(address, file, tooLarge) {
  // The server would hang up partway, and could not say which file it was.
  if (tooLarge && file.size > LARGEST) throw new Error(tooLarge.replace("{name}", () => file.name));
  const body = new FormData();
  body.append("file", file);
  const token = document.cookie.match(/bellpull_csrf=(\w+)/)?.[1] ?? document.body.dataset.csrf;
  // As htmx asks, so that being signed out is a refusal in words and not a redirect.
  const headers = { "X-CSRFToken": token, "HX-Request": "true" };
  const { unreachable } = document.body.dataset;
  const response = await fetch(address, { method: "POST", body, headers }).catch(() => null);
  if (response?.ok) return response.json();
  const type = response?.headers.get("Content-Type") ?? "";
  if (type.startsWith("application/json")) throw new Error((await response.json()).detail);
  throw new Error(type.startsWith("text/plain") ? await response.text() : unreachable);
}
