const MAX_ATTEMPTS = 3;

/** Asks an agent until its reply meets the contract. `agent` takes the messages so far and gives a text. */
export async function orchestrate(contract, agent, task) {
  const prompt = `${task}\n\nEnd with a report in this form:\n\n${contract.template()}`;
  const messages = [{ role: "user", content: prompt }];

  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt += 1) {
    const reply = await agent(messages);
    const result = contract.parse(reply);
    if (result.ok) return { next: result.next, data: result.data };

    const feedback = contract.feedback(result.findings);
    messages.push({ role: "assistant", content: reply }, { role: "user", content: feedback });
  }
  // A reply that could not be read is never taken for a success.
  return { next: "ask-human" };
}
