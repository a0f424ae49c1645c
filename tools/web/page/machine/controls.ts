// The buttons that the page and an exported player both have.

import { iconButton, relabel } from "../ui/icons";
import type { Screen } from "./screen";
import type { Speaker } from "./speaker";

export function muteButton(speaker: Speaker): HTMLButtonElement {
  const button = iconButton("sound", "Mute", () => {
    speaker.isMuted = !speaker.isMuted;
    relabel(button, speaker.isMuted ? "muted" : "sound", speaker.isMuted ? "Unmute" : "Mute");
  });
  return button;
}

export function fullScreenButton({ element, canvas }: Screen): HTMLButtonElement | false {
  const enter = async (): Promise<void> => {
    await element.requestFullscreen();
    canvas.focus();
  };
  return document.fullscreenEnabled && iconButton("expand", "Full screen", enter);
}
