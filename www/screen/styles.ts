// The screen's style sheets, shared by every element that draws one.

import "../core/font-face.ts";
import { unsafeCSS } from "lit";
import dialogs from "../dialogs/dialogs.css?inline";
import cards from "../parts/card.css?inline";
import lanes from "../pictures/lanes/lanes.css?inline";
import pictures from "../pictures/pictures.css?inline";
import controls from "../styles/controls.css?inline";
import theme from "../styles/theme.css?inline";
import panels from "./panels.css?inline";
import screen from "./screen.css?inline";

export const styles = [theme, controls, screen, panels, cards, lanes, pictures, dialogs].map(
  unsafeCSS,
);
