// Opens a table of contents where it fits in the margin, and marks the section that is being read.

/** contents.css has the same breakpoint. */
const WIDE_SCREEN_QUERY = "screen and (min-width: 1260px)";
/** A section is current once its start has passed this fraction of the viewport's height. */
const READING_LINE_FRACTION = 0.3;

export function setUpContents(details: HTMLDetailsElement): void {
  const wideScreen = matchMedia(WIDE_SCREEN_QUERY);
  const updateOpenState = (): void => {
    details.open = wideScreen.matches;
  };
  wideScreen.addEventListener("change", updateOpenState);
  updateOpenState();

  const links = [...details.querySelectorAll<HTMLAnchorElement>("a[href^='#']")];
  const targets = links.map(({ hash }) => document.getElementById(decodeURIComponent(hash.slice(1))) as Element);
  const markCurrentLink = (): void => {
    const readingLineY = READING_LINE_FRACTION * innerHeight;
    const currentIndex = targets.findLastIndex((target) => target.getBoundingClientRect().top <= readingLineY);
    for (const [index, link] of links.entries()) {
      if (index === currentIndex) link.setAttribute("aria-current", "location");
      else link.removeAttribute("aria-current");
      link.parentElement?.classList.toggle("is-current", link.parentElement.contains(links[currentIndex]));
    }
  };
  // The root is extended far upward, so that a target's intersection changes exactly when it crosses the line.
  const rootMargin = `1000000px 0px ${100 * (READING_LINE_FRACTION - 1)}%`;
  const observer = new IntersectionObserver(markCurrentLink, { rootMargin });
  for (const target of targets) observer.observe(target);
}
