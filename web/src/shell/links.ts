// Links into the game are fragments, so that they stay out of servers' logs.

export const pageAddress = () => `${location.origin}${location.pathname}`;

export const linkTo = (kind: string, id: string) =>
  `${pageAddress()}#${kind}=${encodeURIComponent(id)}`;

export const linksAreLocal = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
