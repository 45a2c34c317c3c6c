import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

export type CssProperties = Record<`--${string}`, string | number>;

class CssPropertiesDirective extends Directive {
  render(_properties: CssProperties): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [properties]: [CssProperties]): unknown {
    const { style } = element as HTMLElement;
    for (const [name, value] of Object.entries(properties)) style.setProperty(name, String(value));
    return noChange;
  }
}

/** Sets custom properties through the CSSOM. A strict Content Security Policy blocks the `style` attribute of `styleMap`. */
export const setCssProperties = directive(CssPropertiesDirective);
