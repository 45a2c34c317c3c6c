// Renders the site's header, the links on headings and the tables of contents.

/** Each entry's label, and its URL relative to the site's root. */
const HEADER_LINKS = [
  ["Introduction", "index.html"],
  ["Experiments", "experiments.html"],
  ["Gallery", "gallery.html"],
  ["Models", "models.html"],
  ["Manual", "manual/index.html"],
];

/** Matches an h2 or h3 that has an id, or that opens a section with one. */
const HEADING_PATTERN = /(<section id="([^"]+)"[^>]*>\s*<h([23])>|<h([23]) id="([^"]+)">)(.*?)(?=<\/h[23]>)/g;

const getFirstSegment = (path) => path.split("/")[0];

/** Makes the site's navigation the start of the <header> of the page at `path`. */
export function insertHeader(html, path) {
  const root = "../".repeat(path.split("/").length - 1);
  const links = HEADER_LINKS.map(([label, url]) => {
    const current = getFirstSegment(url) === getFirstSegment(path) ? ' aria-current="true"' : "";
    return `<li><a href="${root}${url}"${current}>${label}</a></li>`;
  });
  const navigation = `<nav aria-label="Site"><a href="${root}index.html">Freewheel</a><span>Active inference, hands on</span><ul>${links.join("")}</ul></nav>`;
  return html.replace("<header>", `<header>${navigation}`);
}

/** Returns `{ level, url, label }` for each heading that can be linked to. */
export const listHeadings = (html) =>
  [...html.matchAll(HEADING_PATTERN)].map(([, , sectionId, sectionLevel, level, id, label]) => ({
    level: Number(sectionLevel ?? level),
    url: `#${sectionId ?? id}`,
    label,
  }));

/** Makes each heading a link to itself. */
export const linkHeadings = (html) =>
  html.replace(HEADING_PATTERN, (match, start) => {
    const [{ url, label }] = listHeadings(`${match}</h2>`);
    return `${start}<a href="${url}">${label}</a>`;
  });

function renderEntries(entries) {
  const items = entries.map(({ url, label, isCurrent, children = [] }) => {
    const current = isCurrent ? ' aria-current="page"' : "";
    return `<li><a href="${url}"${current}>${label}</a>${children.length ? renderEntries(children) : ""}</li>`;
  });
  return `<ol>${items.join("")}</ol>`;
}

/** Each of `entries` is `{ url, label, isCurrent?, children? }`. `name` tells apart the tables of one document. */
export const renderContents = (entries, name = "Contents") =>
  `<nav class="contents" aria-label="${name}"><details><summary>Contents</summary>${renderEntries(entries)}</details></nav>`;

/** Replaces <contents name="…"></contents> with a table of the page's headings, and makes each heading a link. */
export function insertContents(html) {
  const entries = [];
  for (const heading of listHeadings(html)) {
    if (heading.level === 2) entries.push({ ...heading, children: [] });
    else entries.at(-1).children.push(heading);
  }
  return linkHeadings(html).replace(/<contents name="(.*?)"><\/contents>/, (_, name) => renderContents(entries, name));
}
