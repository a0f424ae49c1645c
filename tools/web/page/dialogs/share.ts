import { isLoopback, toFragment } from "../project/link";
import { type Project, reasonFor } from "../project/project";
import { actions, Dialog } from "../ui/dialog";
import { h, labelled } from "../ui/dom";

/** Some mail and chat programs cut a longer link short. */
const SAFE_LENGTH = 8000;

export async function showShare(project: Project): Promise<void> {
  const dialog = new Dialog("Share a link").wait("Packing…");
  let link: string;
  try {
    link = new URL(await toFragment(project), location.href).href;
  } catch (error) {
    dialog.show(h("p", { class: "refusal" }, reasonFor(error)));
    return;
  }
  const field = h("input", {
    value: link,
    readonly: true,
    onfocus: () => {
      field.select();
    },
  });
  const outcome = h("span", { class: "dim", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = "Copied.";
    } catch {
      field.focus();
      outcome.textContent = "The browser would not copy it, so it is selected for you.";
    }
  };
  dialog.show(
    h(
      "p",
      {},
      "The whole project is inside the link, so nothing is uploaded. Whoever opens it gets a copy of their own.",
    ),
    labelled("Link", field),
    isLoopback(link) &&
      h(
        "p",
        { class: "aside" },
        `This page is served from your own computer (${location.hostname}), so the link will not work on another. Send the zip or the .html file from Download.`,
      ),
    link.length > SAFE_LENGTH &&
      h(
        "p",
        { class: "aside" },
        `It is ${link.length.toLocaleString("en")} characters long, which some mail and chat programs cut short. A zip is safer there.`,
      ),
    actions(
      outcome,
      h("button", { class: "primary", autofocus: true, onclick: copy }, "Copy the link"),
    ),
  );
}
