/**
 * Returns a seeded source of numbers in (0, 1): Lehmer's generator.
 * @param {number} seed
 */
export function generator(seed) {
  const modulus = 2 ** 31 - 1;
  let state = 1 + (seed % (modulus - 1));
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}
