// The editor for each arm's true reward rate.

import { html } from "lit";
import { type FieldEvent, type Markup, renderButton, renderButtonRow } from "../../element/widgets.js";
import { readValue } from "../../engine/index.js";
import { roundSignificant } from "../../i18n/number-formats.js";
import { renderArmCountButtons, renderArmTable, resizeList, resizePriors } from "./arm-table.js";
import { type BanditContext, NEW_ARM_RATE } from "./definition.js";

function renderRateRow({ run, controls, intl }: BanditContext, rate: number, index: number, name: string): Markup {
  const { formatMessage } = intl;
  // A field keeps ASCII digits in every locale, so that its text can be parsed.
  const decimalMark = intl.formatFixed(0.5).includes(",") ? "," : ".";
  const formatNumber = (value: number): string => String(value).replace(".", decimalMark);
  const displayedText = formatNumber(roundSignificant(100 * rate, 10));
  const onChange = ({ target }: FieldEvent): void => {
    try {
      const text = target.value.replace("%", "").replace(decimalMark, ".");
      const percentage = readValue("rate", { kind: "number", min: 0, max: 100 }, text);
      controls.setValue(
        "rates",
        run.simulation.settings.rates.with(index, roundSignificant(Number(percentage) / 100, 12)),
      );
    } catch {
      run.reportError(
        formatMessage("bandit.editor.rateError", { name, example: formatNumber(12.5), text: target.value }),
      );
      // Restores the text of the rate in use.
      target.value = displayedText;
    }
  };
  return html`<tr>
    <th scope="row">${name}</th>
    <td><input inputmode="decimal" maxlength="40" aria-label=${formatMessage("bandit.editor.rateField", { name })} .value=${displayedText} @change=${onChange} /></td>
  </tr>`;
}

/** The arm count is fixed during a run, so this reconfigures with the current rates and replays the other inputs. */
function setArmCount({ run }: BanditContext, armCount: number): void {
  run.tryEdit((simulation) => {
    const { rates, priors } = simulation.settings;
    const { inputs, step } = simulation.save();
    simulation.configure({ rates: resizeList(rates, armCount, NEW_ARM_RATE), priors: resizePriors(priors, armCount) });
    simulation.restore({ inputs: inputs.filter(([, name]) => name !== "rates"), step });
  });
}

export function renderRateEditor(context: BanditContext, names: string[], openAbTest: () => void): Markup {
  const { intl } = context;
  const { rates } = context.run.settings;
  const rows = rates.map((rate, index) => renderRateRow(context, rate, index, names[index]));
  return [
    renderArmTable(intl, [intl.formatMessage("bandit.editor.rate")], rows),
    renderButtonRow(
      renderArmCountButtons(intl, rates.length, (armCount) => setArmCount(context, armCount)),
      renderButton(intl.formatMessage("bandit.action.openTest"), openAbTest),
    ),
  ];
}
