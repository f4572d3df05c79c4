// Why a request has failed, in the page's own words.

/** A browser says only that the fetch failed. @returns {never} */
export function noAnswer() {
  throw new Error("the host does not answer");
}

/** The host gives its reasons in plain text. Anything else is from a proxy. @param {Response} response */
export async function refusalIn(response) {
  const isPlain = response.headers.get("content-type")?.startsWith("text/plain");
  const text = isPlain ? await response.text().catch(noAnswer) : "";
  return new Error(text || `the host answers with status ${response.status}`);
}
