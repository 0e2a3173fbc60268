// Gets the game started, or says why it cannot be. This script is part of the page itself, and keeps
// to the JavaScript of 2009, so that it runs when the other files have failed or are too new.
// biome-ignore-all lint/complexity: those rules ask for newer syntax
// biome-ignore-all lint/style/useTemplate: so does this one

(function () {
  var MOST_TRIES = 10;
  var PAUSE_MS = 60;
  var tries = 0;
  var addresses;

  function isRecentBrowser() {
    try {
      return "HTMLDialogElement" in window && CSS.supports("aspect-ratio: 1");
    } catch (_) {
      return false;
    }
  }

  function ownScript() {
    return document.querySelector('script[type="module"]');
  }

  /** During a rollout, a gateway of another version does not have this page's files. */
  function askAgainUntilStarted() {
    if (!document.getElementById("boot")) return;
    if (++tries > MOST_TRIES) return reloadIfPageHasChanged();
    var hasStyles = getComputedStyle(document.documentElement).getPropertyValue("--gold");
    var file = hasStyles ? newScript() : newStyleSheet();
    file.onload = file.onerror = function () {
      setTimeout(askAgainUntilStarted, PAUSE_MS * tries);
    };
    document.head.appendChild(file);
  }

  function newStyleSheet() {
    var link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = document.querySelector('link[rel="stylesheet"]').href;
    return link;
  }

  function newScript() {
    // The Content-Security-Policy lets only a named policy give a script its address.
    var rules = { createScriptURL: String };
    addresses =
      addresses || (window.trustedTypes ? trustedTypes.createPolicy("boot", rules) : rules);
    var script = document.createElement("script");
    script.type = "module";
    // A browser runs a module, or fails to, only once for each address.
    script.src = addresses.createScriptURL(ownScript().src + "?try=" + tries);
    return script;
  }

  /** The last gateway of this page's version may have gone. */
  function reloadIfPageHasChanged() {
    var request = new XMLHttpRequest();
    request.open("GET", "./");
    request.timeout = 10000;
    request.onloadend = function () {
      var isSame = request.responseText.indexOf(ownScript().getAttribute("src")) >= 0;
      if (request.status === 200 && !isSame) reload();
      else explain("boot-failed");
    };
    request.send();
  }

  function explain(id) {
    document.getElementById("boot-retry").onclick = reload;
    document.getElementById("boot-loading").hidden = true;
    document.getElementById(id).hidden = false;
  }

  /** Following the link would lose an invitation in the address. */
  function reload() {
    location.reload();
    return false;
  }

  if (!/\/(index\.html)?$/.test(location.pathname)) {
    // A proxy serves us at /ddz, from where the page's relative paths would lead out of it.
    return location.replace(location.href.replace(/^[^?#]*/, "$&/"));
  }
  if (isRecentBrowser()) document.documentElement.className = "supported";
  document.addEventListener("DOMContentLoaded", function () {
    if (isRecentBrowser()) askAgainUntilStarted();
    else explain("boot-old");
  });
})();
