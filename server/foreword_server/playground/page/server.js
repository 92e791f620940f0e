// Questions to the Foreword process that serves this page.

/** Resolves to the answer, or throws an error whose message is fit to show. */
export async function ask(question, details = {}) {
  let response;
  try {
    response = await fetch(question, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(details),
    });
  } catch {
    throw new Error("Foreword does not answer. Is “foreword playground” still running?");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(`Foreword: ${answer.error}.`);
  return answer;
}
