/**
 * Functions by their signature: `size(string): int`, `string.size(): int` for a method, `+(int, int): int` for an
 * operator. The type `dyn` takes any value. A method gets its receiver as the first argument.
 */
export type Overloads = Readonly<Record<string, (...args: never[]) => unknown>>;
