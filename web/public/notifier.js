// A service worker that shows the page's notifications, and nothing else: it sees no request.
// A page posts it `{title, body}`, or null to withdraw the notification.

const TAG = "turn";

let lastJob = Promise.resolve();

async function replaceNotification(notice, tab) {
  if (notice) {
    const options = { body: notice.body, icon: "icon.png", tag: TAG, renotify: true, data: tab };
    return self.registration.showNotification(notice.title, options);
  }
  for (const shown of await self.registration.getNotifications({ tag: TAG })) shown.close();
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("message", (event) => {
  // One after another, so that a withdrawal cannot overtake what it withdraws.
  const job = () => replaceNotification(event.data, event.source.id);
  lastJob = lastJob.then(job, job);
  event.waitUntil(lastJob);
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const found = self.clients.get(event.notification.data);
  event.waitUntil(found.then((tab) => (tab ? tab.focus() : self.clients.openWindow("./"))));
});
