import { clamp } from "../../draw/geometry.js";
import { DASHED, type DrawingSurface } from "../../draw/surface.js";
import type { PerceptionObservation, PerceptionSettings } from "../../engine/index.js";

const RAY_COUNT = 8;
/** The object size whose circle fills the canvas height. */
const MAX_OBJECT_SIZE = 3.6;

export interface DiagramView {
  observation: PerceptionObservation;
  settings: PerceptionSettings;
}

/** Draws the generative model: a lamp, an object of the believed size, and the light that reaches the eye. */
export function paintDiagram(surface: DrawingSurface, { observation, settings }: DiagramView): void {
  const { width, height } = surface;
  const y = height / 2 - 8;
  const diagramWidth = Math.min(width, 520);
  const [lampX, objectX, eyeX] = [0.07, 0.36, 0.88].map(
    (fraction) => (width - diagramWidth) / 2 + fraction * diagramWidth,
  );
  const getRadius = (size: number): number => Math.min(y - 2, (Math.abs(size) * (y - 4)) / MAX_OBJECT_SIZE);

  for (let ray = 0; ray < RAY_COUNT; ray++) {
    surface.withTransform(lampX, y, (2 * Math.PI * ray) / RAY_COUNT, 1, () =>
      surface.drawSegment(11, 0, 4, 0, "ink", { width: 1.5 }),
    );
  }
  surface.drawCircle(lampX, y, 7, "ink", { width: 1.5 });
  surface.drawArrow(lampX + 20, y, 0, objectX - lampX - y - 24, "muted", { width: 2 });
  surface.drawCircle(objectX, y, getRadius(settings.priorMean), "belief", { ...DASHED, alpha: 0.5 });
  surface.drawCircle(objectX, y, getRadius(observation.mean), "belief", { alpha: 0.75 });
  const arrowX = objectX + y + 4;
  const arrowLength = eyeX - arrowX - 24;
  surface.drawArrow(arrowX, y, 0, arrowLength, "ink", { width: clamp(1 + settings.sensation / 3, 1, 5) });
  surface.withTransform(eyeX, y, 0, 1, () =>
    surface.drawShape("M-17 0q17-18 34 0q-17 18-34 0z", "ink", { width: 1.5 }),
  );
  surface.drawCircle(eyeX, y, 5.5, "ink");

  const { formatMessage, formatFixed, formatSignificant } = surface.intl;
  const labelStyle = { align: "center", bold: true } as const;
  const prediction = formatMessage("perception.scene.predictedShort", { value: formatFixed(observation.predicted, 1) });
  surface.drawText(prediction, arrowX + arrowLength / 2, y - 18, "belief", labelStyle);
  const createLabel = (name: "size" | "sensed", value: string, maxWidth: number): string =>
    surface.selectFittingText(
      [
        formatMessage(`perception.diagram.${name}`, { value }),
        formatMessage(`perception.diagram.${name}Short`, { value }),
      ],
      maxWidth,
      labelStyle,
    );
  const sizeLabel = createLabel("size", formatFixed(observation.mean, 1), diagramWidth / 2);
  const sensationLabel = createLabel("sensed", formatSignificant(settings.sensation), width - objectX - 80);
  surface.drawText(sizeLabel, objectX, height - 8, "belief", labelStyle);
  surface.drawText(sensationLabel, eyeX, height - 8, "ink", labelStyle);
}
