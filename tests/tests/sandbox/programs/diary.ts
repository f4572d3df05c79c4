// Uses AssemblyScript's start function, and each of its three imports.
const visits = new Map<string, i32>().set("made before the first call", 0);

export function tick(): void {
  const name = visits.keys()[0];
  visits.set(name, visits.get(name) + 1);
  trace(`${name}: ${visits.get(name)} drew`, 2, Math.random(), 0.5);
  assert(visits.get(name) < 12, "that is enough");
}
