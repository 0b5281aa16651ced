// The element's style sheets, shared by every instance.

import { unsafeCSS } from "lit";
import dialogs from "../dialogs/dialogs.css?inline";
import lanes from "../lanes/lanes.css?inline";
import pictures from "../pictures/pictures.css?inline";
import cards from "../screen/cards.css?inline";
import panels from "../screen/panels.css?inline";
import screen from "../screen/screen.css?inline";
import controls from "../styles/controls.css?inline";
import theme from "../styles/theme.css?inline";

export const styles = [theme, controls, screen, panels, cards, lanes, pictures, dialogs].map(
  unsafeCSS,
);
