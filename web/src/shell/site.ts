/** The server puts DDZ_SITE_NAME into the page itself. The unit tests have no page. */
export const givenSiteName = globalThis.document
  ?.querySelector('meta[name="application-name"]')
  ?.getAttribute("content");
