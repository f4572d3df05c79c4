// Bytes as text, for what holds only text.

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Throws if the text is not Base64. @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}
