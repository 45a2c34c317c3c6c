// A minimal figure: one canvas panel and one slider, with no player, transport or footer.
// It inherits attribute parsing, theming, inline errors and printing from the element.
// It is not in www/figures/definitions.ts, so it has no message catalog, and its text is English.

import { Plot } from "../www/draw/plot.js";
import { DASHED, type DrawingSurface } from "../www/draw/surface.js";
import type { FigureContent } from "../www/element/card.js";
import { defineFigure } from "../www/element/definition.js";
import type { ContextOf } from "../www/element/figure-context.js";
import { createLayer } from "../www/element/layer.js";
import { type Densities, init, Perception } from "../www/engine/index.js";
import { createElementClass, Figure } from "../www/figures/figure.js";
import * as declared from "../www/generated/declarations.js";

const posterior = defineFigure({
  name: "posterior",
  title: "What was expected, and what follows from the light",
  declaration: declared.Perception,
  create: (settings) => new Perception(settings),
  panels: { curves: "The prior and the posterior" },
  getDefaultLayout: () => ({ panels: "curves", sliders: "sensation" }),
});

function paintCurves(surface: DrawingSurface, { span, prior, posterior }: Densities): void {
  const plot = new Plot(surface, { title: "Probability of each size", xLabel: "size", x: span, y: [0, 3.5] });
  plot.drawLine(prior.x, prior.y, "belief", DASHED);
  plot.drawLine(posterior.x, posterior.y, "belief");
}

class Posterior extends Figure<ContextOf<typeof posterior>> {
  readonly styles = ".curves { --height: 180px }";

  render(): FigureContent {
    return {
      scene: this.context.renderPanel("curves", [createLayer(paintCurves, this.run.simulation.densities())]),
      summary: `The most probable size is ${this.intl.formatFixed(this.run.observation.posteriorMode)}.`,
      controls: this.controls.render("sliders"),
    };
  }
}

const loadFigure = (): Promise<typeof Posterior> => init().then(() => Posterior);
customElements.define("freewheel-posterior", createElementClass(posterior, loadFigure));
