// The dialog that hands over a link.

import { copy } from "../actions.js";
import { find, part, reasonOf, setText } from "../dom.js";

const field = find("share-link", HTMLInputElement);

async function copyLink() {
  field.select();
  const isCopied = await copy(field.value);
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const reach = isLocal ? " It opens only on this machine, until the playground is published." : "";
  setText(part("share-note"), (isCopied ? "Copied." : "Copy it from the field.") + reach);
}

part("share-copy").addEventListener("click", copyLink);

/** @param {Promise<string>} fragment */
export async function offerLink(fragment) {
  field.value = "";
  try {
    field.value = location.href.split("#")[0] + (await fragment);
  } catch (error) {
    setText(part("share-note"), `There is no link: ${reasonOf(error)}.`);
  }
  part("share-offer").hidden = !field.value;
  part("share-copy").hidden = !field.value;
  const dialog = find("share-dialog", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  if (field.value) await copyLink();
}
