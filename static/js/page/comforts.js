// Small comforts: local times, menus, copying, and printing.
const today = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const otherDay = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const inFull = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

function localTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const isToday = moment.toDateString() === new Date().toDateString();
    time.textContent = ("inFull" in time.dataset ? inFull : isToday ? today : otherDay).format(moment);
  }
}

localTimes(document);
for (const event of ["htmx:afterSwap", "htmx:load"]) {
  document.addEventListener(event, ({ target }) => localTimes(target));
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
  if (target.matches("[data-copy]")) {
    target.previousElementSibling.select();
    // navigator.clipboard needs HTTPS, which a home network doesn't have.
    if (document.execCommand("copy")) target.textContent = target.dataset.copy;
  } else if (target.matches("[data-print]")) {
    print();
  }
});
