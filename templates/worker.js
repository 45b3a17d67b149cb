{% load static %}// The service worker. It shows notices, and the offline page when a page can't be fetched. It keeps no others.
const PAGE = "{{ page|escapejs }}";
const KEPT = [PAGE, {% for address in files %}"{{ address|escapejs }}", {% endfor %}];
const CACHE = `bellpull-offline:${registration.scope}`;
const SERVER_BEHIND_PROXY_IS_DOWN = 502;

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser allows it, scripts, forms and streams don't pass through here at all.
  event.addRoutes?.({ condition: { requestMode: "cors" }, source: "network" });
  event.waitUntil(caches.delete(CACHE).then(() => caches.open(CACHE)).then((cache) => cache.addAll(KEPT)));
});

async function fetchOr(request, standIn) {
  const response = await fetch(request).catch(() => null);
  if (response && response.status !== SERVER_BEHIND_PROXY_IS_DOWN) return response;
  return (await caches.match(standIn, { cacheName: CACHE, ignoreVary: true })) ?? response ?? Response.error();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, PAGE));
  else if (KEPT.includes(new URL(request.url).pathname)) event.respondWith(fetchOr(request, request));
});

addEventListener("push", (event) => {
  const { title, body, url, tag, badge } = event.data.json();
  const icons = { icon: "{% static 'app/icon-192.png' %}", badge: "{% static 'app/badge.png' %}" };
  const shown = registration.showNotification(title, { body, tag, renotify: true, data: { url }, ...icons });
  event.waitUntil(shown.then(() => navigator.setAppBadge?.(badge)));
});

// What is typed in an open page is kept as a draft, so that page can be taken to the new place.
async function show(url) {
  const [page] = await clients.matchAll({ type: "window" });
  const moved = await page?.navigate(url).catch(() => null);
  await (moved ? moved.focus() : clients.openWindow(url)).catch(() => {});
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});
