// Renders the changelog and the Markdown files in docs as pages of the site.

import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { linkHeadings, listHeadings, renderContents } from "./navigation.mjs";

/** The README's table of pages, which is the manual's index and gives the order of its navigation. */
const PAGE_TABLE = readFileSync("README.md", "utf8").match(/^\| Page .*\n(?:\|.*\n)+/m)[0];

const getPageRank = (path) => (PAGE_TABLE.includes(`(${path})`) ? PAGE_TABLE.indexOf(`(${path})`) : PAGE_TABLE.length);

const SOURCE_PATHS = [...readdirSync("docs").map((file) => `docs/${file}`), "CHANGELOG.md"]
  .filter((path) => path.endsWith(".md"))
  .toSorted((a, b) => getPageRank(a) - getPageRank(b));

/** Maps `docs/api.md#run` to `api.html#run`. */
const toPageUrl = (path) => path.replace(/^(?:.*\/)?([^/]*)\.md/, "$1.html");
const getTitle = (markdown) => /^# (.*)/.exec(markdown)[1];

/** A link to a project file that is not in the site is rendered as plain text. */
function renderLink({ href, tokens }) {
  const text = this.parser.parseInline(tokens);
  if (/^(https?:|#)/.test(href)) return `<a href="${href}">${text}</a>`;
  const sitePage = /www\/pages\/(\w+\.html.*)/.exec(href)?.[1];
  if (sitePage) return `<a href="../${sitePage}">${text}</a>`;
  const isManualPage = SOURCE_PATHS.some((path) => toPageUrl(href).startsWith(toPageUrl(path)));
  return isManualPage ? `<a href="${toPageUrl(href)}">${text}</a>` : text;
}

/** Copies each column's heading to its cells, since a narrow screen stacks them without the header row. */
function labelTableCells({ type, header, rows }) {
  if (type !== "table") return;
  for (const row of rows) for (const [column, cell] of row.entries()) cell.label = header[column].text;
}

function renderTableCell({ header, label, tokens }) {
  const text = this.parser.parseInline(tokens);
  if (header) return text ? `<th>${text}</th>` : "<td></td>";
  return `<td data-label="${label.replaceAll("`", "").replaceAll('"', "&quot;")}">${text}</td>`;
}

/** Returns each page's HTML by its path in the site. */
export function renderManualPages() {
  const marked = new Marked(gfmHeadingId(), {
    renderer: { link: renderLink, tablecell: renderTableCell },
    walkTokens: labelTableCells,
  });
  const pages = [
    ["index.html", `# Manual\n\n${PAGE_TABLE}`],
    ...SOURCE_PATHS.map((path) => [toPageUrl(path), readFileSync(path, "utf8")]),
  ];
  const template = readFileSync("www/pages/manual.html", "utf8");
  const renderPage = (pageUrl, pageMarkdown) => {
    const html = marked.parse(pageMarkdown);
    const sections = listHeadings(html).filter(({ level }) => level === 2);
    const entries = pages.map(([url, markdown]) => ({
      url,
      label: getTitle(markdown),
      ...(url === pageUrl && { isCurrent: true, children: sections }),
    }));
    const values = { title: getTitle(pageMarkdown), contents: renderContents(entries), text: linkHeadings(html) };
    return template.replace(/{(\w+)}/g, (_, name) => values[name]);
  };
  return Object.fromEntries(pages.map(([url, markdown]) => [`manual/${url}`, renderPage(url, markdown)]));
}
