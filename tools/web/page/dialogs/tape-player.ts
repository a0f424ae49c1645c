// Sounds the tape, for a real machine's EAR socket.

import type { Bytes } from "../engine/protocol";
import type { Services } from "../services";
import { actions, Dialog } from "../ui/dialog";
import { type Child, clock, h, labelled } from "../ui/dom";
import { messageList } from "../ui/messages";

const kbd = (text: string): HTMLElement => h("kbd", {}, text);
const code = (text: string): HTMLElement => h("code", {}, text);

function whatToType(machine: string): Child[] {
  const enter = kbd(["zx80", "zx81"].includes(machine) ? "NEW LINE" : "ENTER");
  const load = (shift: string): Child[] => [
    "Type ",
    code('LOAD ""'),
    ": ",
    kbd("J"),
    ", then ",
    kbd(shift),
    " with ",
    kbd("P"),
    " twice, then ",
    enter,
    ".",
  ];
  switch (machine) {
    case "zx80":
      return [
        "Type ",
        code("LOAD"),
        ": ",
        kbd("W"),
        ", then ",
        enter,
        ". When it has loaded, type ",
        code("RUN"),
        ".",
      ];
    case "zx81":
    case "ts1000":
      return load("SHIFT");
    case "zx128":
      return ["Choose Tape Loader: press ", enter, "."];
    default:
      return load("SYMBOL SHIFT");
  }
}

export async function showTapePlayer(
  { tools, workspace }: Services,
  hush: (isHushed: boolean) => void,
): Promise<void> {
  const { main, machine, files } = workspace.project;
  const dialog = new Dialog("Play to my machine").wait("Making the sound…");
  const made = await tools.ask("make", { main, machine, name: "tape.wav" }, files, dialog.signal);
  const computer =
    made.value && (await tools.ask("computerFor", { main, machine }, files, dialog.signal)).value;
  if (!dialog.element.open) return;
  const wav = made.value;
  if (!wav || !computer) {
    dialog.show(h("p", {}, "No tape can be made of this project."), messageList(made.messages));
    return;
  }

  // A media element plays on when a phone locks or is set to silent, which Web Audio does not.
  const audio = h("audio", { preload: "auto" });
  const progress = h("progress", { value: 0, max: 1, "aria-label": "Played" });
  const time = h("span", { class: "time" });
  const invert = h("input", { type: "checkbox", role: "switch" });
  const failure = h("p", { class: "refusal", role: "alert" });
  const button = h("button", { class: "primary", autofocus: true });
  const draw = (): void => {
    progress.value = audio.currentTime / audio.duration || 0;
    time.textContent = audio.ended
      ? "Finished"
      : `${clock(audio.currentTime)} of ${clock(audio.duration || 0)}`;
    button.textContent = audio.paused ? "Play the tape" : "Stop and rewind";
  };
  const insert = (): void => {
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(
      new Blob([invert.checked ? inverted(wav) : wav], { type: "audio/wav" }),
    );
    draw();
  };
  button.onclick = async () => {
    audio.currentTime = 0;
    failure.textContent = "";
    if (!audio.paused) audio.pause();
    else await audio.play().catch(() => (failure.textContent = "The browser would not play it."));
  };
  invert.onchange = insert;
  for (const event of ["durationchange", "timeupdate", "play", "pause", "emptied"])
    audio.addEventListener(event, draw);
  hush(true);
  dialog.onClose(() => {
    audio.pause();
    URL.revokeObjectURL(audio.src);
    hush(false);
  });
  insert();
  dialog.show(
    h(
      "ol",
      { class: "steps" },
      h("li", {}, `Join this device's headphone socket to the ${computer.title}'s EAR socket.`),
      h(
        "li",
        {},
        "Turn the volume right up, and notifications and equalisers off. It is loud, so take any headphones off.",
      ),
      h("li", {}, ...whatToType(computer.id)),
      h("li", {}, "Play the tape."),
    ),
    h("div", { class: "deck" }, audio, progress, time),
    labelled("Invert the polarity", invert),
    h(
      "p",
      { class: "aside" },
      "Try that if it will not load, above all on a ZX80 or ZX81. Some machines need more level than a phone gives, and so a small amplifier.",
    ),
    failure,
    actions(button),
  );
}

/** With high and low swapped. In samples of 8 bits or 16, that is every bit. */
function inverted(wav: Bytes): Bytes {
  const [FIRST_CHUNK, CHUNK_HEADER] = [12, 8];
  const fields = new DataView(wav.buffer);
  const sizeAt = (chunk: number): number => fields.getUint32(chunk + 4, true);
  let chunk = FIRST_CHUNK;
  while (String.fromCharCode(...wav.subarray(chunk, chunk + 4)) !== "data")
    chunk += CHUNK_HEADER + sizeAt(chunk);
  const start = chunk + CHUNK_HEADER;
  const end = start + sizeAt(chunk);
  return wav.map((byte, at) => (at >= start && at < end ? ~byte : byte));
}
