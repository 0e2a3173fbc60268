// Links to a friends' table or to a replay. They are fragments, so they stay out of servers' logs.

/** @typedef {"party" | "game"} Kind */

/** @type {(kind: Kind, id: string) => string} */
export const linkTo = (kind, id) => `${location.origin}${location.pathname}#${kind}=${id}`;

export const linksAreLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** @param {Kind} kind */
export const linked = (kind) => new URLSearchParams(location.hash.slice(1)).get(kind);

export const clearLink = () => history.replaceState(null, "", location.pathname);
