/** The element's current window, which changes if it is moved into an iframe. */
export const getWindow = (element: Element): Window & typeof globalThis => element.ownerDocument.defaultView ?? window;

export const getStyle = (element: Element, pseudo?: string): CSSStyleDeclaration =>
  getWindow(element).getComputedStyle(element, pseudo);

function getComposedParent(element: Element): Element | null {
  const shadowHost = (element.parentNode as ShadowRoot | null)?.host;
  return element.assignedSlot ?? element.parentElement ?? shadowHost ?? getWindow(element).frameElement;
}

/** `element` and its ancestors in the flat tree, across shadow roots and same-origin frames. */
export function getAncestors(element: Element | null): Element[] {
  return element ? [element, ...getAncestors(getComposedParent(element))] : [];
}

/** The ratio of the element's displayed width to its layout width, due to ancestors' transforms and zoom. */
export function getDisplayScale(element: HTMLElement): number {
  return element.getBoundingClientRect().width / element.offsetWidth || 1;
}
